package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"time"

	"mobagent/flow"
	"mobagent/screen"
)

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
		t.canvasUntil = time.Time{}
		return t.act(ctx, image.Rectangle{}, func() error { return t.manageApp(ctx) })
	case flow.Open, flow.Press, flow.HideKeyboard:
		t.canvasUntil = time.Time{}
		return t.act(ctx, image.Rectangle{}, func() error { return t.command(ctx) })
	}
	return fmt.Errorf("unknown step %q", t.step.Verb)
}
