package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"mobagent/executor"
	"mobagent/flow"
	"mobagent/planner"
	"mobagent/screen"
	"mobagent/verifier"
)

// isObstacle reports whether an error says that the screen is off, locked or secure.
func isObstacle(err error) bool {
	return errors.Is(err, executor.ErrAsleep) || errors.Is(err, executor.ErrLocked) || errors.Is(err, executor.ErrSecure)
}

// endsTheRun reports whether nothing may follow an error: the device is lost, or going on could repeat an action.
func endsTheRun(err error) bool {
	return errors.Is(err, executor.ErrUnavailable) || errors.Is(err, executor.ErrUncertain)
}

// obstacle returns what keeps the app from being seen in a view, which may be nil. A secure window's tree shows it well enough.
func (a *Agent) obstacle(ctx context.Context, seen *view) error {
	phone, is := a.device.(executor.Lockable)
	if !is {
		return nil
	}
	err := phone.Obstacle(ctx)
	if !isObstacle(err) || errors.Is(err, executor.ErrSecure) && seen != nil && seen.tree != nil {
		return nil
	}
	return err
}

// explained puts the state of the screen in front of a failure that it would cause. That is then no missing target, to be healed.
func (t *turn) explained(ctx context.Context, failure error) error {
	_, nested := errors.AsType[*StepError](failure)
	looked := len(t.step.Targets()) > 0 || t.step.Subject != "" || t.step.Verb == flow.Do
	if failure == nil || !looked || nested || errors.Is(failure, errAbsent) || isObstacle(failure) || endsTheRun(failure) || ctx.Err() != nil {
		return failure
	}
	obstacle := t.obstacle(ctx, t.view)
	if _, stops := errors.AsType[*planner.Stop](failure); obstacle == nil {
		return failure
	} else if stops {
		return errors.Join(obstacle, failure)
	}
	return fmt.Errorf("%w\n  The step failed with: %s", obstacle, failure.Error())
}

// hiddenFromView returns an error if the latest view is blank only because the window forbids captures, so that it proves nothing absent.
func (a *Agent) hiddenFromView(ctx context.Context) error {
	if a.view == nil || !isBlank(a.view.elements) {
		return nil
	}
	if err := a.obstacle(ctx, a.view); errors.Is(err, executor.ErrSecure) {
		return err
	}
	return nil
}

// isBlank reports whether a map has nothing between the system's bars but a keyboard.
func isBlank(m *screen.Map) bool {
	const barShare = 12
	return !slices.ContainsFunc(m.Elements, func(e screen.Element) bool {
		return !e.Key && e.Bounds.Max.Y > m.Height/barShare && e.Bounds.Min.Y < m.Height-m.Height/barShare
	})
}

// watch lets time pass, also where the device gives no frames.
func (a *Agent) watch(ctx context.Context, span time.Duration) error {
	end := time.Now().Add(span)
	if err := a.verifier.Watch(ctx, span); !isObstacle(err) {
		return err
	}
	return verifier.SystemClock{}.SleepUntil(ctx, end)
}

// actUnseen finishes an action on a phone that gave no frame before it, or gives none after it. Only so can a flow wake it or leave the window.
func (t *turn) actUnseen(ctx context.Context, action func() error, done bool) error {
	changed := done
	if !done {
		if err := action(); err != nil {
			return err
		}
		_, err := t.verifier.Settle(ctx)
		if changed = err == nil; !changed && !isObstacle(err) {
			return err
		}
	}
	t.acted, t.changed = time.Now(), changed
	t.report.Verdict, t.report.Detail = verifier.Verdict{Changed: changed}.String(), "the screen could not be captured"
	return nil
}
