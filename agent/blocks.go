package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"mobagent/flow"
	"mobagent/flow/table"
	"mobagent/models"
	"mobagent/planner"
)

// defaultRounds ends a loop that has neither a count nor a `max`, so that a missed condition does not tap for ever.
const defaultRounds = 10_000

var (
	errBreak    = errors.New("break")
	errContinue = errors.New("continue")
)

// steps runs steps in order, until one fails.
func (r *run) steps(ctx context.Context, steps []flow.Step) (err error) {
	for _, step := range steps {
		switch step.Verb {
		case flow.If:
			err = r.branch(ctx, step)
		case flow.Repeat:
			err = r.repeatBlock(ctx, step)
		case flow.For:
			err = r.forEach(ctx, step)
		case flow.Try:
			r.trying++
			err = r.block(ctx, step.Body)
			if r.trying--; catchable(ctx, err) {
				err = r.block(ctx, step.Else)
			}
		case flow.Whenever:
			r.watchers = append(r.watchers, &watcher{step: step})
		case flow.Include:
			err = r.steps(ctx, step.Body)
		case flow.Break:
			err = errBreak
		case flow.Continue:
			err = errContinue
		default:
			err = r.step(ctx, step)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// block runs steps whose `whenever`s end with them.
func (r *run) block(ctx context.Context, steps []flow.Step) error {
	defer func(outer int) { r.watchers = r.watchers[:outer] }(len(r.watchers))
	return r.steps(ctx, steps)
}

// catchable reports whether a failure is that of one chore, and not of the whole run.
func catchable(ctx context.Context, err error) bool {
	ofTheRun := []planner.Ending{planner.NeedsPerson, planner.TokenLimit, planner.CostLimit, planner.Fault}
	if stop, is := errors.AsType[*planner.Stop](err); is && slices.Contains(ofTheRun, stop.Ending) {
		return false
	}
	if endsTheRun(err) || errors.Is(err, ErrUnfit) || errors.Is(err, models.ErrUnavailable) {
		return false
	}
	_, failed := errors.AsType[*StepError](err)
	return failed && ctx.Err() == nil
}

// head runs and reports a block's own line.
func (r *run) head(ctx context.Context, step flow.Step, perform func(*turn, context.Context) error) error {
	ended, err := r.takeTurn(ctx, step, r.values, perform)
	return r.conclude(step, ended, err)
}

func (r *run) failAt(ctx context.Context, step flow.Step, cause error) error {
	return r.head(ctx, step, func(*turn, context.Context) error { return cause })
}

func (r *run) holds(ctx context.Context, step flow.Step) (yes bool, err error) {
	err = r.head(ctx, step, func(t *turn, ctx context.Context) (err error) {
		if yes, err = t.decide(ctx); err == nil {
			t.report.Detail = map[bool]string{true: "yes", false: "no"}[yes]
		}
		if err == nil && !yes && step.Verb == flow.If {
			t.report.Status = Skipped
		}
		return err
	})
	return yes, err
}

func (r *run) branch(ctx context.Context, step flow.Step) error {
	yes, err := r.holds(ctx, step)
	if err != nil {
		return err
	} else if yes {
		return r.block(ctx, step.Body)
	}
	return r.block(ctx, step.Else)
}

// loop runs a block's body for as long as more, which is told how many rounds are done, says so.
func (r *run) loop(ctx context.Context, step flow.Step, limit int, more func(done int) (bool, error)) error {
	var earlier *view
	for done := 0; ; done++ {
		if r.view == earlier {
			r.view = nil // a loop that only waits would spend its rounds on one look
		}
		earlier = r.view
		if again, err := more(done); err != nil || !again {
			return err
		}
		if ctx.Err() != nil || done == limit {
			return r.failAt(ctx, step, fmt.Errorf("the loop reached its max of %d rounds without ending; a larger `max` allows more", limit))
		}
		if err := r.block(ctx, step.Body); errors.Is(err, errBreak) {
			return nil
		} else if err != nil && !errors.Is(err, errContinue) {
			return err
		}
	}
}

func (r *run) repeatBlock(ctx context.Context, step flow.Step) error {
	filled, err := step.Fill(r.values)
	if err != nil {
		return r.failAt(ctx, step, err)
	}
	return r.loop(ctx, step, cmp.Or(filled.Max, filled.Times, defaultRounds), func(done int) (bool, error) {
		if step.Loop == "" {
			return filled.Times == 0 || done < filled.Times, nil
		}
		yes, err := r.holds(ctx, step)
		return yes == (step.Loop == flow.While), err
	})
}

func (r *run) forEach(ctx context.Context, step flow.Step) error {
	filled, err := step.Fill(r.values)
	var rounds int
	var valuesOf func(round int) map[string]string
	if err == nil {
		rounds, valuesOf, err = r.rounds(filled)
	}
	if err != nil {
		return r.failAt(ctx, step, err)
	}
	if rounds == 0 {
		return r.head(ctx, step, func(t *turn, _ context.Context) error {
			t.report.Status, t.report.Detail = Skipped, "it is empty"
			return nil
		})
	}
	for name := range valuesOf(0) {
		if outer, had := r.values[name]; had {
			defer func() { r.values[name] = outer }()
		} else {
			defer delete(r.values, name)
		}
	}
	limit := cmp.Or(filled.Max, rounds)
	return r.loop(ctx, step, limit, func(done int) (bool, error) {
		if done == rounds || done == limit {
			return done < rounds, nil
		}
		return true, r.head(ctx, step, func(t *turn, _ context.Context) error {
			t.report.Detail = fmt.Sprintf("%d of %d", done+1, rounds)
			maps.Copy(r.values, valuesOf(done))
			return nil
		})
	})
}

// rounds returns how many rounds a filled `for` has, and the variables of each.
func (r *run) rounds(step flow.Step) (int, func(int) map[string]string, error) {
	if step.File == "" {
		cells, err := evaluate(step.Cells)
		var items []string
		for _, cell := range cells {
			items = append(items, flow.Items(cell)...)
		}
		return len(items), func(i int) map[string]string { return map[string]string{step.Variable: items[i]} }, err
	}
	if err := r.sight.flow.Allows(step); err != nil {
		return 0, nil, err
	}
	columns := step.Columns()
	rows, err := table.Load(r.sight.flow.Path(step.File), columns)
	if err != nil {
		return 0, nil, err
	}
	return len(rows.Rows), func(i int) map[string]string {
		values := map[string]string{}
		for _, column := range columns {
			values[flow.ColumnVariable(step.Variable, column)] = rows.Cell(rows.Rows[i], column)
		}
		return values
	}, nil
}
