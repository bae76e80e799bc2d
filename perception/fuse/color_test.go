package fuse

import (
	"image"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"mobagent/screen"
)

func TestColorNames(t *testing.T) {
	for name, values := range map[string][]uint32{
		"red": {0xf44336, 0xb71c1c, 0xdc3545}, "orange": {0xff9800, 0xf57c00, 0xff5722, 0xffa500}, "yellow": {0xffeb3b, 0xffc107, 0xffd700},
		"green": {0x4caf50, 0x198754, 0x8bc34a}, "teal": {0x009688, 0x00bcd4}, "blue": {0x2196f3, 0x3f51b5, 0x87ceeb, 0x000080},
		"purple": {0x9c27b0, 0x6750a4, 0x800080}, "pink": {0xe91e63, 0xffc0cb, 0xff69b4}, "brown": {0x795548, 0x8b4513},
		"white": {0xffffff, 0xf5f5f5}, "gray": {0x9e9e9e, 0x6c757d, 0xe0e0e0, 0x607d8b}, "black": {0x000000, 0x212121},
	} {
		for _, value := range values {
			if c := hex(value); (rgb{c.R, c.G, c.B}).name() != name {
				t.Errorf("%06x is %s, want %s", value, rgb{c.R, c.G, c.B}.name(), name)
			}
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		c := hex(rapid.Uint32().Draw(t, "colour"))
		if name := (rgb{c.R, c.G, c.B}).name(); !slices.Contains(screen.Colors, name) {
			t.Fatalf("%q is no colour of a target", name)
		}
	})
}

func TestColorAndDisabledComeFromPixels(t *testing.T) {
	plate := image.Rect(200, 300, 400, 380)
	for name, c := range map[string]struct {
		fill, ink          uint32
		detected, disabled bool
		color              string
	}{
		"a filled button":     {0xf57c00, 0xffffff, true, false, "orange"},
		"a missed plate":      {0x1a73e8, 0xffffff, false, false, "blue"},
		"a button of no fill": {0xffffff, 0x1a73e8, true, false, "blue"},
		"bare text":           {0xffffff, 0xd32f2f, false, false, "red"},
		"a greyed-out button": {0xe0e0e0, 0xa0a0a0, true, true, "gray"},
		"a faded button":      {0xc8a6f9, 0xffffff, true, true, "purple"},
		"white on amber":      {0xffb300, 0xffffff, true, false, "orange"},
		"a live grey button":  {0xe0e0e0, 0x212121, true, false, "gray"},
		"a secondary button":  {0x6c757d, 0xffffff, true, false, "gray"},
	} {
		s := newSketch(white)
		if s.fill(plate, hex(c.fill)); c.detected {
			s.thing(screen.Button, plate, hex(c.fill))
		}
		s.write("Claim", 264, 350, 28, hex(c.ink))
		if e := s.fuse()[0]; e.Color != c.color || e.Flags.Has(screen.Disabled) != c.disabled {
			t.Errorf("%s: %s, %v", name, e.Color, e.Flags.Names())
		}
	}
}
