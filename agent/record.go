package agent

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"mobagent/agent/recording"
	"mobagent/executor"
	"mobagent/flow"
	"mobagent/screen"
)

// answerVariable is where a recorded flow reads what its goal asked to know.
const answerVariable = "answer"

// Record is Pursue, and returns the steps that mattered as a flow that needs no model. That is nil unless the goal was met.
func (a *Agent) Record(ctx context.Context, goal string) (result *Result, recorded *recording.Recording, err error) {
	result, err = a.conductGoal(goal, func(r *run) error {
		ended, err := a.pursue(ctx, goal, r.values, 0)
		if r.result.Ending = ended.Ending; err == nil {
			recorded = a.newRecorder(goal, a.options.Variables).record(ctx, ended)
		}
		return err
	})
	return result, recorded, err
}

// A recorder turns a model's moves into steps.
type recorder struct {
	*Agent
	goal string
	// named holds the values that are written as variables, and taken the names that were made up for the flow.
	named   []variable
	taken   []string
	sprites recording.Sprites
	doubts  []string
	// strict has each step check that it is on its screen, and not only those that find no target there.
	strict bool
}

func (a *Agent) newRecorder(goal string, values map[string]string) *recorder {
	w := &recorder{Agent: a, goal: goal, sprites: recording.Sprites{}}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if _, secret := a.options.Secrets[name]; !secret && values[name] != "" && !a.secrets.within(values[name]) {
			w.named = append(w.named, variable{name: name, value: values[name], given: true})
		}
	}
	return w
}

func (w *recorder) doubt(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(w.doubts, text) {
		w.doubts = append(w.doubts, text)
	}
}

func (w *recorder) record(ctx context.Context, ended GoalEnded) *recording.Recording {
	start := ended.Map
	if len(ended.Moves) > 0 {
		start = ended.Moves[0].Map
	}
	moves := w.withReadings(ended.Moves)
	markDeadEnds(moves)
	for _, move := range moves {
		if move.Undone {
			w.notify("not recorded, as a dead end: " + move.Result.Step)
		}
	}
	steps := w.stepsOf(ctx, moves, ended.Map, true)
	if answer, found := w.reading(ended.Answer, nil, ended.Map, answerVariable); found {
		steps = append(steps, answer)
	}
	steps = w.withOutcome(steps, moves, start, ended)
	steps = slices.Concat(w.settings(steps), w.opening(start, steps), steps)
	return &recording.Recording{Goal: ended.Goal, Steps: steps, Sprites: w.sprites, Doubts: w.doubts}
}

// opening brings up the app that the goal began in. A cache has it in its key instead.
func (w *recorder) opening(start *screen.Map, steps []flow.Step) []flow.Step {
	_, isPhone := w.device.(executor.Launcher)
	if !isPhone || w.strict || start.App == "" || homeScreen.MatchString(start.App) || len(steps) > 0 && (steps[0].Verb == flow.Launch || steps[0].Verb == flow.Open) {
		return nil
	}
	return []flow.Step{{Verb: flow.Launch, Text: flow.Literal(start.App)}}
}

// stepsOf writes the moves that mattered. A whole flow also gets checks, and variables for what it types.
func (w *recorder) stepsOf(ctx context.Context, moves []Move, end *screen.Map, whole bool) (steps []flow.Step) {
	moves = slices.Clone(moves)
	for i := range moves {
		if move := &moves[i]; move.Result.Status == Passed {
			move.Step.Target, move.Step.To = w.lasting(ctx, *move, move.Step.Target, &move.Element), w.lasting(ctx, *move, move.Step.To, &move.To)
		}
	}
	kept := w.thatMattered(moves, end)
	for i, move := range kept {
		step := move.Step
		step.Pos = flow.Pos{Line: move.number}
		for _, target := range step.Targets() {
			if positional(target) {
				w.doubt("Nothing tells %s from the rest but its place, so that step needs the same layout.", target)
			}
		}
		if step.Verb == flow.Read && step.Subject == "" && move.Element.Text != "" {
			// The model named the value by itself, and next time it will be another.
			if read, found := w.reading(move.Element.Text, &move.Element, move.Map, step.Variable); found {
				step.Target = read.Target
			}
		}
		if move.scrolledTo != "" {
			steps = append(steps, w.withVariables(flow.Step{Verb: flow.Scroll, Direction: move.scrolledTo, Target: move.scrolledOn, Until: step.Target}))
		}
		if whole && (w.strict || blind(step)) && move.scrolledTo == "" {
			steps = append(steps, w.guard(kept, i, step)...)
		}
		if step = w.withVariables(step); whole && step.Verb == flow.Type {
			step.Text = w.typed(step, move.Move)
		}
		if whole || i < len(kept)-1 || says(move.Element, dismissive) {
			steps = append(steps, w.forgiving(step, move)...)
		} else {
			steps = append(steps, step) // it stands in for the user's own step, and must do as that did
		}
	}
	return steps
}
