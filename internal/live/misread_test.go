package live

import (
	"image"
	"testing"

	"mobagent/screen"
)

func TestASpeckIsNoObjectionButAnotherWordIs(t *testing.T) {
	button := screen.Element{Kind: screen.Button, Text: "Delete", Bounds: image.Rect(100, 500, 300, 560)}
	screenOf := func(heading string, more ...screen.Element) *screen.Map {
		top := screen.Element{Kind: screen.Text, Text: heading, Bounds: image.Rect(100, 100, 500, 140)}
		return &screen.Map{Width: 720, Height: 1600, Elements: append(more, top, button)}
	}
	speck := func(text string, y int) screen.Element {
		return screen.Element{Kind: screen.Text, Text: text, Bounds: image.Rect(600, y, 620, y+20)}
	}
	for name, c := range map[string]struct {
		after   *screen.Map
		objects bool
	}{
		"a space":            {screenOf("Anote by Ada 1"), false},
		"dots":               {screenOf("A.note by. Ada 1 ."), false},
		"a fraction":         {screenOf("A note by Ada .1"), true},
		"an accent":          {screenOf("A nóte by Ada 1"), false},
		"a speck elsewhere":  {screenOf("A note by Ada 1", speck("0", 900)), false},
		"a digit on its row": {screenOf("A note by Ada 1", speck("2", 520)), true},
		"a word elsewhere":   {screenOf("A note by Ada 1", speck("all", 900)), true},
		"another letter":     {screenOf("A note by Ida 1"), true},
		"another digit":      {screenOf("A note by Ada 7"), true},
	} {
		if why := objection(screenOf("A note by Ada 1"), c.after, button.Bounds, 0); (why != "") != c.objects {
			t.Errorf("%s: the objection is %q", name, why)
		}
	}
}

func TestAPlateThatComesAndGoesIsNoMove(t *testing.T) {
	ink, plate := image.Rect(110, 515, 190, 545), image.Rect(100, 500, 600, 560)
	screenOf := func(bounds, ink image.Rectangle) *screen.Map {
		e := screen.Element{Kind: screen.Button, Text: "Play", Bounds: bounds, Lines: []screen.Line{{Text: "Play", Bounds: ink}}}
		return &screen.Map{Width: 720, Height: 1600, Elements: []screen.Element{e}}
	}
	if why := objection(screenOf(plate, ink), screenOf(ink, ink), plate, 0); why != "" {
		t.Errorf("without its plate: %s", why)
	}
	if slid := ink.Add(image.Pt(0, 20)); objection(screenOf(plate, ink), screenOf(slid, slid), plate, 0) == "" {
		t.Error("words that slid were taken for unmoved")
	}
}
