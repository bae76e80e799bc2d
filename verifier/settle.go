package verifier

import (
	"context"
	"image"
	"slices"
	"time"

	"mobagent/screen"
)

const (
	// baselineSpan of frames before the first action shows even a spinner that is drawn ten times a second.
	baselineSpan = 120 * time.Millisecond
	// pressSpan outlasts a button's pressed look, so a change that is confined to the target must hold this long.
	pressSpan = 130 * time.Millisecond
	// settleLimit ends the wait on a screen that keeps starting new motion.
	settleLimit = 4 * time.Second
)

// Settle returns a fresh frame that is not in mid-transition. What never stops moving is not waited for.
func (v *Verifier) Settle(ctx context.Context) (*screen.Frame, error) {
	start := v.options.Clock.Now()
	for {
		frame, err := v.Capture(ctx)
		if err != nil || v.quietFor() >= quietSpan || v.now.Sub(start) >= settleLimit {
			return frame, err
		}
	}
}

// Do calls act, once, and waits until the screen has reacted and settled, or has shown no reaction for Patience.
// Target is what act touches; it is empty for an action with no place, such as a key press. An error of act is returned as it is.
func (v *Verifier) Do(ctx context.Context, target image.Rectangle, act func() error) (*Outcome, error) {
	if err := v.learnBaseline(ctx); err != nil {
		return nil, err
	}
	v.rememberBackground()
	r := newReaction(&v.history, target, v.options.StatusBar)
	v.reaction = r
	defer func() { v.reaction = nil }()
	if err := act(); err != nil {
		return nil, err
	}
	v.acted, v.runStart = v.options.Clock.Now(), time.Time{}
	var firstSeen time.Time
	for {
		if _, err := v.Capture(ctx); err != nil {
			return nil, err
		}
		if firstSeen.IsZero() {
			firstSeen = v.now
		}
		waited, quiet := v.now.Sub(v.acted), min(v.quietFor(), v.now.Sub(firstSeen))
		if quiet < quietSpan && waited < settleLimit {
			continue
		}
		outcome := r.assess(&v.history)
		outcome.Settled, outcome.Waited = quiet >= quietSpan, waited
		if waited >= max(settleLimit, v.options.Patience) || v.conclusive(outcome, quiet) {
			v.learnOutcome(outcome)
			return outcome, nil
		}
	}
}

// learnBaseline makes sure that there is a recent frame, and takes whatever moves in it as moving by itself.
func (v *Verifier) learnBaseline(ctx context.Context) error {
	stale := v.frame == nil || v.options.Clock.Now().Sub(v.now) > aftermath
	for ; stale || v.now.Sub(v.first) < baselineSpan; stale = false {
		if _, err := v.Capture(ctx); err != nil {
			return err
		}
	}
	if v.quietFor() < quietSpan {
		steps := slices.Clone(v.stepsSince(v.now.Add(-min(baselineSpan, v.now.Sub(v.acted)))))
		for i := range steps {
			// Between slow captures, what moves has gone too far to be known again.
			steps[i].presumed = steps[i].span < baselineSpan
		}
		v.ambient.learn(v.size, steps...)
		// A tick is over in one step, or in two if a frame catches it halfway.
		if !v.runStart.IsZero() && len(v.stepsSince(v.runStart)) >= 2 {
			v.restless.retract(v.runStart)
		}
	}
	return nil
}

func (v *Verifier) conclusive(o *Outcome, quiet time.Duration) bool {
	if !o.Settled {
		return false
	}
	if o.resized {
		return true
	}
	held, patient := quiet >= pressSpan, o.Waited >= v.options.Patience
	for _, p := range o.patches {
		switch {
		case !patient && (p.tint || o.mayRecur(p)):
		case held, !p.tint && !p.bounds.In(o.near) && (patient || !v.stirs(p)):
			return true
		}
	}
	return patient && len(o.patches) == 0
}

// stirs reports whether most of a patch changed in the last step, as at the end of a fade that a busy background hides.
func (h *history) stirs(p patch) bool {
	stirring := 0
	for _, s := range h.stepsSince(h.now.Add(-time.Nanosecond)) {
		for _, i := range p.tiles {
			if s.energy.values[i] > faintEnergy {
				stirring++
			}
		}
	}
	return 4*stirring > 3*len(p.tiles)
}

func (v *Verifier) learnOutcome(o *Outcome) {
	if o.resized {
		return
	}
	for _, p := range o.patches {
		v.restless.replace(p.tiles)
	}
	v.ambient.learn(v.size, v.closingSteps()...)
	known, at := v.restless, v.now
	o.learnClock = func(p patch) { known.noteClock(p.tiles, at) }
}
