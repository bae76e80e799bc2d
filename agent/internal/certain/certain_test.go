package certain

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"mobagent/flow"
	"mobagent/screen"
)

func text(words string, x, y int) screen.Element {
	bounds := image.Rect(x, y, x+80, y+20)
	return screen.Element{Kind: screen.Text, Label: words, Text: words, Bounds: bounds, Confidence: 0.9, Lines: []screen.Line{{Text: words, Bounds: bounds}}}
}

func thing(kind screen.Kind, name string, x, y int) screen.Element {
	e := screen.Element{Kind: kind, Label: name, Bounds: image.Rect(x, y, x+20, y+20), Confidence: 0.9}
	if kind == screen.Icon {
		e.Icon, e.Unlabelled = name, true
	}
	return e
}

func with(e screen.Element, change func(*screen.Element)) screen.Element {
	change(&e)
	return e
}

// lookAt draws each element black on white, or in the two greys that its Class names.
func lookAt(elements []screen.Element) Look {
	tones := map[string][2]uint8{"": {255, 0}, "veiled": {205, 0}, "faint": {255, 190}}
	pixels := image.NewRGBA(image.Rect(0, 0, 400, 800))
	for i := range elements {
		e := &elements[i]
		e.ID = i + 1
		for inset, grey := range tones[e.Class] {
			draw.Draw(pixels, e.Bounds.Inset(4*inset), image.NewUniform(color.Gray{Y: grey}), image.Point{}, draw.Src)
		}
	}
	return Look{Frame: &screen.Frame{Pixels: pixels}, Map: &screen.Map{Width: 400, Height: 800, Elements: elements}}
}

func TestWhatLeavesADoubt(t *testing.T) {
	buy, blurred := text("Buy", 200, 100), func(e *screen.Element) { e.Confidence = 0.6 }
	joined := with(text("Rope Buy", 20, 300), func(e *screen.Element) { e.Lines[0].Edges = []int{20, 25, 30, 35, 40, 85, 90, 95, 100} })
	for name, test := range map[string]struct {
		target      string
		elements    []screen.Element
		shows, pins bool
	}{
		"plain":                      {`"buy"`, []screen.Element{buy, text("Buy more", 20, 300)}, true, true},
		"absent":                     {`"Sell"`, []screen.Element{buy}, false, false},
		"twice":                      {`"Buy"`, []screen.Element{buy, text("Buy", 200, 200)}, true, false},
		"told apart by its row":      {`"Buy" right-of "Rope"`, []screen.Element{buy, text("Rope", 20, 100), text("Buy", 200, 200)}, true, true},
		"by a weak anchor":           {`"Buy" right-of "Rope"`, []screen.Element{buy, with(text("Rope", 20, 100), blurred)}, false, false},
		"by its column":              {`"Buy" below "Rope"`, []screen.Element{buy, text("Rope", 200, 60)}, false, false},
		"by counting":                {`"Buy" nth 1`, []screen.Element{buy}, false, false},
		"by its state":               {`"Buy" enabled`, []screen.Element{buy}, false, false},
		"a later alternative":        {`"Sell" or "Buy"`, []screen.Element{buy}, true, false},
		"weakly read":                {`"Buy"`, []screen.Element{with(buy, blurred)}, false, false},
		"beside a weak near miss":    {`"Buy"`, []screen.Element{buy, with(text("Buv", 20, 300), blurred)}, true, false},
		"beside a clear near miss":   {`"Note 12"`, []screen.Element{text("Note 12", 20, 100), text("Note 13", 20, 200)}, true, true},
		"also in a joined line":      {`"Buy"`, []screen.Element{buy, joined}, true, false},
		"forgiven":                   {`"Claim"`, []screen.Element{text("CIaim", 20, 100)}, false, false},
		"beside its look-alike":      {`"Claim"`, []screen.Element{text("Claim", 20, 100), text("CIaim", 20, 200)}, true, false},
		"a code":                     {`"A10"`, []screen.Element{text("A10", 20, 100)}, false, false},
		"a lone stroke":              {`"Act I"`, []screen.Element{text("Act I", 20, 100)}, false, false},
		"cut short":                  {`"Delete"`, []screen.Element{text("Delete…", 20, 100)}, false, false},
		"cut by the edge":            {`"Buy"`, []screen.Element{text("Buy", 320, 100)}, false, false},
		"the end of a longer text":   {`"saved"`, []screen.Element{text("Not", 20, 100), text("saved", 106, 100)}, false, false},
		"partly covered":             {`"Buy"`, []screen.Element{buy, thing(screen.Icon, "add", 265, 100)}, false, false},
		"under a thin veil":          {`"Buy"`, []screen.Element{with(buy, func(e *screen.Element) { e.Class = "veiled" }), text("Sure?", 20, 400)}, false, false},
		"greyed out":                 {`"Buy"`, []screen.Element{with(buy, func(e *screen.Element) { e.Class = "faint" })}, false, false},
		"an icon may share the word": {`"Search"`, []screen.Element{text("Search", 20, 100), thing(screen.Icon, "search", 300, 100)}, true, false},
		"a toggle right beside it":   {`"Buy"`, []screen.Element{buy, thing(screen.Checkbox, "Buy", 170, 100)}, true, true},
		"a toggle across the row":    {`"Buy"`, []screen.Element{buy, thing(screen.Switch, "Buy", 370, 100)}, true, false},
		"an icon":                    {`icon:back`, []screen.Element{thing(screen.Icon, "back", 20, 100), buy}, true, true},
		"an icon with a twin":        {`icon:more`, []screen.Element{thing(screen.Icon, "more", 20, 100), thing(screen.Icon, "", 20, 200)}, true, false},
	} {
		target, err := flow.ParseTarget(test.target)
		if err != nil {
			t.Fatal(err)
		}
		look := lookAt(test.elements)
		if shows, pins := look.Shows(&target), look.Pins(&target, screen.ToAct); shows != test.shows || pins != test.pins {
			t.Errorf("%s: shows %t and pins %t", name, shows, pins)
		}
	}
}

func TestOnlyAFieldIsBeyondDoubtForTyping(t *testing.T) {
	target := &screen.Target{By: screen.ByLabel, Value: "Name"}
	for kind, want := range map[screen.Kind]bool{screen.Input: true, screen.Text: false} {
		if lookAt([]screen.Element{with(text("Name", 20, 100), func(e *screen.Element) { e.Kind = kind })}).Pins(target, screen.ToType) != want {
			t.Errorf("%s: want %t", kind, want)
		}
	}
}
