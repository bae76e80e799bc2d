package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"mobagent/screen"
)

// aftermath is how long after an action an absence proves nothing: an error may come a moment after the screen has settled.
const aftermath = 500 * time.Millisecond

func (t *turn) expect(ctx context.Context) error {
	objection, err := t.test(ctx, t.patience())
	return cmp.Or(err, objection)
}

// test waits for what the step asks, and returns why it does not hold. An error means that there is no telling.
func (t *turn) test(ctx context.Context, patience time.Duration) (objection, err error) {
	switch {
	case t.step.Value != nil:
		return t.compare()
	case t.step.Subject != "":
		return t.testSubject(ctx, patience)
	case t.step.Not:
		return t.awaitAbsence(ctx, patience)
	}
	found, err := t.await(ctx, search{purpose: screen.ToSee, targets: t.step.Targets(), patience: patience, several: true})
	if err == nil {
		t.report.Bounds = screen.BoxOf(found[0].Bounds)
	} else if isNotFound(err) {
		return err, nil
	}
	return nil, err
}

// decide answers the test of an `if` or a loop, which looks once unless it has a timeout.
func (t *turn) decide(ctx context.Context) (bool, error) {
	// Looking once, `not` is the plain opposite: what is dimmed behind a dialog is not there.
	opposite := t.step.Not && t.step.Timeout == nil
	t.step.Not = t.step.Not && !opposite
	objection, err := t.test(ctx, *cmp.Or(t.step.Timeout, new(time.Duration)))
	if isNotFound(objection) {
		err = t.hiddenFromView(ctx)
	}
	return (objection == nil) != opposite, err
}

func (t *turn) awaitAbsence(ctx context.Context, patience time.Duration) (objection, err error) {
	deadline := time.Now().Add(patience)
	wanted, s := t.needWhileWatching(t.step.Target), search{purpose: screen.ToSee, targets: t.step.Targets(), several: true}
	for {
		// The wait for a slow tree has room for the harder look.
		wanted.harder = t.asksForTree(wanted) && !t.treeIsAtHand() && helpedByLookingHarder(t.step.Target)
		if err := t.verifier.Watch(ctx, time.Until(t.acted.Add(aftermath))); err != nil {
			return nil, err
		}
		seen, err := t.lookFor(ctx, s, wanted, t.observe)
		if err != nil {
			return nil, err
		}
		// A pop-up may hide what is still there.
		if handled, err := t.handlePopUp(ctx, seen, t.step.Targets()); err != nil {
			return nil, err
		} else if handled {
			deadline = time.Now().Add(patience)
			continue
		}
		objection, err := t.presence(ctx, seen)
		if err == nil && objection == nil && helpedByLookingHarder(t.step.Target) {
			if seen, err = t.lookHarder(ctx, seen); err == nil {
				objection, err = t.presence(ctx, seen)
			}
		}
		if err == nil && objection == nil {
			t.report.Bounds, objection = screen.Box{}, t.obstacle(ctx, seen)
		}
		if err != nil || objection == nil || !time.Now().Before(deadline) {
			return objection, err
		}
	}
}

// presence returns why a view does not prove the target absent.
func (t *turn) presence(ctx context.Context, seen *view) (objection, err error) {
	if seen.need.ids && seen.tree == nil {
		return errors.New("the UI tree cannot be read, so there is no telling whether it is gone"), nil
	}
	matches, err := t.sight.finder(ctx, seen, screen.ToRuleOut).All(*t.step.Target)
	if len(matches) == 0 {
		return nil, err
	}
	t.report.Bounds = screen.BoxOf(matches[0].Bounds)
	at := matches[0].Point()
	return fmt.Errorf("it is still on the screen, at %d,%d", at.X, at.Y), nil
}
