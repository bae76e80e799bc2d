package fuse

import (
	"image"
	"strings"
	"testing"

	"mobagent/screen"
)

func keysSketch(rows string, asLines bool) *sketch {
	s := newSketch(white)
	s.thing(screen.Input, image.Rect(40, 200, 680, 280), hex(0xeeeeee))
	s.text("Send", 600, 700)
	s.panel(image.Rect(0, 730, 720, 1280), hex(0xe0e3e8))
	s.text("Send", 100, 780)
	for i, row := range strings.Fields(rows) {
		keys := strings.Split(row, "")
		if asLines {
			s.text(strings.Join(keys, "       "), 30, 880+100*i)
			continue
		}
		for k, key := range keys {
			s.text(key, 720*(2*k+1)/(2*len(keys))-8, 880+100*i)
		}
	}
	return s
}

func TestKeyboardsAreToldFromOtherGrids(t *testing.T) {
	for _, c := range []struct {
		name, rows    string
		asLines, want bool
	}{
		{"qwerty", "qwertyuiop asdfghjkl zxcvbnm", false, true},
		{"rows read as lines", "QWERTYUIOP ASDFGHJKL ZXCVBNM", true, true},
		{"keys missed and misread", "qwrtyu0p adfghk1 zxvbm", false, true},
		{"Russian", "йцукенгшщзх фывапролджэ ячсмитьбю", false, true},
		{"a number pad", "123 456 789", false, true},
		{"a calculator", "789 456 123", false, false},
		{"a word game", "TRAINSOP LEMOUDGE CABINETS", false, false},
	} {
		s := keysSketch(c.rows, c.asLines)
		elements, keyboard := Elements(&screen.Frame{Pixels: s.RGBA}, s.seen, nil)
		if keyboard != c.want {
			t.Errorf("%s: keyboard %v", c.name, keyboard)
		}
		for _, e := range elements {
			if e.Key != (c.want && e.Bounds.Min.Y > 730) || e.Key && e.Text != "Send" && len([]rune(e.Text)) != 1 {
				t.Errorf("%s: %q at %v has key %v", c.name, e.Text, e.Bounds, e.Key)
			}
		}
	}
}

func TestADialerIsNoKeyboard(t *testing.T) {
	s := keysSketch("123 456 789", false)
	s.seen.Things = nil
	if _, keyboard := Elements(&screen.Frame{Pixels: s.RGBA}, s.seen, nil); keyboard {
		t.Error("digits under no field were taken for a keyboard")
	}
}

func TestViewsUnderTheKeyboardAreNoTargets(t *testing.T) {
	s := keysSketch("qwertyuiop asdfghjkl zxcvbnm", false)
	save := &screen.Node{Kind: screen.Button, Text: "Save", Bounds: image.Rect(40, 850, 680, 930), Flags: screen.Clickable}
	notes := &screen.Node{Kind: screen.Input, Hint: "Notes", Bounds: image.Rect(40, 500, 500, 1200)}
	var found []screen.Element
	for _, e := range s.fuse(window(notes, save)) {
		if e.Sources.Has(screen.FromTree) {
			found = append(found, e)
		}
	}
	if expect(t, found, "input:Notes"); found[0].Bounds.Max.Y > 732 {
		t.Errorf("the field reaches under the keyboard: %v", found[0].Bounds)
	}
}
