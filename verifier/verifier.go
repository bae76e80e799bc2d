// Package verifier says when a screen has settled and whether an action changed it.
//
// A [Verifier] sees every frame of one screen and learns what moves there by itself. Around an action:
//
//	still, err := v.Still(ctx, frame, target)        // do not tap what is sliding
//	outcome, err := v.Do(ctx, target, tap)           // act, then wait for the screen to settle
//	verdict := outcome.Verdict(mapBefore, mapAfter)  // mapAfter is the map of outcome.Frame
//
// [Compare] tells what differs between two pictures, and [CompareMaps] between two element maps.
package verifier

import (
	"cmp"
	"context"
	"time"

	"mobagent/screen"
)

const (
	// defaultPatience outlasts a double-tap delay of 300 ms, the slowest reaction that needs no network.
	defaultPatience = 400 * time.Millisecond
	// frameInterval is a display's refresh period: capturing more often shows nothing new.
	frameInterval = 16 * time.Millisecond
	// longestRest between two captures of a wait leaves the host to other phones, and is shorter than anything that is meant to be read.
	longestRest = 500 * time.Millisecond
)

// A CaptureFunc returns the screen as it was at some moment after the call began.
type CaptureFunc func(context.Context) (*screen.Frame, error)

// Options configure a Verifier. The zero value suits a browser.
type Options struct {
	// StatusBar says that the top of an upright screen belongs to the system, so that changes there do not count.
	StatusBar bool
	// Patience is how long a reaction may take to start before an action counts as having had none; 400 ms if zero.
	Patience time.Duration
	// Clock is the system's if nil.
	Clock Clock
}

// A Verifier follows one screen. It is not safe for concurrent use.
type Verifier struct {
	capture   CaptureFunc
	options   Options
	requested time.Time // when the last capture began
	history
}

// New returns a Verifier that takes its frames from capture.
func New(capture CaptureFunc, options Options) *Verifier {
	options.Patience = cmp.Or(options.Patience, defaultPatience)
	if options.Clock == nil {
		options.Clock = SystemClock{}
	}
	return &Verifier{capture: capture, options: options}
}

// Capture returns a fresh frame and learns from it. Take every frame through it.
// It never captures faster than a display refreshes, so a loop around it needs no sleep.
func (v *Verifier) Capture(ctx context.Context) (*screen.Frame, error) {
	clock := v.options.Clock
	if err := clock.SleepUntil(ctx, v.requested.Add(frameInterval)); err != nil {
		return nil, err
	}
	v.requested = clock.Now()
	// The frame before the latest is about to be replaced, and need not be held while a third arrives.
	v.previous = v.frame
	frame, err := v.capture(ctx)
	if err != nil {
		return nil, err
	}
	taken := frame.Taken
	if taken.Before(v.requested) {
		taken = v.requested
	}
	v.add(frame, taken)
	return v.frame, nil
}

// Frame is the latest frame, or nil before the first.
func (v *Verifier) Frame() *screen.Frame { return v.frame }

// Watch lets d pass. Unlike a sleep, it learns what ticks or rotates now and then, such as a clock or an advert.
func (v *Verifier) Watch(ctx context.Context, d time.Duration) error {
	clock := v.options.Clock
	end := clock.Now().Add(d)
	for cost := frameInterval; clock.Now().Add(cost).Before(end); {
		if _, err := v.Capture(ctx); err != nil {
			return err
		}
		now := clock.Now()
		cost = max(frameInterval, now.Sub(v.requested))
		// There is time left for a last capture.
		if rest := min(v.rest(), end.Sub(now)-2*cost); rest > 0 {
			if err := clock.SleepUntil(ctx, now.Add(rest)); err != nil {
				return err
			}
		}
	}
	return clock.SleepUntil(ctx, end)
}

// rest is how long to leave a screen alone that has been still for long. What ticks meanwhile shows in the next frame too.
func (v *Verifier) rest() time.Duration {
	still := min(v.now.Sub(v.moved), v.now.Sub(v.acted), v.now.Sub(v.first))
	return min(max(0, still-aftermath)/2, longestRest)
}
