package android

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"
)

func gzipped(data []byte) []byte {
	var out bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	_, _ = writer.Write(data)
	_ = writer.Close()
	return out.Bytes()
}

func TestADamagedOrEndlessCompressedCaptureIsNoFrame(t *testing.T) {
	good := gzipped(raw("rgba", 1, 1, formatRGBA, 1))
	badSum := bytes.Clone(good)
	badSum[len(badSum)-6]++
	for name, wire := range map[string][]byte{
		"checksum": badSum, "cut": good[:len(good)-3], "not found": []byte("sh: gzip: not found\n"),
		"bomb": gzipped(append(raw("rgba", 1, 1, formatRGBA, 1), make([]byte, 8<<20)...)),
	} {
		if _, err := decode(bytes.NewReader(wire), asGzip, 0, picture{}); err == nil {
			t.Errorf("%s gave a frame", name)
		}
	}
}

func TestAPNGsAlphaIsIgnoredAsARawCapturesIs(t *testing.T) {
	const pixels = "\x00\x00\x00\x00\x10\x20\x30\x00"
	first, err := decodeAll(raw(pixels, 2, 1, formatRGBA, 1), nil)
	must(t, err)
	var wire bytes.Buffer
	must(t, png.Encode(&wire, &image.NRGBA{Pix: []byte(pixels), Stride: len(pixels), Rect: first.Rect}))
	if next, err := decode(&wire, asPNG, 0, picture{pixels: first}); err != nil || next.pixels != first {
		t.Errorf("got %v, %v", next.pixels, err)
	}
}

func FuzzDecode(f *testing.F) {
	for format, pixels := range pixelFormats {
		data := raw(strings.Repeat("\x01", 9*pixels.depth), 3, 3, format)
		f.Add(data, uint8(asRaw), uint8(0))
		f.Add(gzipped(data), uint8(asGzip), uint8(1))
	}
	previous := image.NewRGBA(image.Rect(0, 0, 3, 3))
	draw.Draw(previous, previous.Rect, image.Black, image.Point{}, draw.Src)
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, previous)
	f.Add(encoded.Bytes(), uint8(asPNG), uint8(0))
	f.Add(raw("", 1<<31, 1<<31, formatRGBA, 0), uint8(asRaw), uint8(2))
	f.Fuzz(func(t *testing.T, data []byte, how, header uint8) {
		next, err := decode(bytes.NewReader(data), encoding(how)%encodingCount, []int{0, shortHeader, longHeader}[header%3], picture{pixels: previous})
		if got := next.pixels; err == nil && (got.Rect.Empty() || len(got.Pix) != got.Stride*got.Rect.Dy() || !got.Opaque()) {
			t.Errorf("a picture of %v with %d bytes, opaque: %t", got.Rect, len(got.Pix), got.Opaque())
		}
		if !dark(previous) {
			t.Error("the previous frame was written to")
		}
	})
}
