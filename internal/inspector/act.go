package inspector

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"mobagent/flow"
	"mobagent/screen"
)

// An order is what every request for a step has.
type order struct {
	Verb flow.Verb
	// Record adds the step to the flow if it passes.
	Record bool
}

type touchRequest struct {
	order
	spot
	Earlier int
	// Text is what to type or select, or the variable to read into.
	Text  string
	Enter bool
}

// touch does a verb to what was clicked.
func (in *Inspector) touch(ctx context.Context, request touchRequest) (verdict, error) {
	m, err := in.locate(request.spot)
	if err != nil {
		return verdict{}, err
	}
	step, err := in.stepAt(ctx, m, request.Verb)
	switch step.Verb {
	case flow.Type, flow.Select:
		step.Text, step.Enter = request.Text, request.Enter
	case flow.Read:
		step.Variable = strings.TrimSpace(request.Text)
		err = flow.CheckName(step.Variable)
	default:
	}
	if err != nil {
		return verdict{}, err
	}
	return in.performOn(glance{request.View, request.Earlier}, step, request.Record, m.element)
}

type strokeRequest struct {
	order
	glance
	// Path is where the finger goes down and where it lifts: x, y, x, y.
	Path [4]int
}

// stroke swipes or drags along a path.
func (in *Inspector) stroke(_ context.Context, request strokeRequest) (verdict, error) {
	if request.Verb != flow.Swipe && request.Verb != flow.Drag {
		return verdict{}, fmt.Errorf("a stroke cannot %q", request.Verb)
	}
	from, err := in.locate(spot{View: request.View, X: request.Path[0], Y: request.Path[1]})
	to, errTo := in.locate(spot{View: request.View, X: request.Path[2], Y: request.Path[3]})
	if err != nil || errTo != nil {
		return verdict{}, cmp.Or(err, errTo)
	}
	step := flow.Step{Verb: request.Verb, Target: new(from.target(screen.ToAct)), To: new(to.target(screen.ToAct))}
	return in.performOn(request.glance, step, request.Record, from.element, to.element)
}

type startRequest struct {
	order
	Text  string
	Fresh bool
}

// start launches an app or opens an address.
func (in *Inspector) start(_ context.Context, request startRequest) (verdict, error) {
	text := strings.TrimSpace(request.Text)
	if request.Verb != flow.Launch && request.Verb != flow.Open || text == "" {
		return verdict{}, errors.New("name an app to launch, or an address to open")
	}
	return in.performPlain(flow.Step{Verb: request.Verb, Text: text, Fresh: request.Fresh}, request.Record)
}

type stepRequest struct {
	Step   string
	Record bool
}

// step does a step as it is written.
func (in *Inspector) step(_ context.Context, request stepRequest) (verdict, error) {
	step, err := flow.ParseStep(request.Step)
	if err != nil {
		return verdict{}, err
	}
	return in.performPlain(step, request.Record)
}
