package agent

import (
	"context"
	"maps"
	"time"
	"weak"

	"mobagent/flow"
	"mobagent/screen"
)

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
