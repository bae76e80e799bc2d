package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"

	"mobagent/flow"
	"mobagent/flow/table"
)

// defaultRounds ends a loop that has neither a count nor a `max`, so that a missed condition does not tap for ever.
const defaultRounds = 10_000

var (
	errBreak    = errors.New("break")
	errContinue = errors.New("continue")
)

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
