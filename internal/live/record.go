package live

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"mobagent/agent"
	"mobagent/agent/recording"
	"mobagent/flow"
	"mobagent/screen"
)

// record adds a step that has passed. The first brings up the app that it began in.
func (s *Session) record(step flow.Step, before *Screen) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.steps) == 0 && before != nil {
		s.steps = s.live.Opening(before.view, step)
	}
	if s.steps = append(s.steps, step); step.Verb == flow.Whenever {
		s.whenevers = append(s.whenevers, step)
	}
}

// Record adds steps to the session's flow that were done by other means.
func (s *Session) Record(steps ...flow.Step) {
	for _, step := range steps {
		s.record(step, nil)
	}
}

// Inherit takes over the flow of a session whose device was lost.
func (s *Session) Inherit(ctx context.Context, earlier *Session) error {
	earlier.mu.Lock()
	steps, sprites := slices.Clone(earlier.steps), maps.Clone(earlier.sprites)
	earlier.mu.Unlock()
	s.Record(steps...)
	return s.inTurn(ctx, func() error { return s.keep(sprites) })
}

// watchers returns the `whenever` blocks so far, which stay in force as they would in the flow.
func (s *Session) watchers() []flow.Step {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.whenevers)
}

// Empty reports whether the session's flow has no step yet.
func (s *Session) Empty() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.steps) == 0
}

// Flow returns the steps so far as the text of a flow. It gives the variables that they use their values, but for secrets.
func (s *Session) Flow() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	used := map[string]bool{}
	for step := range flow.Walk(s.steps) {
		for _, name := range step.Variables() {
			used[name] = true
		}
	}
	var settings []flow.Step
	for _, name := range slices.Sorted(maps.Keys(used)) {
		if value, given := s.options.Agent.Variables[name]; given {
			settings = append(settings, flow.Step{Verb: flow.Set, Optional: true, Variable: name, Value: &flow.Expr{Text: flow.Literal(value)}})
		}
	}
	return s.withoutSecrets(s.flowOf(append(settings, s.steps...)).String())
}

// withoutSecrets writes a secret that was spelled out by its name.
func (s *Session) withoutSecrets(text string) string {
	for name, value := range s.options.Agent.Secrets {
		text = strings.ReplaceAll(text, screen.Quote(value), `"${`+name+`}"`)
	}
	return agent.Redact(text, s.options.Agent.Secrets)
}

// Forget empties the session's flow.
func (s *Session) Forget() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.steps, s.whenevers = nil, nil
}

// Save writes the text of a flow, such as Flow's or an edit of it, and beside it those of the session's sprites that it
// uses. Without replace, an existing file is an error that wraps fs.ErrExist. A failure leaves the old file whole.
func (s *Session) Save(path, text string, replace bool) error {
	steps, err := s.Parse(text)
	if err != nil {
		return fmt.Errorf("not saved: %w", err)
	}
	if len(steps.Steps) == 0 {
		return errors.New("there are no steps to save yet")
	}
	s.mu.Lock()
	sprites := maps.Clone(s.sprites)
	s.mu.Unlock()
	return recording.SaveText(path, s.withoutSecrets(text), steps.Steps, sprites, replace)
}
