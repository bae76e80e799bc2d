package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	"mobagent/agent/internal/recorder"
	"mobagent/executor"
	"mobagent/flow"
	"mobagent/perception/annotate"
	"mobagent/planner"
	"mobagent/screen"
)

// ErrNoModel is returned for a goal when Options.Goals has no model.
var ErrNoModel = errors.New("a goal in plain words needs a language model")

// A ModelCalled comes after each request to a model.
type ModelCalled struct{ planner.Call }

// A GoalEnded comes after a goal or a `do`, met or not.
type GoalEnded struct {
	Goal, Answer string
	Ending       planner.Ending
}

func (ModelCalled) event() {}
func (GoalEnded) event()   {}

// Pursue has the model reach a goal, in which ${name} stands for a variable. The error of a goal that was not met
// wraps a *planner.Stop, and comes with the result so far. The result is nil only if nothing could be tried.
func (a *Agent) Pursue(ctx context.Context, goal string) (*Result, error) {
	return a.conductGoal(goal, func(r *run) error {
		_, err := r.reach(ctx, goal)
		return err
	})
}

// reach pursues the goal that the whole run is for.
func (r *run) reach(ctx context.Context, goal string) (recorder.Trip, error) {
	trip, err := r.pursue(ctx, goal, r.values, 0)
	if r.result.Ending = endingOf(err); r.result.Ending != planner.Done && r.result.Ending != planner.Fault && ctx.Err() == nil {
		err = errors.Join(r.obstacle(ctx, r.view), err)
	}
	return trip, err
}

func endingOf(err error) planner.Ending {
	if stop, is := errors.AsType[*planner.Stop](err); is {
		return stop.Ending
	} else if err != nil {
		return planner.Fault
	}
	return planner.Done
}

func (a *Agent) conductGoal(goal string, work func(*run) error) (*Result, error) {
	if _, err := a.goalText(goal, a.startingValues()); err != nil {
		return nil, err
	}
	a.sight.flow = flow.Inside(a.options.GoalFolder)
	return a.conduct(a.secrets.Redact(goal), work)
}

// goalText fills a goal's variables, but leaves its secrets as names.
func (a *Agent) goalText(goal string, values map[string]string) (string, error) {
	if err := a.checkDo(); err != nil {
		return "", err
	} else if strings.TrimSpace(goal) == "" {
		return "", errors.New("the goal is empty")
	}
	named := maps.Clone(values)
	for name, value := range a.options.Secrets {
		named[name] = "${" + name + "}"
		goal = recorder.ByName(goal, name, value)
	}
	filled, err := flow.Step{Verb: flow.Do, Text: goal}.Fill(named)
	return filled.Text, err
}

func (a *Agent) newSession(goal string, values map[string]string) (*planner.Session, error) {
	if err := a.checkDo(); err != nil {
		return nil, err
	}
	for name, value := range a.options.Goals.Memory.Values {
		if _, given := values[name]; !given {
			values[name] = value
		}
	}
	text, err := a.goalText(goal, values)
	if err != nil {
		return nil, err
	}
	_, isPage := a.device.(executor.Page)
	task := planner.Task{
		Goal: text, Values: values, Redact: a.secrets.Redact,
		Secrets: slices.Collect(maps.Keys(a.options.Secrets)), Given: slices.Collect(maps.Values(a.options.Variables)),
		Device: planner.Device{Phone: a.isPhone() || a.device == nil, Browser: isPage, DOM: a.sight.dom != nil && !a.options.VisionOnly},
		Observe: func(call planner.Call) {
			if a.running != nil {
				a.running.result.ModelCalls = a.running.result.Usage.Calls
			}
			a.options.Observe(ModelCalled{call})
		},
	}
	if a.running != nil {
		task.Used = &a.running.result.Usage
	}
	return planner.NewSession(*a.options.Goals, task), nil
}

func (a *Agent) scene(ctx context.Context, frame *screen.Frame, seen *screen.Map) planner.Scene {
	return planner.Scene{Map: seen, Shown: a.secrets.RedactMap(seen), Picture: func(numbered bool) image.Image {
		safe := a.withoutSecrets(ctx, frame)
		if safe == nil {
			return nil
		} else if !numbered {
			return safe.Pixels
		}
		picture, err := annotate.Draw(safe, slices.DeleteFunc(slices.Clone(seen.Elements), func(e screen.Element) bool { return e.Behind || e.Key }))
		if err != nil {
			return safe.Pixels
		}
		return picture
	}}
}

// pursue has the model reach one goal within the run in progress, in at most maxSteps, or zero for the usual limit.
func (a *Agent) pursue(ctx context.Context, goal string, values map[string]string, maxSteps int) (recorder.Trip, error) {
	session, err := a.newSession(goal, values)
	if err != nil {
		return recorder.Trip{}, err
	}
	limits := a.options.Goals
	p := &pursuit{run: a.running, session: session, values: values, maxSteps: cmp.Or(maxSteps, limits.MaxSteps), trip: recorder.Trip{Goal: session.Redact(goal)}}
	overtime := planner.Stopf(planner.TimeLimit, "the time limit of %v is reached (--max-time)", limits.MaxTime)
	timed, cancel := context.WithTimeoutCause(ctx, limits.MaxTime, overtime)
	defer cancel()
	if err = p.loop(timed); err != nil && timed.Err() != nil {
		err = context.Cause(timed)
	}
	if stop, is := errors.AsType[*planner.Stop](err); is {
		stop.Reason = session.Redact(stop.Reason)
	} else if err == nil {
		p.learn()
	}
	p.result.Answer = cmp.Or(p.trip.Answer, p.result.Answer)
	a.options.Observe(GoalEnded{Goal: p.trip.Goal, Answer: p.trip.Answer, Ending: endingOf(err)})
	if unsaved := limits.Memory.Save(); unsaved != nil {
		err = errors.Join(err, fmt.Errorf("the memory was not saved: %w", unsaved))
	}
	return p.trip, err
}
