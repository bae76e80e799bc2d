package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"time"
	"weak"

	"mobagent/executor"
	"mobagent/flow"
	"mobagent/screen"
)

// Check returns what would keep a flow from running to its end on this device, as *flow.Error values joined.
func (a *Agent) Check(steps *flow.Flow) error {
	if a.sight.flow = steps; a.closed {
		return ErrClosed
	}
	if a.options.Heal && a.checkDo() != nil {
		return errors.New("healing needs a language model")
	}
	return steps.Check(a.startingValues(), a.checkStep)
}

// checkStep returns why a filled step cannot work on this device.
func (a *Agent) checkStep(step flow.Step) error {
	for _, target := range step.Targets() {
		if err := a.checkTarget(target); err != nil {
			return err
		}
	}
	switch step.Verb {
	case flow.Do:
		return a.checkDo()
	case flow.Launch, flow.Stop, flow.ClearData, flow.Grant, flow.Install:
		return a.checkAppStep(step)
	case flow.Hover, flow.RightClick:
		if _, hasMouse := a.device.(executor.Mouse); !hasMouse {
			return fmt.Errorf("`%s` needs a mouse, which this device lacks; try `long-press`", step.Verb)
		}
	default:
		return a.checkPageStep(step)
	}
	return nil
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
	return a.conduct(steps.Name, func(r *run) error { return r.steps(ctx, steps.Steps) })
}

// conduct gives some work a run of its own, and returns its record.
func (a *Agent) conduct(name string, work func(*run) error) (*Result, error) {
	began := time.Now()
	a.view = nil
	values := a.startingValues()
	result := &Result{Flow: name, Status: Passed, Steps: []StepResult{}, Variables: map[string]string{}}
	r := &run{Agent: a, values: values, result: result, stale: weak.Make(a.verifier.Frame()), healer: healer{known: map[string][]flow.Step{}}}
	outer := a.running
	a.running = r
	failure := work(r)
	if a.running = outer; failure != nil {
		result.Status, result.Error = Failed, failure.Error()
	}
	for name, value := range values {
		if _, secret := a.options.Secrets[name]; !secret {
			result.Variables[name] = a.secrets.Redact(value)
		}
	}
	result.OCR, result.MS = a.sight.ocr, time.Since(began).Milliseconds()
	return result, failure
}

// A run is one flow in progress.
type run struct {
	*Agent
	values   map[string]string
	result   *Result
	watchers []*watcher
	// stale is the last frame of the run before, which says nothing about this one.
	stale weak.Pointer[screen.Frame]
	healer
}

// step runs and reports a step that is no block.
func (r *run) step(ctx context.Context, written flow.Step) error {
	ended, err := r.runHealing(ctx, written)
	return r.conclude(written, ended, err)
}

// conclude records a step's end, and turns its failure into a *StepError.
func (r *run) conclude(written flow.Step, ended StepEnded, err error) error {
	if written.Pos.File != r.result.Flow {
		ended.File = written.Pos.File
	}
	r.result.Steps = append(r.result.Steps, ended.StepResult)
	r.options.Observe(ended)
	if err != nil {
		return &StepError{Pos: written.Pos, Step: ended.Step, Message: ended.Error, cause: err}
	}
	return nil
}

// A turn is one step in progress, and what it has to report so far.
type turn struct {
	*Agent
	written flow.Step
	step    flow.Step // filled
	values  map[string]string
	report  StepEnded
	// changed is the verdict of the latest action alone.
	changed bool
	// aimedAt is the view in which the step found the targets that it acted on.
	aimedAt *view
	found   []screen.Match
	// aimedOn is the screen on which the next gesture was planned, and repeats how many of its `times` are done.
	aimedOn image.Rectangle
	repeats int
}

func (a *Agent) runStep(ctx context.Context, written flow.Step, values map[string]string) (StepEnded, error) {
	return a.takeTurn(ctx, written, values, (*turn).perform)
}

// takeTurn fills a step, has it performed, and reports on it.
func (a *Agent) takeTurn(ctx context.Context, written flow.Step, values map[string]string, perform func(*turn, context.Context) error) (StepEnded, error) {
	began := time.Now()
	t := &turn{Agent: a, written: written, values: values}
	a.spent = Stages{}
	t.report.StepResult = StepResult{Line: written.Pos.Line, Status: Passed}
	var err error
	if t.step, err = written.Fill(values); err == nil {
		if err = cmp.Or(ctx.Err(), a.permitted(t.step), a.sight.flow.Allows(t.step)); err == nil {
			err = t.explained(ctx, perform(t, ctx))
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
		r.Status, r.Error = Failed, a.secrets.Redact(err.Error())
	}
	r.Step, r.Detail = a.secrets.RedactExact(written.String()), a.secrets.Redact(r.Detail)
	return *r, err
}

func (t *turn) perform(ctx context.Context) error {
	if !slices.Contains([]flow.Verb{flow.Type, flow.Expect, flow.Read, flow.Set, flow.Append, flow.Screenshot}, t.step.Verb) {
		t.typedAt = image.Rectangle{}
	}
	if err := t.clearTheWay(ctx); err != nil {
		return err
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
	case flow.Set:
		return t.set()
	case flow.Append:
		return t.appendValues()
	case flow.Screenshot:
		return t.screenshot(ctx)
	case flow.Do:
		return t.do(ctx)
	case flow.Fail:
		return errors.New(t.step.Text)
	case flow.ScrollTo:
		return t.scrollTo(ctx)
	case flow.Select:
		return t.choose(ctx)
	case flow.Focus, flow.Fire:
		return t.operate(ctx)
	case flow.Forward, flow.Reload, flow.Clear, flow.SwitchTab, flow.CloseTab, flow.OnDialog:
		return t.navigate(ctx)
	case flow.Wait:
		t.view = nil
		return t.watch(ctx, t.step.Duration)
	case flow.Launch, flow.Stop, flow.ClearData, flow.Grant, flow.Install:
		return t.act(ctx, image.Rectangle{}, func() error { return t.manageApp(ctx) })
	case flow.Open, flow.Press, flow.HideKeyboard:
		return t.act(ctx, image.Rectangle{}, func() error { return t.command(ctx) })
	}
	return fmt.Errorf("unknown step %q", t.step.Verb)
}
