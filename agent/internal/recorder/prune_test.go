package recorder

import (
	"image"
	"testing"

	"mobagent/screen"
)

func TestAScreenIsKnownAgainDespiteSpecks(t *testing.T) {
	of := func(elements ...screen.Element) *screen.Map {
		return &screen.Map{Width: 200, Height: 400, Elements: elements}
	}
	title, count := label("Sky Harbor", 100, 50), label("3", 100, 100)
	for name, test := range map[string]struct {
		later *screen.Map
		same  bool
	}{
		"a speck alone":     {of(title, count, label("0", 40, 300)), true},
		"a speck by a text": {of(label("Sky Harbor o.", 110, 50), count), true},
		"a speck on a text": {of(label("Sky Harbar", 100, 50), count), true},
		"another title":     {of(label("Sky Tavern", 100, 50), count), false},
		"another count":     {of(title, label("4", 100, 100)), false},
		"another text":      {of(title, count, label("Saved", 40, 300)), false},
		"scrolled":          {of(label("Sky Harbor", 100, 20), label("3", 100, 70)), false},
	} {
		if sameScreen(of(title, count), test.later) != test.same {
			t.Errorf("%s: want %v", name, test.same)
		}
	}
}

func label(text string, x, y int) screen.Element {
	return screen.Element{Kind: screen.Text, Label: text, Text: text, Bounds: image.Rect(x-30, y-8, x+30, y+8), Sources: screen.FromOCR}
}
