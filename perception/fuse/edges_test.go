package fuse

import (
	"image"
	"testing"

	"mobagent/screen"
)

func TestCardsKeepTheirTextsFromControlsOutside(t *testing.T) {
	s := newSketch(hex(0xdddddd))
	for _, card := range []image.Rectangle{image.Rect(30, 500, 340, 600), image.Rect(380, 500, 690, 600), image.Rect(30, 640, 340, 740)} {
		s.fill(card, white)
	}
	s.text("Summer", 60, 560)
	s.thing(screen.Checkbox, image.Rect(630, 534, 662, 566), black)
	s.seen.Things = append(s.seen.Things, screen.Element{Kind: screen.Input, Bounds: image.Rect(80, 598, 300, 642)})
	expect(t, s.fuse(), "text:Summer", "checkbox:")
}
