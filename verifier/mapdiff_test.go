package verifier

import (
	"fmt"
	"image"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"mobagent/screen"
)

func text(words string, bounds image.Rectangle) screen.Element {
	return screen.Element{Kind: screen.Text, Text: words, Bounds: bounds, Confidence: 1, Sources: screen.FromOCR}
}

func mapOf(elements ...screen.Element) *screen.Map { return &screen.Map{Elements: elements} }

func TestCompareMapsNamesEachChange(t *testing.T) {
	off := screen.Element{Kind: screen.Switch, Bounds: box(300, 0, 60, 30)}
	on := off
	on.Flags = screen.Checked | screen.Clickable
	before := mapOf(off, text("Buy", box(0, 0, 60, 20)), text("Buy", box(0, 50, 60, 20)), text("3 coins", box(0, 100, 70, 20)),
		text("Title", box(0, 150, 70, 20)), text("Loading", box(0, 200, 70, 20)))
	after := mapOf(on, text("Buy", box(1, 51, 60, 20)), text("14 coins", box(0, 100, 80, 20)),
		text("Title", box(90, 150, 70, 20)), text("Loading", box(0, 200, 70, 20)), text("Done", box(0, 400, 70, 20)),
		screen.Element{Kind: screen.Button, Text: "q", Key: true, Bounds: box(0, 600, 30, 30)})
	before.App, before.Activity, after.App, after.Activity, after.Keyboard = "shop", ".List", "shop", ".Item", true
	want := `[the activity changed the keyboard changed the switch changed its state "Title" moved "3 coins" became "14 coins" "Buy" vanished "Done" appeared]`
	if got := fmt.Sprint(CompareMaps(before, after)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAnUnknownAppIsNoChange(t *testing.T) {
	if changes := CompareMaps(&screen.Map{App: "shop", Activity: ".List"}, &screen.Map{}); len(changes) > 0 {
		t.Error(changes)
	}
}

func TestRemovingAnElementIsOneChangeInAnyOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var elements []screen.Element
		for row, words := range rapid.SliceOfN(rapid.SampledFrom([]string{"Buy", "Sell", ""}), 1, 20).Draw(t, "texts") {
			elements = append(elements, text(words, box(0, 30*row, 60, 20)))
		}
		shuffled := rapid.Permutation(elements).Draw(t, "order")
		changes := CompareMaps(mapOf(elements...), mapOf(slices.Clone(shuffled[1:])...))
		if len(changes) != 1 || changes[0].Kind != Vanished || changes[0].Bounds() != shuffled[0].Bounds {
			t.Fatalf("got %v", changes)
		}
	})
}
