package ocr

import (
	"image"
	"testing"

	"pgregory.net/rapid"
)

func TestAWaveringBoxSettlesOnTheSameInk(t *testing.T) {
	frame, strips := dayStyle.scene(t, "Happy Birthday")
	exact := strips[0].Bounds
	want := fitInk(frame.Pixels, exact)
	if !want.In(exact) || !exact.Inset(1).In(want) {
		t.Fatalf("fitted %v to %v", exact, want)
	}
	rapid.Check(t, func(t *rapid.T) {
		off := rapid.SliceOfN(rapid.IntRange(-2, 6), 4, 4).Draw(t, "margins")
		box := image.Rect(exact.Min.X-off[0], exact.Min.Y-off[1], exact.Max.X+off[2], exact.Max.Y+off[3])
		if got := fitInk(frame.Pixels, box); got != want {
			t.Fatalf("fitted %v to %v, want %v", box, got, want)
		}
	})
}
