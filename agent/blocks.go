package agent

import (
	"context"
	"errors"
	"slices"

	"mobagent/flow"
	"mobagent/models"
	"mobagent/planner"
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
