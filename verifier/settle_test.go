package verifier

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"testing"
	"time"

	"mobagent/screen"
)

// The time that a capture takes from a browser's screencast and over adb.
const screencast, adb = 25 * ms, 300 * ms

var stars = drifting(60, 3, 60, color.White)

var backgrounds = map[string]layer{
	"still":      nothing,
	"spinner":    spinnerAt(image.Pt(100, 120)),
	"readout":    ticker(box(40, 100, 90, 24), 100*ms),
	"status bar": ticker(box(20, 4, 60, 24), 450*ms),
	"stars":      stars,
	"clouds":     drifting(4, 120, 30, color.RGBA{60, 70, 110, 255}),
	"balls":      drifting(3, 50, 300, color.RGBA{200, 90, 40, 255}),
	"stripes":    stripes,
	"sunrise":    both(sunrise, stars),
}

func TestVerdictsFromPixelsAlone(t *testing.T) {
	effects := map[string]struct {
		draw    layer
		changed bool
	}{
		"nothing":          {nothing, false},
		"ripple":           {ripple, false},
		"pressed look":     {pressed, false},
		"caret":            {caret, false},
		"check mark":       {checkMark, true},
		"faint fill":       {selected, true},
		"far digit":        {digit, true},
		"slide":            {sheetSlides, true},
		"fade":             {sheetFades, true},
		"late after press": {both(ripple, after(320*ms, sheetSlides)), true},
	}
	for _, cost := range []time.Duration{screencast, adb} {
		for scene, background := range backgrounds {
			for name, effect := range effects {
				t.Run(fmt.Sprint(cost, "/", scene, "/", name), func(t *testing.T) {
					s := newStage(cost, background, effect.draw)
					outcome := s.tap(t)
					if v := outcome.Verdict(nil, nil); v.Changed != effect.changed || !outcome.Settled {
						t.Errorf("%v in %v after %v, settled %v", v, v.Regions, outcome.Waited, outcome.Settled)
					}
				})
			}
		}
	}
}

func TestUnevenCapturesDoNotPassMotionOffAsAnEffect(t *testing.T) {
	for _, scene := range []string{"stars", "balls", "sunrise"} {
		for seed := range uint64(20) {
			rng, effect := rand.New(rand.NewPCG(seed, 0)), []layer{nothing, ripple}[seed%2]
			s := newStage(screencast, after(-time.Duration(seed)*time.Second, backgrounds[scene]), effect)
			pass := func(most int) { s.now = s.now.Add(time.Duration(rng.IntN(most)) * ms) }
			// The picture is taken at some unknown moment of the capture.
			s.Verifier = New(func(ctx context.Context) (*screen.Frame, error) {
				asked := s.now
				pass(120)
				frame, err := s.capture(ctx)
				frame.Taken = asked
				return frame, err
			}, Options{Clock: s})
			seen, _ := s.Settle(t.Context())
			pass(1000) // perception
			if still, _ := s.Still(t.Context(), seen, button); !still {
				t.Errorf("%s, seed %d: the button moved", scene, seed)
			}
			if v := s.tap(t).Verdict(nil, nil); v.Changed {
				t.Errorf("%s, seed %d: changed in %v", scene, seed, v.Regions)
			}
		}
	}
}

func TestATransitionIsAwaitedToItsEndAndNoLonger(t *testing.T) {
	for scene, background := range backgrounds {
		for name, effect := range map[string]layer{"slide": sheetSlides, "fade": sheetFades} {
			outcome := newStage(screencast, background, effect).tap(t)
			if outcome.Waited < 300*ms || outcome.Waited > 400*ms {
				t.Errorf("a %s of 300 ms over %s took %v", name, scene, outcome.Waited)
			}
		}
	}
}

func TestAnInstantChangeSettlesAtOnceOverMotion(t *testing.T) {
	for scene, background := range backgrounds {
		if waited := newStage(screencast, background, after(-time.Second, sheetSlides)).tap(t).Waited; waited > 75*ms {
			t.Errorf("over %s it took %v", scene, waited)
		}
	}
}

