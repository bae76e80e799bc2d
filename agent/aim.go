package agent

import (
	"cmp"
	"context"
	"errors"
	"image"
	"time"

	"mobagent/screen"
	"mobagent/verifier"
)

const (
	// restlessSpan in one place shows that a target whose pixels keep changing pulses or glitters, and does not slide.
	restlessSpan = 500 * time.Millisecond
	// movingGrace is how long a target that was found may go on moving, however short the timeout.
	movingGrace = 2 * time.Second
)

var (
	errAbsent = errors.New("the optional target is absent")
	errMoving = errors.New("the target keeps moving, so a tap could land beside it")
)

// patience is how long the step waits for its target.
func (t *turn) patience() time.Duration {
	switch {
	case t.step.Timeout != nil:
		return *t.step.Timeout
	case t.step.Optional:
		return 0
	}
	return t.options.Timeout
}

// aim waits for targets, and returns them once a frame newer than the look shows them still in place.
func (t *turn) aim(ctx context.Context, purpose screen.Purpose, targets ...*screen.Target) ([]screen.Match, error) {
	deadline := time.Now().Add(t.patience())
	var resting []screen.Match // where the targets have been since restingSince
	var restingSince, firstFound time.Time
	for {
		found, err := t.await(ctx, search{purpose: purpose, targets: targets, patience: time.Until(deadline)})
		if isNotFound(err) && t.step.Optional {
			return nil, cmp.Or(t.hiddenFromView(ctx), errAbsent)
		} else if err != nil {
			return nil, err
		}
		seen := t.view
		still, err := t.stillThere(ctx, seen, found, targets)
		if err != nil {
			return nil, err
		}
		now := time.Now()
		if firstFound.IsZero() {
			firstFound = now
		}
		if !samePlaces(resting, found) {
			resting, restingSince = found, now
		}
		if still || now.Sub(restingSince) >= restlessSpan && t.pulsing(seen, found) {
			t.viewed = now // confirmed, it serves a repeat of the action too
			t.aimedAt, t.aimedOn, t.found = seen, seen.frame.Bounds(), found
			t.report.Before, t.report.Bounds = seen.frame, screen.BoxOf(found[0].Bounds)
			return found, t.vetted(found)
		}
		if t.view = nil; now.After(deadline) && now.Sub(firstFound) > movingGrace {
			return nil, errMoving
		}
	}
}

// stillThere reports whether the screen shows now what the targets were found by.
func (a *Agent) stillThere(ctx context.Context, seen *view, found []screen.Match, targets []*screen.Target) (bool, error) {
	evidence := a.evidence(ctx, seen, found, targets)
	if len(evidence) == 0 {
		return true, nil
	}
	still, err := a.verifier.Still(ctx, seen.frame, evidence[0])
	for _, region := range evidence[1:] {
		still = still && verifier.Unmoved(seen.frame, a.verifier.Frame(), region)
	}
	return still, err
}

// evidence lists each match, and each anchor or rival that decided it: when rows trade places, their buttons look the same.
func (a *Agent) evidence(ctx context.Context, seen *view, found []screen.Match, targets []*screen.Target) (regions []image.Rectangle) {
	finder := a.sight.finder(ctx, seen, screen.ToSee)
	for i, target := range targets {
		if target.By != screen.ByPoint {
			regions = append(regions, found[i].Ink())
		}
		for part := range target.Parts {
			if part.By == screen.ByPoint || part.By == screen.ByAnything || (part == target && part.Nth == 0 && len(part.States) == 0) {
				continue
			}
			others, _ := finder.All(screen.Target{By: part.By, Value: part.Value}) // an error only leaves less to compare
			for _, other := range others {
				regions = append(regions, other.Ink())
			}
		}
	}
	return regions
}

// pulsing reports whether targets that never look the same twice can be trusted to be where the view has them.
func (a *Agent) pulsing(seen *view, found []screen.Match) bool {
	return a.verifier.Endless(found[0].Bounds) || time.Since(seen.frame.Taken) < restlessSpan
}

// samePlaces allows each match two fifths of its smaller side, which a tap at its centre forgives.
func samePlaces(before, after []screen.Match) bool {
	for i, match := range before {
		slack := min(match.Bounds.Dx(), match.Bounds.Dy())*2/5 + 1
		if !after[i].Point().Sub(match.Point()).In(image.Rect(-slack, -slack, slack+1, slack+1)) {
			return false
		}
	}
	return len(before) > 0
}
