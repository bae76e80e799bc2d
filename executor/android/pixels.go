package android

import (
	"encoding/binary"
	"image"
)

// Android's pixel formats.
const (
	formatRGBA   = 1
	formatRGBX   = 2
	formatRGB    = 3
	formatRGB565 = 4
	formatBGRA   = 5
)

type pixelFormat struct {
	depth  int // in bytes
	toRGBA func(out, in []byte)
}

var pixelFormats = map[uint32]pixelFormat{
	formatRGBA: {4, fromRGBX}, formatRGBX: {4, fromRGBX}, formatRGB: {3, fromRGB}, formatRGB565: {2, fromRGB565}, formatBGRA: {4, fromBGRX},
}

func fromRGBX(out, in []byte) {
	const alphas = 0xff000000_ff000000
	for ; len(in) >= 32 && len(out) >= 32; in, out = in[32:], out[32:] {
		binary.LittleEndian.PutUint64(out, binary.LittleEndian.Uint64(in)|alphas)
		binary.LittleEndian.PutUint64(out[8:], binary.LittleEndian.Uint64(in[8:])|alphas)
		binary.LittleEndian.PutUint64(out[16:], binary.LittleEndian.Uint64(in[16:])|alphas)
		binary.LittleEndian.PutUint64(out[24:], binary.LittleEndian.Uint64(in[24:])|alphas)
	}
	for ; len(in) >= 4 && len(out) >= 4; in, out = in[4:], out[4:] {
		out[0], out[1], out[2], out[3] = in[0], in[1], in[2], 0xff
	}
}

func fromBGRX(out, in []byte) {
	for ; len(in) >= 4 && len(out) >= 4; in, out = in[4:], out[4:] {
		binary.LittleEndian.PutUint32(out, binary.BigEndian.Uint32(in)>>8|0xff000000)
	}
}

func fromRGB(out, in []byte) {
	for ; len(in) >= 3 && len(out) >= 4; in, out = in[3:], out[4:] {
		out[0], out[1], out[2], out[3] = in[0], in[1], in[2], 0xff
	}
}

// fromRGB565 repeats each channel's top bits below it, so that white stays white.
func fromRGB565(out, in []byte) {
	for ; len(in) >= 2 && len(out) >= 4; in, out = in[2:], out[4:] {
		packed := binary.LittleEndian.Uint16(in)
		r, g, b := byte(packed>>11), byte(packed>>5&0x3f), byte(packed&0x1f)
		out[0], out[1], out[2], out[3] = r<<3|r>>2, g<<2|g>>4, b<<3|b>>2, 0xff
	}
}

// black reports whether a picture shows nothing in a region.
func black(picture *image.RGBA, region image.Rectangle) bool {
	const colours = 0x00ffffff
	for y := region.Min.Y; y < region.Max.Y; y++ {
		for row := picture.Pix[picture.PixOffset(region.Min.X, y):][:4*region.Dx()]; len(row) >= 4; row = row[4:] {
			if binary.LittleEndian.Uint32(row)&colours != 0 {
				return false
			}
		}
	}
	return true
}

// dark reports whether a picture is that of a panel that is off.
func dark(picture *image.RGBA) bool { return black(picture, picture.Rect) }

// middle is a picture without this many hundredths on each side.
func middle(picture *image.RGBA, hundredths int) image.Rectangle {
	margin := picture.Rect.Size().Mul(hundredths).Div(100)
	return image.Rectangle{Min: margin, Max: picture.Rect.Max.Sub(margin)}
}
