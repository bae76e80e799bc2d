package detect

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"slices"
	"testing"

	"mobagent/benchmarks/screens"
	"mobagent/screen"
)

func newDetector(t testing.TB) *Detector {
	detector, err := New(0)
	if err != nil {
		t.Fatal(err, "; `make test` sets up the runtime")
	}
	t.Cleanup(func() { _ = detector.Close() })
	return detector
}

func detect(t testing.TB, detector *Detector, survey *Survey, frame *image.RGBA, scale float64) []Finding {
	found, err := detector.Detect(t.Context(), survey, frame, scale)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestRedoingPatchesGivesTheCellsOfAFreshLook(t *testing.T) {
	detector, rng := newDetector(t), rand.New(rand.NewPCG(1, 2))
	for _, scale := range []float64{0.47, 0.71, 1.25} {
		frame := screens.Draw(screens.Spec{Width: 720, Height: 1280}).Frame.Pixels
		var kept Survey
		for range 8 {
			detect(t, detector, &kept, frame, scale)
			for range 1 + rng.IntN(2) {
				area := image.Rect(0, 0, 1+rng.IntN(60), 1+rng.IntN(60)).Add(image.Pt(rng.IntN(760)-40, rng.IntN(1320)-40)).Intersect(frame.Rect)
				draw.Draw(frame, area, image.NewUniform(color.RGBA{uint8(rng.Uint32()), 0, 0, 255}), image.Point{}, draw.Src)
				kept.Changed(area)
			}
			var fresh Survey
			if detect(t, detector, &kept, frame, scale); detect(t, detector, &fresh, frame, scale) == nil || !bytes.Equal(kept.cells, fresh.cells) {
				t.Fatalf("at scale %v, the cells differ from a fresh look's", scale)
			}
		}
	}
}

func TestEveryLineOfALongCaptureIsFoundOnceInItsPlace(t *testing.T) {
	drawn := screens.Draw(screens.Spec{Width: 512, Height: 2*longestRun + 300, Lines: 60})
	found := detect(t, newDetector(t), new(Survey), drawn.Frame.Pixels, 1)
	for _, truth := range drawn.Elements {
		matches := slices.DeleteFunc(slices.Clone(found), func(f Finding) bool { return f.Kind != screen.Text || screen.IoU(f.Bounds, truth.Bounds) < 0.6 })
		if truth.Kind == screen.Text && len(matches) != 1 {
			t.Errorf("%q at %v: found %v", truth.Text, truth.Bounds, matches)
		}
	}
}

func BenchmarkDetect(b *testing.B) {
	detector, drawn := newDetector(b), screens.Draw(screens.Spec{})
	for name, changed := range map[string]image.Rectangle{"whole": drawn.Frame.Bounds(), "patch": image.Rect(500, 900, 548, 948), "nothing": {}} {
		b.Run(name, func(b *testing.B) {
			var survey Survey
			for b.Loop() {
				detect(b, detector, &survey, drawn.Frame.Pixels, 512.0/1080)
				survey.Changed(changed)
			}
		})
	}
}
