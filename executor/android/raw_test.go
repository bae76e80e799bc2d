package android

import (
	"bytes"
	"encoding/binary"
	"strings"
	"testing"
)

func raw(pixels string, header ...uint32) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, header)
	return append(data, pixels...)
}

func TestDecodeRaw(t *testing.T) {
	const redThenWhite = "\xff\x00\x00\xff\xff\xff\xff\xff"
	for format, pixels := range map[uint32]string{
		formatRGBA: "\xff\x00\x00\x80\xff\xff\xff\x00", formatRGBX: "\xff\x00\x00\x00\xff\xff\xff\x00",
		formatRGB: "\xff\x00\x00\xff\xff\xff", formatRGB565: "\x00\xf8\xff\xff", formatBGRA: "\x00\x00\xff\x00\xff\xff\xff\x00",
	} {
		for _, data := range [][]byte{raw(pixels, 2, 1, format), raw(pixels, 2, 1, format, 2)} {
			if picture, err := decodeRaw(data); err != nil || string(picture.Pix) != redThenWhite {
				t.Errorf("format %d: %v, %v", format, picture, err)
			}
		}
	}
}

func TestDecodeRawRefuses(t *testing.T) {
	for want, data := range map[string][]byte{
		"may forbid captures":    nil,
		`but "Status: -1"`:       []byte("Status: -1"),
		`but "[Warning] two pan`: append([]byte("[Warning] two panels\n"), raw("rgba", 1, 1, formatRGBA)...),
		"no picture":             raw("", 0, 0, formatRGBA),
		"pixel format 22":        raw("8 bytes.", 1, 1, 22),
		"gave 19 bytes":          raw("rgb", 1, 1, formatRGBA, 0),
		"gave 24 bytes":          raw("rgbamore", 1, 1, formatRGBA, 0),
	} {
		if _, err := decodeRaw(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzDecodeRaw(f *testing.F) {
	for format, depth := range bytesPerPixel {
		f.Add(raw(strings.Repeat("\x01", 9*depth), 3, 3, format))
	}
	f.Add(raw("", 1<<31, 1<<31, formatRGBA, 0))
	f.Fuzz(func(t *testing.T, data []byte) {
		picture, err := decodeRaw(bytes.Clone(data))
		if err == nil && (picture.Rect.Empty() || len(picture.Pix) != picture.Stride*picture.Rect.Dy() || !picture.Opaque()) {
			t.Errorf("a picture of %v with %d bytes, opaque: %t", picture.Rect, len(picture.Pix), picture.Opaque())
		}
	})
}

func BenchmarkDecodeRaw(b *testing.B) {
	data := raw(strings.Repeat("rgba", 1080*2400), 1080, 2400, formatRGBA, 1)
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		if _, err := decodeRaw(data); err != nil {
			b.Fatal(err)
		}
	}
}
