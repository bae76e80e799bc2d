package mcpserver

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"

	"mobagent/perception/annotate"
	"mobagent/perception/bilinear"
	"mobagent/screen"
)

const (
	// longestSide keeps a phone's small print legible, at about 1,000 tokens and below the size at which clients shrink it.
	longestSide = 1280
	quality     = 80
)

// attach adds the listing's screen to the answer, with its numbers drawn in.
func (c *call) attach(l listing) error {
	if l.screen.Frame == nil {
		c.say("There is no picture, since a secret may show on this screen.")
		return nil
	}
	small, full := shrunk(l.screen.Frame.Pixels), l.screen.Frame.Bounds().Size()
	scale := func(p image.Point) image.Point {
		return image.Pt(p.X*small.Rect.Dx()/full.X, p.Y*small.Rect.Dy()/full.Y)
	}
	var elements []screen.Element
	for _, e := range l.entries[:min(len(l.entries), mostListed)] {
		box := e.element.Bounds
		elements = append(elements, screen.Element{ID: e.number, Kind: e.element.Kind, Bounds: image.Rectangle{Min: scale(box.Min), Max: scale(box.Max)}})
	}
	drawn, err := annotate.Draw(&screen.Frame{Pixels: small}, elements)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := jpeg.Encode(&file, drawn, &jpeg.Options{Quality: quality}); err != nil {
		return err
	}
	if c.picture = file.Bytes(); small.Rect.Size() != full {
		c.say(fmt.Sprintf("The picture is scaled down from %d×%d, so give points in per cent.", full.X, full.Y))
	}
	return nil
}

// shrunk at most halves a picture at a time, so that no thin stroke is skipped.
func shrunk(picture *image.RGBA) *image.RGBA {
	for {
		size := picture.Rect.Size()
		side := max(size.X, size.Y)
		if side <= longestSide || min(size.X, size.Y) < 4 {
			return picture
		}
		smaller := image.NewRGBA(image.Rectangle{Max: size.Mul(max(longestSide, (side+1)/2)).Div(side)})
		bilinear.Scale(smaller, smaller.Rect, picture, picture.Rect)
		picture = smaller
	}
}
