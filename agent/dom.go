package agent

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"time"

	"mobagent/executor"
	"mobagent/flow"
	"mobagent/screen"
)

// query returns the step's target as a question to the whole page, if it asks nothing that only the screen can tell.
func (t *turn) query() (query executor.Query, direct bool) {
	target := t.step.Target
	plain := screen.Target{By: target.By, Value: target.Value, Nth: target.Nth}
	named := target.By.QueriesDOM() || target.By == screen.ByID || target.By == screen.ByLabel || target.By == screen.ByWords
	direct = t.sight.dom != nil && !t.options.VisionOnly && named && plain.String() == target.String()
	return executor.Query{By: target.By, Value: target.Value, Nth: target.Nth}, direct
}

// awaitElements returns the text of each element that matches, which may be none.
func (t *turn) awaitElements(ctx context.Context, query executor.Query, patience time.Duration) (texts []*string, err error) {
	err = t.poll(ctx, patience, func() (found bool, err error) {
		if _, err = t.handlePopUps(ctx, false); err == nil {
			texts, err = t.sight.dom.Inspect(ctx, query, "text", "")
		}
		return len(texts) > 0, err
	})
	return texts, err
}

// element finds the step's one element: by a selector anywhere on the page, and otherwise on the screen.
func (t *turn) element(ctx context.Context) (executor.Query, image.Rectangle, error) {
	query, direct := t.query()
	if !direct || query.By.ReadsText() {
		found, err := t.aim(ctx, screen.ToAct, t.step.Target)
		if err != nil {
			return query, image.Rectangle{}, err
		}
		return executor.Query{By: screen.ByPoint, At: found[0].Point()}, found[0].Bounds, nil
	}
	query.Hidden = true
	texts, err := t.awaitElements(ctx, query, t.patience())
	switch {
	case err != nil:
	case len(texts) > 1:
		err = fmt.Errorf("%d elements match; narrow the selector, or add `nth 1`", len(texts))
	case len(texts) == 0 && t.step.Optional:
		err = errAbsent
	case len(texts) == 0:
		err = executor.ErrNoElement
	}
	return query, image.Rectangle{}, err
}

func (t *turn) inspect(ctx context.Context) (string, error) {
	query, _, err := t.element(ctx)
	if err != nil {
		return "", err
	}
	values, err := t.sight.dom.Inspect(ctx, query, string(t.step.Subject), t.step.Text)
	switch {
	case err != nil:
		return "", err
	case len(values) != 1:
		return "", errors.New("the page changed while it was being read")
	case values[0] == nil:
		return "", fmt.Errorf("the element has no attribute %q; `read html of` it to see which it has", t.step.Text)
	}
	return *values[0], nil
}

// operate serves `focus` and `fire`.
func (t *turn) operate(ctx context.Context) error {
	query, bounds, err := t.element(ctx)
	if err != nil {
		return err
	}
	return t.operateOn(ctx, query, bounds)
}

func (t *turn) operateOn(ctx context.Context, query executor.Query, bounds image.Rectangle) error {
	return t.act(ctx, bounds, func() error { return t.sight.dom.Operate(ctx, query, string(t.step.Verb), t.step.Text) })
}

// scrollTo asks the page to scroll where it can, and otherwise searches downwards and then upwards.
func (t *turn) scrollTo(ctx context.Context) error {
	if query, direct := t.query(); direct {
		patience := t.patience()
		if query.By.ReadsText() {
			patience = 0 // the words may be on a canvas, or in rows that come only with scrolling
		}
		texts, err := t.awaitElements(ctx, query, patience)
		switch {
		case err != nil:
			return err
		case len(texts) > 0:
			return t.operateOn(ctx, query, image.Rectangle{})
		case !query.By.ReadsText() && t.step.Optional:
			return errAbsent
		case !query.By.ReadsText():
			return executor.ErrNoElement
		}
	}
	t.step = flow.Step{Verb: flow.Scroll, Until: t.step.Target, Timeout: t.step.Timeout, Optional: t.step.Optional}
	ways := []func(context.Context) error{t.strokeCarefully}
	if t.skims(ctx) {
		ways = slices.Insert(ways, 0, func(ctx context.Context) error { _, err := t.skim(ctx); return err })
	}
	var err error
	for _, way := range ways {
		for _, t.step.Direction = range []flow.Direction{flow.Down, flow.Up} {
			if err = way(ctx); !isNotFound(err) {
				return err
			}
		}
	}
	if t.step.Optional {
		return errAbsent
	}
	return err
}
