package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"mobagent/executor"
	"mobagent/screen"
)

// choose sets a page's <select>, whose list no frame shows. Any other list is tapped open, and then its option is tapped.
func (t *turn) choose(ctx context.Context) error {
	if t.sight.dom != nil {
		query, bounds, refusal := t.element(ctx)
		if refusal != nil {
			return refusal
		}
		// Its options may still be loading.
		err := t.poll(ctx, t.patience(), func() (bool, error) {
			refusal = t.operateOn(ctx, query, bounds)
			return !errors.Is(refusal, executor.ErrNoOption), nil
		})
		if err != nil || !errors.Is(refusal, executor.ErrNoList) {
			return errors.Join(err, refusal)
		}
	}
	if err := t.touch(ctx); err != nil {
		return err
	}
	return t.tapOption(ctx, t.aimedAt)
}

// tapOption takes only a label that was not there while the list was closed: the list's own face may show it too.
func (t *turn) tapOption(ctx context.Context, closed *view) error {
	option := &screen.Target{By: screen.ByLabel, Value: t.step.Text}
	old, err := t.sight.finder(ctx, closed, screen.ToSee).All(*option)
	if err != nil {
		return err
	}
	t.step.Target, t.step.Optional = option, false
	var fresh []int
	err = t.poll(ctx, t.patience(), func() (bool, error) {
		seen, err := t.current(ctx, needOf(option))
		if err != nil {
			return false, err
		}
		matches, err := t.sight.finder(ctx, seen, screen.ToSee).All(*option)
		for i, match := range matches {
			if !slices.ContainsFunc(old, func(o screen.Match) bool { return match.Point().In(o.Bounds) }) {
				fresh = append(fresh, i+1)
			}
		}
		return len(fresh) > 0, err
	})
	if err != nil {
		return err
	} else if len(fresh) != 1 {
		return fmt.Errorf("tapping it brought up %d options called %s; `tap` the list and its option as two steps", len(fresh), option)
	}
	option.Nth = fresh[0]
	return t.touch(ctx)
}
