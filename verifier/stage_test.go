package verifier

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"mobagent/benchmarks/screens"
	"mobagent/screen"
)

const ms = time.Millisecond

// A layer draws part of the screen as it is at a time: since the start for a background, since the tap for an effect.
type layer func(f *screen.Frame, at time.Duration)

// A stage is a screen with its own clock, on which a capture takes a set time.
type stage struct {
	background, effect layer
	cost               time.Duration
	now, tapped        time.Time
	*Verifier
}

var (
	epoch     = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	stageSize = image.Rect(0, 0, 480, 800)
	button    = image.Rect(140, 560, 340, 620)
	navy      = color.RGBA{20, 30, 70, 255}
	lettering = screens.Draw(screens.Spec{Width: 480, Height: 800, Lines: 20})
)

func newStage(cost time.Duration, background, effect layer) *stage {
	s := &stage{background: background, effect: effect, cost: cost, now: epoch}
	s.Verifier = New(s.capture, Options{Clock: s, StatusBar: true})
	return s
}

func (s *stage) Now() time.Time { return s.now }

func (s *stage) SleepUntil(ctx context.Context, t time.Time) error {
	if t.After(s.now) {
		s.now = t
	}
	return ctx.Err()
}

func (s *stage) capture(context.Context) (*screen.Frame, error) {
	f := &screen.Frame{Pixels: image.NewRGBA(stageSize), Taken: s.now}
	paint(f, stageSize, navy)
	s.background(f, s.now.Sub(epoch))
	write(f, button, 0)
	if !s.tapped.IsZero() {
		s.effect(f, s.now.Sub(s.tapped))
	}
	s.now = s.now.Add(s.cost)
	return f, nil
}

func (s *stage) tap(t *testing.T) *Outcome {
	t.Helper()
	outcome, err := s.Do(t.Context(), button, func() error { s.tapped = s.now; return nil })
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

func (s *stage) watch(t *testing.T, d time.Duration) {
	t.Helper()
	if err := s.Watch(t.Context(), d); err != nil {
		t.Fatal(err)
	}
}

// write fills r with black text on white, which differs for each line.
func write(f *screen.Frame, r image.Rectangle, line int) {
	text := lettering.Elements[6+line%12].Bounds
	draw.Draw(f.Pixels, r, lettering.Frame.Pixels, text.Min.Sub(image.Pt(2, 2)), draw.Src)
}

func box(x, y, width, height int) image.Rectangle { return image.Rect(x, y, x+width, y+height) }

// progress goes from 0 to 1 over span, slowing down as transitions do.
func progress(at, span time.Duration) float64 {
	return 1 - math.Pow(1-min(1, float64(at)/float64(span)), 2)
}

func nothing(*screen.Frame, time.Duration) {}

func after(delay time.Duration, then layer) layer {
	return func(f *screen.Frame, at time.Duration) {
		if at >= delay {
			then(f, at-delay)
		}
	}
}

func both(first, second layer) layer {
	return func(f *screen.Frame, at time.Duration) { first(f, at); second(f, at) }
}

// drifting scatters squares that move at up to speed pixels a second.
func drifting(count, side int, speed float64, c color.Color) layer {
	return func(f *screen.Frame, at time.Duration) {
		rng := rand.New(rand.NewPCG(1, 2))
		width, height := stageSize.Dx()+side, stageSize.Dy()+side
		for range count {
			x := rng.IntN(width) + int(at.Seconds()*speed*(0.3+0.7*rng.Float64()))
			y := rng.IntN(height) + int(at.Seconds()*speed*rng.Float64())
			paint(f, box(x%width-side, y%height-side, side, side), c)
		}
	}
}

func spinnerAt(center image.Point) layer {
	return func(f *screen.Frame, at time.Duration) {
		sin, cos := math.Sincos(at.Seconds() * 2 * math.Pi * 0.9)
		paint(f, box(center.X+int(24*cos), center.Y+int(24*sin), 12, 12), color.White)
	}
}

func ticker(r image.Rectangle, period time.Duration) layer {
	return func(f *screen.Frame, at time.Duration) { write(f, r, int(at/period)) }
}

func stripes(f *screen.Frame, at time.Duration) {
	for y := int(at.Seconds()*70)%60 - 60; y < stageSize.Dy(); y += 60 {
		paint(f, box(0, y, stageSize.Dx(), 30), color.RGBA{40, 60, 110, 255})
	}
}

func sunrise(f *screen.Frame, at time.Duration) {
	paint(f, stageSize, color.RGBA{uint8(60 + 50*math.Sin(at.Seconds()/2)), 30, 70, 255})
}

func ripple(f *screen.Frame, at time.Duration) {
	if at < 300*ms {
		fading := 1 - progress(max(0, at-180*ms), 120*ms)
		paint(f, button.Inset(int(30*(1-progress(at, 80*ms)))), color.NRGBA{A: uint8(50 * fading)})
	}
}

func pressed(f *screen.Frame, at time.Duration) {
	if at < 110*ms {
		write(f, button.Add(image.Pt(0, 4)), 0)
	}
}

func caret(f *screen.Frame, at time.Duration) {
	if at/(500*ms)%2 == 0 {
		paint(f, box(320, 570, 2, 30), color.Black)
	}
}

func checkMark(f *screen.Frame, _ time.Duration) { paint(f, box(312, 580, 14, 14), color.Black) }

func selected(f *screen.Frame, _ time.Duration) { paint(f, button, color.NRGBA{A: 14}) }

func digit(f *screen.Frame, _ time.Duration) { write(f, box(400, 90, 16, 22), 2) }

var sheet = box(40, 200, 400, 300)

func sheetSlides(f *screen.Frame, at time.Duration) {
	write(f, sheet.Add(image.Pt(int(440*(1-progress(at, 300*ms))), 0)), 1)
}

func sheetFades(f *screen.Frame, at time.Duration) {
	paint(f, sheet, color.NRGBA{255, 255, 255, uint8(255 * progress(at, 300*ms))})
}
