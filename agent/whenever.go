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
	if _, err := t.handlePopUps(ctx, false); !isObstacle(err) {
		return err
	}
	return nil
}

// handlePopUps looks for them, and reports whether there were any. In a hurry, it waits for a slow tree only to settle a doubtful one.
func (a *Agent) handlePopUps(ctx context.Context, hurry bool) (some bool, err error) {
	look := a.current
	if hurry {
		look = func(ctx context.Context, wanted need) (*view, error) {
			return a.lookFor(ctx, search{}, wanted, a.current)
		}
	}
	for a.running != nil && len(a.running.watchers) > 0 {
		seen, err := look(ctx, a.needWhileWatching())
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

// popUpIn returns the `whenever` whose trigger is in the view, unless that is just what is sought.
func (a *Agent) popUpIn(ctx context.Context, seen *view, sought []*screen.Target) (*watcher, *screen.Target, screen.Match, error) {
	for w, trigger := range a.watching {
		matches, err := a.sight.finder(ctx, seen, screen.ToSee).All(*trigger)
		if err != nil {
			return nil, nil, screen.Match{}, err
		}
		if len(matches) > 0 && !slices.ContainsFunc(sought, func(t *screen.Target) bool { return t.String() == trigger.String() }) {
			return w, trigger, matches[0], nil
		}
	}
	return nil, nil, screen.Match{}, nil
}

// handlePopUp runs the steps of that `whenever`, if there is one.
func (a *Agent) handlePopUp(ctx context.Context, seen *view, sought []*screen.Target) (bool, error) {
	w, trigger, match, err := a.popUpIn(ctx, seen, sought)
	if w == nil {
		return false, err
	}
	return true, a.running.dismiss(ctx, w, trigger, match)
}

func (r *run) dismiss(ctx context.Context, w *watcher, trigger *screen.Target, match screen.Match) error {
	w.busy = true
	byPixels := r.view != nil && !r.view.need.tree // what they showed plainly, they will show gone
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
		if gone, err := r.awaitLeaving(ctx, trigger, patience, byPixels); gone || err != nil {
			return err
		} else if !hadEffect {
			break
		}
	}
	return r.failAt(ctx, w.step, errPopUpStays)
}

func (r *run) awaitLeaving(ctx context.Context, trigger *screen.Target, patience time.Duration, byPixels bool) (gone bool, err error) {
	deadline, wanted := time.Now().Add(patience), r.needWhileWatching(trigger)
	if byPixels {
		wanted = wanted.byPixels()
	}
	seen, err := r.current(ctx, wanted)
	for ; err == nil; seen, err = r.observe(ctx, wanted) {
		matches, err := r.sight.finder(ctx, seen, screen.ToSee).All(*trigger)
		if err != nil || len(matches) == 0 || time.Now().After(deadline) {
			return len(matches) == 0, err
		}
	}
	return false, fmt.Errorf("waiting for %s to go: %w", trigger, err)
}
