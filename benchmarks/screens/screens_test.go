package screens

import (
	"bytes"
	"image"
	"testing"

	"mobagent/verifier/pixeldiff"
)

func TestTheTruthHoldsEveryLineApartAndOnScreen(t *testing.T) {
	for _, size := range []image.Point{{720, 1280}, {1080, 2400}, {1920, 1080}, {2160, 3840}} {
		for _, lines := range []int{10, 30, 300} {
			drawn, texts := Draw(Spec{Width: size.X, Height: size.Y, Lines: lines, Seed: uint64(lines)}), 0
			for i, e := range drawn.Elements {
				texts += len(e.Lines)
				if e.Bounds.Empty() || !e.Bounds.In(drawn.Frame.Bounds()) {
					t.Errorf("%v, %d lines: %q is at %v", size, lines, e.Label, e.Bounds)
				}
				for _, other := range drawn.Elements[:i] {
					if e.Bounds.Overlaps(other.Bounds) {
						t.Errorf("%v, %d lines: %q overlaps %q", size, lines, e.Label, other.Label)
					}
				}
			}
			if texts != lines {
				t.Errorf("%v: %d lines, want %d", size, texts, lines)
			}
		}
	}
}

func TestASpecFixesThePixelsAndTheCounterChangesOnlyItself(t *testing.T) {
	first := Draw(Spec{Seed: 7, Counter: 3})
	if !bytes.Equal(first.Frame.Pixels.Pix, Draw(Spec{Seed: 7, Counter: 3}).Frame.Pixels.Pix) {
		t.Error("one spec gave two pictures")
	}
	var grid pixeldiff.Grid
	grid.Compare(first.Frame.Pixels, Draw(Spec{Seed: 7, Counter: 888}).Frame.Pixels, 0)
	if inside := grid.ChangedIn(first.CounterBounds); inside == 0 || inside != grid.Changed {
		t.Errorf("%d pixels changed, %d of them in the counter", grid.Changed, inside)
	}
}
