package android

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"

	"mobagent/screen"
)

// The sizes of a raw capture's header: width, height and format, and from Android 8.1 a colour space.
const (
	shortHeader = 12
	longHeader  = 16
)

// Android's pixel formats.
const (
	formatRGBA   = 1
	formatRGBX   = 2
	formatRGB    = 3
	formatRGB565 = 4
	formatBGRA   = 5
)

var bytesPerPixel = map[uint32]int{formatRGBA: 4, formatRGBX: 4, formatRGB: 3, formatRGB565: 2, formatBGRA: 4}

var errPixelFormat = errors.New("unknown pixel format")

// decodeRaw turns the output of `screencap` into opaque pixels. Four-byte formats are converted in place, in data.
func decodeRaw(data []byte) (*image.RGBA, error) {
	if len(data) == 0 {
		return nil, errors.New("screencap gave no picture; the window may forbid captures")
	}
	var width, height uint64
	if len(data) >= shortHeader {
		width, height = uint64(binary.LittleEndian.Uint32(data)), uint64(binary.LittleEndian.Uint32(data[4:]))
	}
	if width*height == 0 || width*height > screen.MaxPixels {
		return nil, fmt.Errorf("screencap gave no picture but %.100q", data)
	}
	format := binary.LittleEndian.Uint32(data[8:])
	depth, known := bytesPerPixel[format]
	if !known {
		return nil, fmt.Errorf("%w %d", errPixelFormat, format)
	}
	count := int(width * height)
	header := len(data) - count*depth
	if header != shortHeader && header != longHeader {
		return nil, fmt.Errorf("screencap gave %d bytes, where a picture of %dx%d has %d", len(data), width, height, longHeader+count*depth)
	}

	pixels := data[header:]
	switch format {
	case formatRGBA, formatRGBX:
		makeOpaque(pixels)
	case formatBGRA:
		for p := pixels; len(p) >= 4; p = p[4:] {
			p[0], p[2], p[3] = p[2], p[0], 0xff
		}
	case formatRGB:
		pixels = widenRGB(pixels)
	case formatRGB565:
		pixels = widenRGB565(pixels)
	}
	return &image.RGBA{Pix: pixels, Stride: 4 * int(width), Rect: image.Rect(0, 0, int(width), int(height))}, nil
}

func makeOpaque(p []byte) {
	const alphas = 0xff000000_ff000000
	for ; len(p) >= 32; p = p[32:] {
		binary.LittleEndian.PutUint64(p, binary.LittleEndian.Uint64(p)|alphas)
		binary.LittleEndian.PutUint64(p[8:], binary.LittleEndian.Uint64(p[8:])|alphas)
		binary.LittleEndian.PutUint64(p[16:], binary.LittleEndian.Uint64(p[16:])|alphas)
		binary.LittleEndian.PutUint64(p[24:], binary.LittleEndian.Uint64(p[24:])|alphas)
	}
	for ; len(p) >= 4; p = p[4:] {
		p[3] = 0xff
	}
}

func widenRGB(in []byte) []byte {
	pixels := make([]byte, len(in)/3*4)
	for out := pixels; len(in) >= 3 && len(out) >= 4; in, out = in[3:], out[4:] {
		out[0], out[1], out[2], out[3] = in[0], in[1], in[2], 0xff
	}
	return pixels
}

// widenRGB565 repeats each channel's top bits below it, so that white stays white.
func widenRGB565(in []byte) []byte {
	pixels := make([]byte, len(in)*2)
	for out := pixels; len(in) >= 2 && len(out) >= 4; in, out = in[2:], out[4:] {
		packed := binary.LittleEndian.Uint16(in)
		r, g, b := byte(packed>>11), byte(packed>>5&0x3f), byte(packed&0x1f)
		out[0], out[1], out[2], out[3] = r<<3|r>>2, g<<2|g>>4, b<<3|b>>2, 0xff
	}
	return pixels
}

// Black reports whether a frame shows nothing, as that of a dark panel or a secure window does.
func Black(frame *screen.Frame) bool {
	for p := frame.Pixels.Pix; len(p) >= 4; p = p[4:] {
		if p[0]|p[1]|p[2] != 0 {
			return false
		}
	}
	return true
}
