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

// A GoalEnded comes after a goal or a `do`, met or not. Its moves are not redacted.
type GoalEnded struct {
	Goal, Answer string
	Ending       planner.Ending
	// Evidence is what showed the goal met, in Map. It is nil where the screen has nothing that can be named.
	Evidence *screen.Target
	Map      *screen.Map
	Moves    []Move
}

// A Move is a step that a model chose, and what came of it.
type Move struct {
	// Step has its variables unfilled.
	Step   flow.Step
	Result StepResult
	// Frame and Map are the screen that the step was taken on.
	Frame *screen.Frame
	Map   *screen.Map
	// Element and To are what its targets matched there.
	Element, To screen.Element
	// Undone marks a step into a dead end, and the step back out of it.
	Undone bool
}

func (ModelCalled) event() {}
func (GoalEnded) event()   {}

// Pursue has the model reach a goal, in which ${name} stands for a variable. The error of a goal that was not met
// wraps a *planner.Stop, and comes with the result so far. The result is nil only if nothing could be tried.
func (a *Agent) Pursue(ctx context.Context, goal string) (*Result, error) {
	return a.conductGoal(goal, func(r *run) error {
		ended, err := a.pursue(ctx, goal, r.values, 0)
		r.result.Ending = ended.Ending
		return err
	})
}

func (a *Agent) conductGoal(goal string, work func(*run) error) (*Result, error) {
	if _, err := a.goalText(goal, a.startingValues()); err != nil {
		return nil, err
	}
	a.sight.flow = &flow.Flow{}
	return a.conduct(a.secrets.redact(goal), work)
}

// goalText fills a goal's variables, but leaves its secrets as names.
func (a *Agent) goalText(goal string, values map[string]string) (string, error) {
	if err := a.checkDo(); err != nil {
		return "", err
	} else if strings.TrimSpace(goal) == "" {
		return "", errors.New("the goal is empty")
	}
	named := maps.Clone(values)
	for name, secret := range a.options.Secrets {
		named[name] = "${" + name + "}"
		goal = variable{name: name, value: secret}.within(goal)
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
	_, isPhone := a.device.(executor.Launcher)
	_, isPage := a.device.(executor.Page)
	task := planner.Task{
		Goal: text, Values: values, Redact: a.secrets.redact,
		Secrets: slices.Collect(maps.Keys(a.options.Secrets)), Given: slices.Collect(maps.Values(a.options.Variables)),
		Device: planner.Device{Phone: isPhone || a.device == nil, Browser: isPage, DOM: a.sight.dom != nil && !a.options.VisionOnly},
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
	return planner.Scene{Map: seen, Shown: a.secrets.redactMap(seen), Picture: func(numbered bool) image.Image {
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
func (a *Agent) pursue(ctx context.Context, goal string, values map[string]string, maxSteps int) (GoalEnded, error) {
	session, err := a.newSession(goal, values)
	if err != nil {
		return GoalEnded{Ending: planner.Fault}, err
	}
	limits := a.options.Goals
	p := &pursuit{run: a.running, session: session, values: values, maxSteps: cmp.Or(maxSteps, limits.MaxSteps), ended: GoalEnded{Goal: session.Redact(goal)}}
	overtime := planner.Stopf(planner.TimeLimit, "the time limit of %v is reached (--max-time)", limits.MaxTime)
	timed, cancel := context.WithTimeoutCause(ctx, limits.MaxTime, overtime)
	defer cancel()
	if err = p.loop(timed); err != nil && timed.Err() != nil {
		err = context.Cause(timed)
	}
	p.ended.Ending = planner.Done
	if stop, is := errors.AsType[*planner.Stop](err); is {
		p.ended.Ending, stop.Reason = stop.Ending, session.Redact(stop.Reason)
	} else if err != nil {
		p.ended.Ending = planner.Fault
	} else {
		p.learn()
	}
	p.result.Answer = cmp.Or(p.ended.Answer, p.result.Answer)
	a.options.Observe(p.ended)
	if unsaved := limits.Memory.Save(); unsaved != nil {
		err = errors.Join(err, fmt.Errorf("the memory was not saved: %w", unsaved))
	}
	return p.ended, err
}
