package agent

import (
	"context"
	"errors"
	"fmt"
	"image"
	"maps"
	"time"

	"mobagent/executor"
	"mobagent/flow"
	"mobagent/screen"
)

// Check returns what would keep a flow from running to its end on this device, as *flow.Error values joined.
func (a *Agent) Check(steps *flow.Flow) error {
	a.sight.flow = steps
	return steps.Check(a.startingValues(), func(step flow.Step) error {
		_, hasApps := a.device.(executor.Launcher)
		_, hasMouse := a.device.(executor.Mouse)
		switch {
		case step.Verb == flow.Launch && !hasApps:
			return errors.New("`launch` needs a phone; in a browser, `open` a URL")
		case (step.Verb == flow.Hover || step.Verb == flow.RightClick) && !hasMouse:
			return fmt.Errorf("`%s` needs a mouse, which this device lacks; try `long-press`", step.Verb)
		}
		for _, target := range step.Targets() {
			if err := a.checkTarget(target); err != nil {
				return err
			}
		}
		return nil
	})
}

// ErrUnfit is wrapped when a target cannot be looked for at all with this device, these options or these files.
var ErrUnfit = errors.New("cannot look for this target")

func (a *Agent) checkTarget(target *screen.Target) error {
	return a.sight.check(target, !a.options.VisionOnly)
}

func (a *Agent) startingValues() map[string]string {
	values := map[string]string{}
	maps.Copy(values, a.options.Variables)
	maps.Copy(values, a.options.Secrets)
	return values
}

// Run checks a flow, and then runs its steps until one fails. The error of a failed step is a *StepError,
// and comes with the result so far. After an error of Check nothing has run, and the result is nil.
func (a *Agent) Run(ctx context.Context, steps *flow.Flow) (*Result, error) {
	if err := a.Check(steps); err != nil {
		return nil, err
	}
	began := time.Now()
	a.view = nil
	values := a.startingValues()
	result := &Result{Flow: steps.Name, Status: Passed, Steps: []StepResult{}, Variables: map[string]string{}}
	var failure error
	for _, step := range steps.Steps {
		ended, err := a.runStep(ctx, step, values)
		result.Steps = append(result.Steps, ended.StepResult)
		a.options.Observe(ended)
		if err != nil {
			failure = &StepError{Pos: step.Pos, Step: ended.Step, Message: ended.Error, cause: err}
			result.Status, result.Error = Failed, failure.Error()
			break
		}
	}
	for name, value := range values {
		if _, secret := a.options.Secrets[name]; !secret {
			result.Variables[name] = a.secrets.redact(value)
		}
	}
	result.OCR, result.MS = a.sight.ocr, time.Since(began).Milliseconds()
	return result, failure
}

// A turn is one step in progress, and what it has to report so far.
type turn struct {
	*Agent
	step   flow.Step // filled
	values map[string]string
	report StepEnded
	// changed is the verdict of the latest action alone.
	changed bool
	// aimedAt is the view in which the step found the targets that it acted on.
	aimedAt *view
	found   []screen.Match
}

func (a *Agent) runStep(ctx context.Context, written flow.Step, values map[string]string) (StepEnded, error) {
	began := time.Now()
	t := &turn{Agent: a, values: values}
	a.spent = Stages{}
	t.report.StepResult = StepResult{Line: written.Pos.Line, Status: Passed}
	var err error
	if t.step, err = written.Fill(values); err == nil {
		if err = ctx.Err(); err == nil {
			err = t.perform(ctx)
		}
	}
	r := &t.report
	r.MS = time.Since(began).Milliseconds()
	t.illustrate(ctx, time.Since(began), err)
	switch {
	case errors.Is(err, errAbsent):
		r.Status, r.Detail, err = Skipped, "not on the screen", nil
	case err != nil && ctx.Err() != nil:
		r.Status, r.Error, err = Failed, "interrupted", ctx.Err()
	case err != nil:
		r.Status, r.Error = Failed, a.secrets.redact(err.Error())
	}
	r.Step, r.Detail = a.secrets.redactExact(written.String()), a.secrets.redact(r.Detail)
	return *r, err
}

func (t *turn) perform(ctx context.Context) error {
	if t.step.Verb != flow.Type && t.step.Verb != flow.Expect && t.step.Verb != flow.Read {
		t.typedAt = image.Rectangle{}
	}
	switch t.step.Verb {
	case flow.Tap, flow.DoubleTap, flow.LongPress, flow.RightClick, flow.Hover:
		return t.touch(ctx)
	case flow.Type:
		return t.typeText(ctx)
	case flow.Swipe, flow.Scroll, flow.Drag:
		return t.stroke(ctx)
	case flow.Expect:
		return t.expect(ctx)
	case flow.Read:
		return t.read(ctx)
	case flow.Wait:
		t.view = nil
		return t.verifier.Watch(ctx, t.step.Duration)
	case flow.Launch, flow.Open, flow.Press, flow.HideKeyboard:
		return t.act(ctx, image.Rectangle{}, func() error { return t.command(ctx) })
	}
	return fmt.Errorf("unknown step %q", t.step.Verb)
}