func TestABackgroundIsKnownAgainWhenADialogCloses(t *testing.T) {
	open := true
	s := newStage(screencast, stars, func(f *screen.Frame, _ time.Duration) {
		if open {
			paint(f, stageSize, color.NRGBA{A: 210})
			write(f, sheet, 1)
		}
	})
	s.tap(t)
	s.watch(t, time.Second)
	outcome, err := s.Do(t.Context(), button, func() error { open = false; return nil })
	if err != nil || !outcome.Verdict(nil, nil).Changed || outcome.Waited > 75*ms {
		t.Errorf("%v after %v, %v", outcome.Verdict(nil, nil), outcome.Waited, err)
	}
}

func TestMotionThatAnActionStartsOrStopsIsAChange(t *testing.T) {
	cover := func(f *screen.Frame, _ time.Duration) { paint(f, box(0, 0, 480, 300), navy) }
	for _, cost := range []time.Duration{screencast, adb} {
		for name, s := range map[string]*stage{
			"a spinner starts": newStage(cost, nothing, backgrounds["spinner"]),
			"a game starts":    newStage(cost, nothing, stars),
			"a spinner goes":   newStage(cost, backgrounds["spinner"], cover),
		} {
			s.watch(t, 2*time.Second)
			if outcome := s.tap(t); !outcome.Verdict(nil, nil).Changed || !outcome.Settled || outcome.Waited > 1300*ms {
				t.Errorf("%s at %v a capture: %v after %v", name, cost, outcome.Verdict(nil, nil), outcome.Waited)
			}
		}
	}
}

func TestWhatTicksNowAndThenIsLearnedByWatching(t *testing.T) {
	advert := ticker(box(40, 100, 400, 80), time.Second)
	for _, cost := range []time.Duration{screencast, adb} {
		for changed, effect := range map[bool]layer{false: nothing, true: checkMark} {
			s := newStage(cost, advert, effect)
			s.watch(t, 1900*ms)
			if v := s.tap(t).Verdict(nil, nil); v.Changed != changed {
				t.Errorf("at %v a capture: %v in %v", cost, v, v.Regions)
			}
		}
	}
}

func TestACounterThatEveryTapRaisesIsNotLearnedAsMotion(t *testing.T) {
	taps := 0
	s := newStage(screencast, stars, func(f *screen.Frame, _ time.Duration) { write(f, box(300, 90, 90, 24), taps) })
	for taps = 1; taps < 10; taps++ {
		if !s.tap(t).Verdict(nil, nil).Changed {
			t.Fatalf("tap %d went unnoticed", taps)
		}
	}
}

func TestSettleOutlastsATransitionButNotEndlessMotion(t *testing.T) {
	for name, test := range map[string]struct {
		background  layer
		least, most time.Duration
	}{
		"still": {nothing, 50 * ms, 75 * ms}, "slide": {sheetSlides, 300 * ms, 375 * ms}, "stars": {stars, 300 * ms, 800 * ms},
	} {
		frame, err := newStage(screencast, test.background, nil).Settle(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if took := frame.Taken.Sub(epoch); took < test.least || took > test.most {
			t.Errorf("%s settled after %v", name, took)
		}
	}
}

func TestARotationIsAChange(t *testing.T) {
	s := newStage(screencast, stars, func(f *screen.Frame, _ time.Duration) { f.Pixels = image.NewRGBA(image.Rect(0, 0, 800, 480)) })
	if outcome := s.tap(t); !outcome.Verdict(nil, nil).Changed || !outcome.Settled {
		t.Errorf("got %v", outcome.Verdict(nil, nil))
	}
}

func TestErrorsEndTheWaitAndTheActionIsNotRepeated(t *testing.T) {
	refused, calls := errors.New("refused"), 0
	s := newStage(screencast, nothing, nothing)
	if _, err := s.Do(t.Context(), button, func() error { calls++; return refused }); !errors.Is(err, refused) || calls != 1 {
		t.Errorf("%d calls gave %v", calls, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := s.Do(ctx, button, func() error { cancel(); return nil }); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled wait gave %v", err)
	}
}
