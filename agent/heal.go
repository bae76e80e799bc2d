package agent

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"mobagent/agent/internal/recorder"
	"mobagent/agent/recording"
	"mobagent/flow"
	"mobagent/planner"
	"mobagent/screen"
)

const (
	// maxHeals is how many of a flow's steps may go to the model. With more faults the app is another one, and wants a new recording.
	maxHeals = 3
	// healSteps is room to close a pop-up, open a menu, scroll and act, but not to do the rest of the flow.
	healSteps = 5
	// recalledSteps is how many of the steps before it tell the model what a failed step is for.
	recalledSteps = 5
)

// A Repair is what a model did in place of a step that failed.
type Repair = recording.Repair

// A healer is what one run has healed so far.
type healer struct {
	heals int
	// trying counts the `try` blocks around the step. Their author has said what to do about a failure.
	trying int
	// known holds the repairs that a loop may need again, by the place and the filled text of their step.
	known map[string][]flow.Step
}

// runHealing runs a step. If its target is missing, so that nothing was done, the model does it another way.
func (r *run) runHealing(ctx context.Context, written flow.Step) (StepEnded, error) {
	if !r.options.Heal || r.trying > 0 {
		return r.runStep(ctx, written, r.values)
	}
	filled, _ := written.Fill(r.values) // running it reports a fault
	if !healable(filled) {
		return r.runStep(ctx, written, r.values)
	}
	began := time.Now()
	key := fmt.Sprint(written.Pos, filled)
	steps, known := r.known[key]
	attempt := written
	if known {
		attempt.Timeout = new(min(lateEffect, r.options.Timeout))
	}
	ended, miss := r.runStep(ctx, attempt, r.values)
	ended.Step = r.secrets.RedactExact(written.String())
	if !missedTarget(miss) || ctx.Err() != nil || len(ended.Touches) > 0 && written.Until == nil {
		return ended, miss
	}
	var err error
	if first := len(r.result.Steps); known {
		err = r.unlisted(first, r.replay(ctx, steps))
	} else {
		steps, err = r.heal(ctx, written, ended.Error)
		if err = r.unlisted(first, err); err == nil && len(recording.SpritesIn(steps)) == 0 {
			r.known[key] = steps
		}
	}
	if ended.MS = time.Since(began).Milliseconds(); err != nil {
		ended.Error += "\n  It was not healed: " + r.secrets.Redact(err.Error())
		return ended, errors.Join(miss, err)
	}
	ended.Status, ended.Error, ended.Detail = Healed, "", "by "+strings.Join(r.lines(steps), "; ")
	return ended, nil
}

// healable leaves out a check, and a gesture with a count, a time or an offset, which a model would do differently.
func healable(step flow.Step) bool {
	return step.Verb != flow.Expect && !step.Optional && len(step.Targets()) > 0 && step.Times <= 1 && step.Duration == 0 && step.Offset == screen.Position{}
}

func missedTarget(err error) bool {
	_, nested := errors.AsType[*StepError](err) // a step of a `whenever`, which has had its own chance
	_, ambiguous := errors.AsType[*screen.AmbiguousError](err)
	return !nested && (ambiguous || isNotFound(err))
}

// unlisted takes the steps of a repair out of the result, which lists the flow's own. The events have them.
func (r *run) unlisted(first int, err error) error {
	r.result.Steps = r.result.Steps[:first]
	return err
}

func (r *run) replay(ctx context.Context, steps []flow.Step) error {
	for _, step := range steps {
		ended, err := r.runStep(ctx, step, r.values)
		if _ = r.conclude(step, ended, nil); err != nil {
			return fmt.Errorf("%s: %w", ended.Step, err)
		}
	}
	return nil
}

func (r *run) lines(steps []flow.Step) (lines []string) {
	for _, step := range steps {
		lines = append(lines, r.secrets.RedactExact(step.String()))
	}
	return lines
}

// heal has the model do a step's job, and returns the steps that did it.
func (r *run) heal(ctx context.Context, written flow.Step, failure string) ([]flow.Step, error) {
	if r.heals++; r.heals > maxHeals {
		return nil, fmt.Errorf("%d steps have gone to the model already; record the flow anew", maxHeals)
	}
	defer func(goals *planner.Options, answer string) { r.options.Goals, r.result.Answer = goals, answer }(r.options.Goals, r.result.Answer)
	r.options.Goals = r.healOptions(failure)
	// The model gets a copy of the variables, so that it cannot make a later comparison hold.
	values := maps.Clone(r.values)
	ended, err := r.pursue(ctx, "Do what this step of a script was meant to do, and nothing more: "+written.String(), values, healSteps)
	if err != nil {
		return nil, err
	}
	w := recorder.New(r.recorderOptions("", r.values, r.values))
	steps := w.StepsOf(ctx, ended.Moves, ended.Map, false)
	if last := len(steps) - 1; last >= 0 && doesTheJob(steps[last], written, values) {
		steps[last].Timeout, steps[last].Optional = written.Timeout, false
		if written.Verb == flow.Read {
			r.values[written.Variable] = values[steps[last].Variable]
			steps[last].Variable = written.Variable
		} else if written.Text != "" {
			steps[last].Text = written.Text
		}
	} else {
		// At best it has cleared the way. A step is never skipped on the model's word.
		if err := r.replay(ctx, []flow.Step{written}); fatal(ctx, err) {
			return nil, err
		} else if err != nil {
			return nil, errors.New("the model did not do this step, and it still fails")
		}
		steps = append(steps, written)
	}
	if len(steps) > 1 || steps[0].String() != written.String() {
		r.result.Repairs = append(r.result.Repairs, Repair{
			File: written.Pos.File, Line: written.Pos.Line, Was: r.lines([]flow.Step{written})[0], Now: r.lines(steps), Sprites: w.Sprites,
		})
	}
	return steps, nil
}

// healOptions tells the model what led up to the step. It may not write values, and leaves the user's memory alone.
func (r *run) healOptions(failure string) *planner.Options {
	options := *r.options.Goals
	options.Memory = &planner.Memory{}
	options.Tools = slices.DeleteFunc(slices.Clone(options.Tools), func(g planner.Group) bool {
		return g == planner.Storage || g == planner.Screenshots || g == planner.Page
	})
	options.Hints = append(slices.Clone(options.Hints),
		"The step failed: "+strings.Join(strings.Fields(failure), " "),
		"Its target may have been renamed, moved or covered. If nothing here serves the same purpose, give up.",
		doneAlready(r.result.Steps[max(0, len(r.result.Steps)-recalledSteps):]))
	return &options
}

func doneAlready(steps []StepResult) string {
	var lines []string
	for _, step := range steps {
		if step.Status == Passed || step.Status == Healed {
			lines = append(lines, step.Step)
		}
	}
	if len(lines) == 0 {
		return "Nothing has been done yet."
	}
	return "Done already, and not to be repeated: " + strings.Join(lines, "; ")
}

// doesTheJob reports whether a step differs from the one that failed only in its targets.
func doesTheJob(step, failed flow.Step, values map[string]string) bool {
	if scrolls := []flow.Verb{flow.Scroll, flow.ScrollTo}; slices.Contains(scrolls, failed.Verb) {
		return slices.Contains(scrolls, step.Verb)
	}
	step, _ = step.Fill(values) // both have been filled before
	failed, _ = failed.Fill(values)
	return step.Verb == failed.Verb && step.Text == failed.Text && step.Enter == failed.Enter && step.Subject == failed.Subject &&
		step.Direction == failed.Direction
}
