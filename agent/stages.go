package agent

import (
	"context"
	"errors"
	"strings"
	"time"

	"mobagent/flow"
)

// Stages is where a step's time went.
type Stages struct {
	// Look is reading pixels and the tree, Act the gesture itself, and Settle the screen's reaction to it.
	Look, Act, Settle time.Duration
	// Wait is the rest: capturing, and waiting for a target to show and to stand still.
	Wait time.Duration
}

// looking starts to time a look, which may hold others, and returns the function that ends it.
func (s *Stages) looking() func() {
	began, earlier := time.Now(), s.Look
	return func() { s.Look = earlier + time.Since(began) }
}

// timed counts an action's time, less the looks between its repeats.
func (t *turn) timed(action func() error) func() error {
	return func() error {
		began, looked := time.Now(), t.spent.Look
		err := action()
		t.spent.Act += time.Since(began) - (t.spent.Look - looked)
		return err
	}
}

// illustrate gives the step's report what explains it: times, frames and the map, all without secrets.
func (t *turn) illustrate(ctx context.Context, took time.Duration, failure error) {
	r := &t.report
	if t.step.Verb != flow.Do { // whose steps and calls report their own
		r.Stages = t.spent
		r.Stages.Wait = max(0, took-t.spent.Look-t.spent.Act-t.spent.Settle)
	}
	// After a miss, the frame that was searched explains more than a later one.
	if r.After = t.verifier.Frame(); t.view != nil {
		r.After = t.view.frame
	} else if t.running != nil && r.After == t.running.stale.Value() {
		r.After = nil
	}
	mapped := t.view
	if r.Before != nil && (failure == nil || errors.Is(failure, errAbsent)) {
		mapped = t.aimedAt
	}
	r.Before, r.After = t.withoutSecrets(ctx, r.Before), t.withoutSecrets(ctx, r.After)
	if mapped != nil {
		r.Map = t.secrets.RedactMap(mapped.elements)
	}
	var sought []string
	for _, target := range t.step.Targets() {
		sought = append(sought, target.String())
	}
	r.Sought = t.secrets.Redact(strings.Join(sought, ", "))
}
