package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"mobagent/flow"
	"mobagent/screen"
)

const (
	// leavingTime is how long a pop-up may take to go, before what still matches is taken for the next one.
	leavingTime = 2 * time.Second
	// maxStacked is how many pop-ups of one kind may follow each other at once.
	maxStacked = 10
)

var errPopUpStays = errors.New("it is still on the screen after its steps have run; they must make it go away")

// A watcher is a `whenever` that is in force.
type watcher struct {
	step flow.Step
	busy bool // its own steps are running
}

// watching yields each idle watcher with its filled trigger.
func (a *Agent) watching(yield func(*watcher, *screen.Target) bool) {
	if a.running == nil {
		return
	}
	for _, w := range slices.Backward(a.running.watchers) {
		// A trigger whose variable has no usable value yet matches nothing.
		if filled, err := w.step.Fill(a.running.values); err == nil && !w.busy && !yield(w, filled.Target) {
			return
		}
	}
}

// needWhileWatching is what a look must include for the targets, and for the pop-ups that may cover them.
func (a *Agent) needWhileWatching(targets ...*screen.Target) need {
	for _, trigger := range a.watching {
		targets = append([]*screen.Target{trigger}, targets...)
	}
	return needOf(targets...)
}

// clearTheWay handles pop-ups before a step that acts without looking for anything.
func (t *turn) clearTheWay(ctx context.Context) error {
	blind := []flow.Verb{flow.Type, flow.Press, flow.Swipe, flow.Scroll, flow.Screenshot}
	if t.step.Target != nil || !slices.Contains(blind, t.step.Verb) && t.step.Subject != flow.Screen {
		return nil
	}
	_, err := t.handlePopUps(ctx)
	return err
}

// handlePopUps looks for them, and reports whether there were any.
func (a *Agent) handlePopUps(ctx context.Context) (some bool, err error) {
	for a.running != nil && len(a.running.watchers) > 0 {
		seen, err := a.current(ctx, a.needWhileWatching())
		if err != nil {
			return some, err
		}
		if handled, err := a.handlePopUp(ctx, seen, nil); err != nil || !handled {
			return some, err
		}
		some = true
	}
	return some, nil
}

// handlePopUp runs the steps of a `whenever` whose trigger is in the view, unless that is just what is sought.
func (a *Agent) handlePopUp(ctx context.Context, seen *view, sought []*screen.Target) (bool, error) {
	for w, trigger := range a.watching {
		matches, err := a.sight.finder(ctx, seen, screen.ToSee).All(*trigger)
		if err != nil {
			return false, err
		}
		if len(matches) > 0 && !slices.ContainsFunc(sought, func(t *screen.Target) bool { return t.String() == trigger.String() }) {
			return true, a.running.dismiss(ctx, w, trigger, matches[0])
		}
	}
	return false, nil
}

func (r *run) dismiss(ctx context.Context, w *watcher, trigger *screen.Target, match screen.Match) error {
	w.busy = true
	defer func(spent Stages) { w.busy, r.spent = false, spent }(r.spent)
	for range maxStacked {
		first := len(r.result.Steps)
		err := r.head(ctx, w.step, func(t *turn, _ context.Context) error {
			t.report.Bounds, t.report.Detail = screen.BoxOf(match.Bounds), "it came up"
			return nil
		})
		if err == nil {
			err = r.block(ctx, w.step.Body)
		}
		if err != nil {
			return err
		}
		hadEffect := slices.ContainsFunc(r.result.Steps[first:], func(s StepResult) bool { return s.Verdict == "changed" })
		patience := r.options.Timeout
		if hadEffect {
			patience = leavingTime
		}
		if gone, err := r.awaitLeaving(ctx, trigger, patience); gone || err != nil {
			return err
		} else if !hadEffect {
			break
		}
	}
	return r.failAt(ctx, w.step, errPopUpStays)
}

func (r *run) awaitLeaving(ctx context.Context, trigger *screen.Target, patience time.Duration) (gone bool, err error) {
	deadline, wanted := time.Now().Add(patience), r.needWhileWatching(trigger)
	seen, err := r.current(ctx, wanted)
	for ; err == nil; seen, err = r.observe(ctx, wanted) {
		matches, err := r.sight.finder(ctx, seen, screen.ToSee).All(*trigger)
		if err != nil || len(matches) == 0 || time.Now().After(deadline) {
			return len(matches) == 0, err
		}
	}
	return false, fmt.Errorf("waiting for %s to go: %w", trigger, err)
}
