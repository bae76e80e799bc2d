package screen

import (
	"encoding/binary"
	"image"
	"image/draw"
)

// NewFrame turns any picture into a frame. What is transparent gets a background that contrasts with what is drawn on it.
// An opaque RGBA or NRGBA picture that is already laid out as a frame is shared, not copied.
func NewFrame(picture image.Image) *Frame {
	pixels, straight := asRGBA(picture)
	all, some := alphaBits(pixels.Pix)
	if all == 0xff {
		return &Frame{Pixels: pixels}
	}
	flat := image.NewRGBA(pixels.Rect)
	if some == 0 {
		// Nothing at all is visible, so the fourth byte is padding, as in a raw RGBX capture.
		copy(flat.Pix, pixels.Pix)
		for i := 3; i < len(flat.Pix); i += 4 {
			flat.Pix[i] = 0xff
		}
		return &Frame{Pixels: flat}
	}
	background := contrastingGrey(pixels, straight)
	for i := 0; i < len(flat.Pix); i += 4 {
		from, to := pixels.Pix[i:i+4:i+4], flat.Pix[i:i+4:i+4]
		alpha, weight := int(from[3]), 0xff
		if straight {
			weight = alpha
		}
		for c := range 3 {
			to[c] = uint8(min((int(from[c])*weight+background*(0xff-alpha)+0x7f)/0xff, 0xff))
		}
		to[3] = 0xff
	}
	return &Frame{Pixels: flat}
}

// asRGBA gives four bytes a pixel in a frame's layout. Straight colours have not been multiplied by their alpha.
func asRGBA(picture image.Image) (pixels *image.RGBA, straight bool) {
	if p, ok := picture.(*image.NRGBA); ok {
		picture, straight = (*image.RGBA)(p), true
	}
	bounds := picture.Bounds()
	if p, ok := picture.(*image.RGBA); ok && bounds.Min == (image.Point{}) && p.Stride == 4*bounds.Dx() && len(p.Pix) == 4*Area(bounds) {
		return p, straight
	}
	pixels = image.NewRGBA(image.Rectangle{Max: bounds.Size()})
	draw.Draw(pixels, pixels.Rect, picture, bounds.Min, draw.Src)
	return pixels, straight
}

// alphaBits returns the bits that are set in every alpha byte, and those that are set in any.
func alphaBits(pix []uint8) (all, some uint8) {
	and, or := ^uint64(0), uint64(0)
	for ; len(pix) >= 8; pix = pix[8:] {
		pair := binary.LittleEndian.Uint64(pix)
		and &= pair
		or |= pair
	}
	all, some = uint8(and>>24)&uint8(and>>56), uint8(or>>24)|uint8(or>>56)
	if len(pix) == 4 {
		all, some = all&pix[3], some|pix[3]
	}
	return all, some
}

// contrastingGrey judges by the pixels that border on transparency, so that lettering outweighs a large card beside it.
func contrastingGrey(pixels *image.RGBA, straight bool) int {
	var light, dark int
	for i := 4; i < len(pixels.Pix); i += 4 {
		pixel, neighbour := pixels.Pix[i:i+4], pixels.Pix[i-4:i]
		if pixel[3] < neighbour[3] {
			pixel, neighbour = neighbour, pixel
		}
		step, full := int(pixel[3]-neighbour[3]), int(pixel[3])
		if straight {
			full = 0xff
		}
		if int(pixel[0])+2*int(pixel[1])+int(pixel[2]) > 2*full {
			light += step
		} else {
			dark += step
		}
	}
	const outweighs = 4 // with less of a majority, both light and dark lettering must stay visible
	switch {
	case dark >= outweighs*light:
		return 0xff
	case light >= outweighs*dark:
		return 0
	default:
		return 0x80
	}
}
