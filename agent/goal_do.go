package agent

import (
	"context"
	"time"

	"mobagent/planner"
)

// checkDo returns why no goal can be handed to a model.
func (a *Agent) checkDo() error {
	if a.options.Goals == nil || a.options.Goals.Model == nil {
		return ErrNoModel
	}
	return nil
}

// do hands the step's words to the model as a goal.
func (t *turn) do(ctx context.Context) error {
	if t.step.Timeout != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadlineCause(ctx, time.Now().Add(*t.step.Timeout), planner.Stopf(planner.TimeLimit, "the goal was not met within %v", *t.step.Timeout))
		defer cancel()
	}
	// The words go unfilled, so that a secret among them stays a name.
	ended, err := t.pursue(ctx, t.written.Text, t.values, t.step.Max)
	if t.report.Detail = ended.Answer; err != nil || t.step.Variable == "" {
		return err
	}
	return t.store(ended.Answer)
}
