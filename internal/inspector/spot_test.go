package inspector

import (
	"image"
	"testing"

	"mobagent/internal/live"
	"mobagent/screen"
)

func TestATargetMustMeanTheSameToARun(t *testing.T) {
	text := func(id int, words string, y int) screen.Element {
		return screen.Element{ID: id, Kind: screen.Text, Label: words, Text: words, Bounds: image.Rect(100, y, 300, y+40)}
	}
	mapOf := func(elements ...screen.Element) *screen.Map {
		return &screen.Map{Width: 1000, Height: 1000, Elements: elements}
	}
	pay, slider := text(1, "Pay", 100), screen.Element{ID: 1, Kind: screen.Slider, Label: "Volume", Bounds: image.Rect(100, 100, 900, 140)}
	for name, c := range map[string]struct {
		shown screen.Element
		fused *screen.Map
		want  string
	}{
		"both agree":           {pay, mapOf(pay), `"Pay"`},
		"a run finds another":  {pay, mapOf(text(1, "Play", 100), text(2, "Pay", 700)), "at:15%,12%"},
		"a run finds two":      {pay, mapOf(pay, text(2, "Pay", 700)), `"Pay" nth 1`},
		"a place on a slider":  {slider, mapOf(slider), "at:15%,12%"},
		"the mask of a secret": {text(1, secretMask, 100), mapOf(text(1, secretMask, 100)), "at:15%,12%"},
	} {
		m := mark{view: &view{seen: &live.Screen{Map: c.fused}}, shown: mapOf(c.shown), element: c.shown, point: image.Pt(150, 120)}
		if got := m.target(screen.ToAct).String(); got != c.want {
			t.Errorf("%s: %s, want %s", name, got, c.want)
		}
	}
}
