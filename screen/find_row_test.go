package screen

import (
	"image"
	"testing"
)

func textAt(text string, x, y int) Element {
	box := image.Rect(x, y, x+20*len(text), y+24)
	return Element{Kind: Text, Text: text, Label: text, Bounds: box, Lines: []Line{{Text: text, Bounds: box}}}
}

func TestNeighboursOnARowCanBeNamedTogether(t *testing.T) {
	m := &Map{Width: 720, Height: 400, Elements: []Element{
		textAt("Coins", 0, 0), textAt("570", 130, 0), textAt("Lives", 220, 0), textAt("3", 350, 0), textAt("Shop", 600, 0),
		textAt("G", 0, 100), textAt("O", 50, 100), textAt("1", 0, 200), textAt("5", 50, 200),
	}}
	for _, c := range []struct {
		by          By
		value, want string
	}{
		{ByLabel, "Coins 570", "Coins 570"}, {ByLabel, "Lives: 3", "Lives 3"}, {ByPattern, `Lives\s+(\d+)`, "3"}, {ByLabel, "570", "570"},
		{ByLabel, "Coins 57", ""}, {ByLabel, "3 Shop", ""}, {ByLabel, "Go", ""}, {ByLabel, "15", ""},
	} {
		if match, _ := (Finder{Map: m}).One(Target{By: c.by, Value: c.value}); match.Text != c.want {
			t.Errorf("%q gave %q", c.value, match.Text)
		}
	}
}

func TestAToggleIsFoundByItsPlaceBesideItsOwnCaption(t *testing.T) {
	toggle := Element{Kind: Switch, Label: "Wi-Fi", Bounds: image.Rect(600, 0, 680, 30)}
	m := &Map{Width: 720, Height: 400, Elements: []Element{textAt("Wi-Fi", 0, 0), toggle}}
	match, err := Finder{Map: m}.One(Target{Relations: []Relation{{RightOf, Target{By: ByLabel, Value: "Wi-Fi"}}}})
	if err != nil || match.Bounds != toggle.Bounds {
		t.Errorf("%v, %v", match.Bounds, err)
	}
}

func TestAShortFieldThatLooksLikeAButtonIsTypedInto(t *testing.T) {
	for x, isField := range map[int]bool{110: true, 180: false} {
		plate := textAt("41", x, 10)
		plate.Kind, plate.Color, plate.Bounds = Button, "black", image.Rect(100, 0, 300, 44)
		m := &Map{Width: 720, Height: 400, Elements: []Element{textAt("Age", 20, 10), plate}}
		match, err := Finder{Map: m, Purpose: ToType}.One(Target{By: ByLabel, Value: "Age"})
		if err != nil || (match.Bounds == plate.Bounds) != isField {
			t.Errorf("text at %d: %v, %v", x, match.Bounds, err)
		}
	}
}
