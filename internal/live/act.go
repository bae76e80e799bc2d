package live

import (
	"context"
	"errors"
	"slices"
	"time"

	"mobagent/agent"
	"mobagent/flow"
	"mobagent/screen"
	"mobagent/verifier"
)

// Name is what errors call the steps that a session is given as text.
const Name = "step"

// An Outcome is what came of some steps.
type Outcome struct {
	// Steps ends with the first that failed.
	Steps     []agent.StepResult
	Variables map[string]string
	// After is the screen that the steps left, and Changes how it differs from the one before them.
	// It is nil if they were cancelled, or the device is gone.
	After   *Screen
	Changes []verifier.Change
	before  *Screen
}

// Parse reads steps as a flow has them, whose paths start at the session's folder.
func (s *Session) Parse(text string) (*flow.Flow, error) {
	steps, err := flow.Parse(Name, []byte(text))
	if err != nil {
		return nil, errors.New(agent.Redact(err.Error(), s.options.Agent.Secrets))
	}
	steps.Dir = s.options.Dir
	return steps, nil
}

// Act runs one or more lines of steps until one fails, and adds those that passed to the session's flow.
// The error of a failed step comes with an outcome. Without one, nothing has run.
func (s *Session) Act(ctx context.Context, text string) (*Outcome, error) {
	steps, err := s.Parse(text)
	if err != nil {
		return nil, err
	}
	return s.Do(ctx, steps.Steps)
}

// Do is Act for parsed steps.
func (s *Session) Do(ctx context.Context, steps []flow.Step) (*Outcome, error) {
	return s.conduct(ctx, steps, func(outcome *Outcome) error {
		for _, step := range steps {
			if err := s.run(ctx, outcome, append(s.watchers(), step), nil); err != nil {
				return err
			}
			s.record(step, outcome.before)
		}
		return nil
	})
}

// DoChosen is Do for one step whose targets come from choices. If the screen is no longer the one that they were made on,
// it touches nothing, and the error wraps ErrChanged.
func (s *Session) DoChosen(ctx context.Context, step flow.Step, choices ...Choice) (*Outcome, error) {
	return s.conduct(ctx, []flow.Step{step}, func(outcome *Outcome) error {
		guard := &guard{session: s, choices: choices}
		if s.options.Followed && len(choices) > 0 && (step.Target != nil && slices.Contains(aimed, step.Verb) || step.To != nil) {
			if err := s.live.Resume(ctx, choices[0].on.view); err != nil {
				return err
			}
		} else if !slices.Contains(aimed, step.Verb) {
			now, err := s.look(ctx, false)
			if err == nil {
				err = guard.vet(ctx, now.view, nil)
			}
			if err != nil {
				return err
			}
		}
		hurried := step
		if step.Timeout == nil {
			hurried.Timeout = new(time.Duration(0)) // it was there a moment ago, or it has gone
		}
		err := s.run(ctx, outcome, []flow.Step{hurried}, func(now agent.View, found []screen.Match) error { return guard.vet(ctx, now, found) })
		if len(outcome.Steps) > 0 {
			outcome.Steps[len(outcome.Steps)-1].Step = s.live.Redact(step.String())
		}
		if err != nil {
			return guard.explain(err, outcome)
		}
		s.record(step, outcome.before)
		return nil
	})
}

// Play runs a flow's text without adding to the session's own.
func (s *Session) Play(ctx context.Context, text string) (*Outcome, error) {
	steps, err := s.Parse(text)
	if err != nil {
		return nil, err
	}
	return s.conduct(ctx, steps.Steps, func(outcome *Outcome) error { return s.run(ctx, outcome, steps.Steps, nil) })
}

// conduct checks steps, has them run, and looks at what they left.
func (s *Session) conduct(ctx context.Context, steps []flow.Step, work func(*Outcome) error) (outcome *Outcome, err error) {
	err = s.inTurn(ctx, func() error {
		if len(steps) == 0 {
			return errors.New(`there is no step; one looks like: tap "Sign in"`)
		}
		if err := s.live.Check(s.flowOf(steps)); err != nil {
			return err
		}
		if s.options.Followed {
			if s.latest != nil && s.Empty() { // the first step's opening needs the app
				s.latest = screenOf(s.live.WithApp(ctx, s.latest.view))
			}
			outcome = &Outcome{before: s.latest}
			return work(outcome)
		}
		if s.latest == nil {
			// A screen that cannot be seen, such as a locked one, may be just what the steps are to change.
			_, _ = s.look(ctx, false)
		}
		outcome = &Outcome{before: s.latest}
		failure := work(outcome)
		s.latest = nil
		// The steps have had their effect, whether or not it can be seen.
		if outcome.After, _ = s.look(ctx, failure == nil); outcome.After != nil && outcome.before != nil {
			outcome.Changes = verifier.CompareMaps(outcome.before.Map, outcome.After.Map)
		}
		return failure
	})
	return outcome, err
}

func (s *Session) run(ctx context.Context, outcome *Outcome, steps []flow.Step, vet agent.Vet) error {
	result, err := s.live.Run(ctx, s.flowOf(steps), vet)
	if result != nil {
		outcome.Steps, outcome.Variables = append(outcome.Steps, result.Steps...), result.Variables
	}
	return err
}

func (s *Session) flowOf(steps []flow.Step) *flow.Flow {
	return &flow.Flow{Name: Name, Dir: s.options.Dir, Steps: steps}
}
