package verifier

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"testing"
	"time"

	"mobagent/screen"
)

var label = box(100, 300, 130, 26)

// inscribe draws a line of white lettering with no plate behind it.
func inscribe(f *screen.Frame, r image.Rectangle, line int) {
	plate := &screen.Frame{Pixels: image.NewRGBA(image.Rectangle{Max: r.Size()})}
	write(plate, plate.Bounds(), line)
	ink := image.NewAlpha(plate.Bounds())
	for i := range ink.Pix {
		ink.Pix[i] = 255 - plate.Pixels.Pix[4*i]
	}
	draw.DrawMask(f.Pixels, r, image.White, image.Point{}, ink, image.Point{}, draw.Over)
}

func labelMoving(perSecond image.Point) layer {
	return func(f *screen.Frame, at time.Duration) {
		inscribe(f, label.Add(perSecond.Mul(int(at/ms)).Div(1000)), 1)
	}
}

func TestOnlyATargetThatStaysPutIsStill(t *testing.T) {
	covered := after(10*ms, func(f *screen.Frame, _ time.Duration) { paint(f, stageSize, color.NRGBA{A: 150}) })
	for _, scene := range []string{"still", "stars", "stripes", "sunrise", "clouds"} {
		for name, test := range map[string]struct {
			target layer
			still  bool
		}{
			"at rest":       {labelMoving(image.Point{}), true},
			"sliding right": {labelMoving(image.Pt(60, 0)), false},
			"sliding up":    {labelMoving(image.Pt(0, -60)), false},
			"dimmed":        {both(labelMoving(image.Point{}), covered), false},
			"replaced":      {func(f *screen.Frame, at time.Duration) { inscribe(f, label, 1+min(1, int(at))) }, false},
		} {
			for _, cost := range []time.Duration{screencast, adb} {
				t.Run(fmt.Sprint(scene, "/", name, "/", cost), func(t *testing.T) {
					s := newStage(cost, both(backgrounds[scene], test.target), nil)
					seen, _ := s.Capture(t.Context())
					if still, err := s.Still(t.Context(), seen, label); still != test.still || err != nil {
						t.Errorf("got %v, %v", still, err)
					}
				})
			}
		}
	}
}

func TestEndlessMotionIsToldFromASlide(t *testing.T) {
	s := newStage(screencast, backgrounds["spinner"], nil)
	region := box(70, 90, 70, 70)
	if s.watch(t, 300*ms); s.Endless(region) {
		t.Error("endless after 300 ms")
	}
	if s.watch(t, time.Second); !s.Endless(region) || s.Endless(button) {
		t.Errorf("the spinner: %v; the button: %v", s.Endless(region), s.Endless(button))
	}
}
