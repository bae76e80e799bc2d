package android

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"
)

func raw(pixels string, header ...uint32) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, header)
	return append(data, pixels...)
}

// decodeAll decodes as a Device does, which tries again when it guessed the header wrong.
func decodeAll(data []byte, previous *image.RGBA) (*image.RGBA, error) {
	picture, err := decodeRaw(bytes.NewReader(data), 0, previous)
	if header, is := errors.AsType[headerError](err); is {
		return decodeRaw(iotest.HalfReader(bytes.NewReader(data)), int(header), previous)
	}
	return picture, err
}

func TestDecodeRaw(t *testing.T) {
	const blackRedWhite = "\x00\x00\x00\xff\x00\x00\x00\xff\xff\x00\x00\xff\xff\xff\xff\xff"
	for format, pixels := range map[uint32]string{
		formatRGBA: "\xff\x00\x00\x80\xff\xff\xff\x00", formatRGBX: "\xff\x00\x00\x00\xff\xff\xff\x00",
		formatRGB: "\xff\x00\x00\xff\xff\xff", formatRGB565: "\x00\xf8\xff\xff", formatBGRA: "\x00\x00\xff\x00\xff\xff\xff\x00",
	} {
		// Black pixels after a short header look like a colour space, and an unknown colour space like a pixel.
		pixels = strings.Repeat("\x00", len(pixels)) + pixels
		for _, data := range [][]byte{raw(pixels, 2, 2, format), raw(pixels, 2, 2, format, 2), raw(pixels, 2, 2, format, 143261696)} {
			if picture, err := decodeAll(data, nil); err != nil || string(picture.Pix) != blackRedWhite {
				t.Errorf("format %d: %v, %v", format, picture, err)
			}
		}
	}
}

func TestDecodeRawRefuses(t *testing.T) {
	for want, data := range map[string][]byte{
		`but "[Warning] two pan`: append([]byte("[Warning] two panels\n"), raw("rgba", 1, 1, formatRGBA)...),
		"no picture but":         raw("", 1<<16, 1<<16, formatRGBA),
		"pixel format 22":        raw("8 bytes.", 1, 1, 22),
		"gave 19 bytes":          raw("rgb", 1, 1, formatRGBA, 0),
		"gave 24 bytes":          raw("rgbamore", 1, 1, formatRGBA, 0),
	} {
		if _, err := decodeAll(data, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	for _, data := range []string{"", "Status: -1\n", string(raw("", 0, 0, 0))} {
		for _, how := range []encoding{asRaw, asPNG} {
			_, err := decode(strings.NewReader(data), how, 0, picture{})
			wantIs(t, err, errRefused)
		}
	}
}

func TestAFrameIsTheSameWhateverCameBeforeIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		format, height := rapid.Uint32Range(formatRGBA, formatBGRA).Draw(t, "format"), rapid.IntRange(1, 200).Draw(t, "height")
		data := raw(strings.Repeat("\x55", 500*height*pixelFormats[format].depth), 500, uint32(height), format, 1)
		previous, _ := decodeAll(data, nil)
		kept := bytes.Clone(previous.Pix)
		data[rapid.IntRange(longHeader, len(data)-1).Draw(t, "changed")]++
		fresh, _ := decodeAll(data, nil)
		next, err := decodeAll(data, previous)
		if err != nil || !bytes.Equal(next.Pix, fresh.Pix) || !bytes.Equal(previous.Pix, kept) || (next == previous) != bytes.Equal(kept, fresh.Pix) {
			t.Fatalf("it differs: %v", err)
		}
	})
}

func TestAStillScreenAllocatesNoFrame(t *testing.T) {
	data := raw(strings.Repeat("rgba", 1080*2400), 1080, 2400, formatRGBA, 1)
	previous, err := decodeAll(data, nil)
	must(t, err)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	next, err := decodeAll(data, previous)
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; err != nil || next != previous || allocated > uint64(len(data)/10) {
		t.Errorf("allocated %d bytes, %v", allocated, err)
	}
}

func BenchmarkDecode(b *testing.B) {
	data := raw(strings.Repeat("rgba", 1080*2400), 1080, 2400, formatRGBA, 1)
	still, _ := decodeAll(data, nil)
	for name, previous := range map[string]*image.RGBA{"changed": nil, "still": still} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := decodeAll(data, previous); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
