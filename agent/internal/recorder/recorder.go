// Package recorder turns the moves by which a model met a goal into steps that need no model.
package recorder

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"mobagent/agent/internal/secret"
	"mobagent/agent/recording"
	"mobagent/flow"
	"mobagent/screen"
)

// AnswerVariable is where a recorded flow reads what its goal asked to know.
const AnswerVariable = "answer"

// A Trip is the way by which a goal was met. Its moves are not redacted.
type Trip struct {
	Goal, Answer string
	// Evidence is what showed the goal met, in Map. It is nil where the screen has nothing that can be named.
	Evidence *screen.Target
	Map      *screen.Map
	Moves    []Move
}

// A Move is a step that a model chose, and what came of it.
type Move struct {
	// Step has its variables unfilled.
	Step   flow.Step
	Passed bool
	// Verdict is "changed" or "unchanged" for a step that acted.
	Verdict string
	// Frame and Map are the screen that the step was taken on.
	Frame *screen.Frame
	Map   *screen.Map
	// Element and To are what its targets matched there.
	Element, To screen.Element
	// Undone marks a step into a dead end, and the step back out of it.
	Undone bool
}

// Options are what a Recorder must know of the run.
type Options struct {
	// Goal is as the user wrote it.
	Goal string
	// Given holds the values that are written as variables, Secret those that must be, and Remembered those from memory.
	Given, Secret, Remembered map[string]string
	// Values are all the variables of the run.
	Values map[string]string
	// Timeout is how long a step waits by default.
	Timeout time.Duration
	// Launches says that a flow is to begin by launching its app.
	Launches bool
	// Strict has each step check that it is on its screen, and not only those that find no target there.
	Strict bool
	// Sprites gets the pictures that the steps name.
	Sprites recording.Sprites

	Keeper *secret.Keeper
	// PaintOut returns a frame without its secrets, or nil.
	PaintOut func(context.Context, *screen.Frame) *screen.Frame
	// Notify tells the user what was left out.
	Notify func(string)
}

// A Recorder writes one flow.
type Recorder struct {
	Options
	// named holds the values that are written as variables, and taken the names that were made up for the flow.
	named  []variable
	taken  []string
	doubts []string
}

// New returns a Recorder that has written nothing yet.
func New(options Options) *Recorder {
	w := &Recorder{Options: options}
	for _, name := range slices.Sorted(maps.Keys(w.Given)) {
		if _, hidden := w.Secret[name]; !hidden && w.Given[name] != "" && !w.Keeper.In(w.Given[name]) {
			w.named = append(w.named, variable{name: name, value: w.Given[name], given: true})
		}
	}
	return w
}

func (w *Recorder) doubt(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(w.doubts, text) {
		w.doubts = append(w.doubts, text)
	}
}

// Record writes a whole flow.
func (w *Recorder) Record(ctx context.Context, ended Trip) *recording.Recording {
	start := ended.Map
	if len(ended.Moves) > 0 {
		start = ended.Moves[0].Map
	}
	moves := w.withReadings(ended.Moves)
	MarkDeadEnds(moves)
	for _, move := range moves {
		if move.Undone {
			w.Notify("not recorded, as a dead end: " + move.Step.String())
		}
	}
	steps := w.StepsOf(ctx, moves, ended.Map, true)
	if answer, found := w.Reading(ended.Answer, nil, ended.Map, AnswerVariable); found {
		steps = append(steps, answer)
	}
	steps = w.withOutcome(steps, moves, start, ended)
	steps = slices.Concat(w.settings(steps), w.Opening(start, steps), steps)
	return &recording.Recording{Goal: ended.Goal, Steps: steps, Sprites: w.Sprites, Doubts: w.doubts}
}

// Opening brings up the app that the goal began in.
func (w *Recorder) Opening(start *screen.Map, steps []flow.Step) []flow.Step {
	if !w.Launches || start.App == "" || homeScreen.MatchString(start.App) || len(steps) > 0 && (steps[0].Verb == flow.Launch || steps[0].Verb == flow.Open) {
		return nil
	}
	return []flow.Step{{Verb: flow.Launch, Text: flow.Literal(start.App)}}
}

// StepsOf writes the moves that mattered. A whole flow also gets checks, and variables for what it types.
func (w *Recorder) StepsOf(ctx context.Context, moves []Move, end *screen.Map, whole bool) (steps []flow.Step) {
	moves = slices.Clone(moves)
	for i := range moves {
		if move := &moves[i]; move.Passed {
			move.Step.Target, move.Step.To = w.Lasting(ctx, *move, move.Step.Target, &move.Element), w.Lasting(ctx, *move, move.Step.To, &move.To)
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
			if read, found := w.Reading(move.Element.Text, &move.Element, move.Map, step.Variable); found {
				step.Target = read.Target
			}
		}
		if move.scrolledTo != "" {
			steps = append(steps, w.withVariables(flow.Step{Verb: flow.Scroll, Direction: move.scrolledTo, Target: move.scrolledOn, Until: step.Target}))
		}
		if whole && (w.Strict || blind(step)) && move.scrolledTo == "" {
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
