package agent

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"mobagent/executor"
	"mobagent/screen"
)

// aftermath is how long after an action an absence proves nothing: an error may come a moment after the screen has settled.
const aftermath = 500 * time.Millisecond

func (t *turn) expect(ctx context.Context) error {
	if t.step.Not {
		return t.expectAbsent(ctx)
	}
	found, err := t.await(ctx, search{purpose: screen.ToSee, targets: t.step.Targets(), patience: t.patience(), several: true})
	if err == nil {
		t.report.Bounds = screen.BoxOf(found[0].Bounds)
	}
	return err
}

func (t *turn) expectAbsent(ctx context.Context) error {
	deadline := time.Now().Add(t.patience())
	wanted := needOf(t.step.Target)
	if err := t.verifier.Watch(ctx, time.Until(t.acted.Add(aftermath))); err != nil {
		return err
	}
	for {
		seen, err := t.observe(ctx, wanted)
		if err != nil {
			return err
		}
		objection, err := t.presence(ctx, seen)
		if err == nil && objection == nil && helpedByLookingHarder(t.step.Target) {
			if seen, err = t.lookHarder(ctx, seen); err == nil {
				objection, err = t.presence(ctx, seen)
			}
		}
		switch {
		case err != nil:
			return err
		case objection == nil:
			t.report.Bounds = screen.Box{}
			return nil
		case !time.Now().Before(deadline):
			return objection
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

func (t *turn) read(ctx context.Context) error {
	value, err := t.value(ctx)
	if err != nil {
		return err
	}
	t.values[t.step.Variable] = value
	t.report.Detail = t.step.Variable + " = " + screen.Quote(value)
	return nil
}

func (t *turn) value(ctx context.Context) (string, error) {
	if t.step.Target == nil {
		return t.app(ctx)
	}
	found, err := t.await(ctx, search{purpose: screen.ToRead, targets: t.step.Targets(), patience: t.patience()})
	if err != nil {
		return "", err
	}
	t.report.Bounds = screen.BoxOf(found[0].Bounds)
	if e := found[0].Element; found[0].Text == "" && !e.TakesText() {
		return "", fmt.Errorf("the %s there shows no text", e.Kind)
	}
	return strings.TrimSpace(found[0].Text), nil
}

func (t *turn) app(ctx context.Context) (app string, err error) {
	if front, can := t.device.(executor.Foreground); can {
		app, _, err = front.Foreground(ctx)
	} else if seen, failure := t.current(ctx, need{tree: true}); failure != nil {
		err = failure
	} else {
		app = seen.elements.App
	}
	if err == nil && app == "" {
		err = errors.New("the device does not say which app is in front")
	}
	return app, err
}
