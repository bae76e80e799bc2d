package inspector

import (
	"context"
	"errors"
	"fmt"
	"image"
	"strings"

	"mobagent/flow"
	"mobagent/internal/live"
	"mobagent/screen"
)

// secretMask stands in a map for a text that gives away a secret. No step could find it.
const secretMask = "•••"

var errNoText = errors.New("there is no text to read there")

// A spot is what the pointer is on: an element of one of a view's maps, or with no Element a bare point.
type spot struct {
	View    int
	Sight   live.Sight
	Element int
	X, Y    int
}

// A mark is a spot, looked up.
type mark struct {
	*view
	// shown is the map that the user sees.
	shown   *screen.Map
	element screen.Element
	point   image.Point
}

func (in *Inspector) locate(s spot) (mark, error) {
	v, err := in.views.mapped(s.View)
	if err != nil {
		return mark{}, err
	}
	shown := *v.seen.Map
	shown.Elements = v.maps[s.Sight]
	m := mark{view: v, shown: &shown, point: image.Pt(s.X, s.Y)}
	switch {
	case !m.point.In(image.Rectangle{Max: shown.Size()}):
		return m, fmt.Errorf("the point %d,%d is off the %d×%d screen", s.X, s.Y, shown.Width, shown.Height)
	case s.Element < 0 || s.Element > len(shown.Elements):
		return m, fmt.Errorf("the %s map has no element %d", s.Sight, s.Element)
	case s.Element > 0:
		m.element = shown.Elements[s.Element-1]
	default:
		m.element.Bounds = image.Rectangle{Min: m.point, Max: m.point.Add(image.Pt(1, 1))}
	}
	return m, nil
}

// target returns the simplest name that the map on show gives the mark, if a run would find the same thing by it.
// A run goes by the fused map, whichever is on show.
func (m mark) target(purpose screen.Purpose) screen.Target {
	place := screen.Target{By: screen.ByPoint, At: m.shown.Percent(m.point.X, m.point.Y)}
	// Along a slider or a row of stars, where it is touched is the whole point.
	if m.element.ID == 0 || purpose == screen.ToAct && (m.element.Kind == screen.Slider || m.element.Kind == screen.Rating) {
		return place
	}
	shown, run := screen.Finder{Map: m.shown, Purpose: purpose}, screen.Finder{Map: m.seen.Map, Purpose: purpose}
	agreed := func(target screen.Target) bool {
		here, err := shown.One(target)
		there, errThere := run.One(target)
		return err == nil && errThere == nil && !strings.Contains(target.String(), secretMask) &&
			(there.Point().In(m.element.Bounds) || here.Point().In(there.Bounds))
	}
	lasting := m.element
	if lasting.Kind == screen.Select && lasting.Label != lasting.Text {
		lasting.Text = "" // it is whatever is chosen today
	}
	for named := range shown.TargetsFor(lasting) {
		if agreed(named) {
			return named
		}
	}
	if counted := shown.PlaceOf(m.element); counted.Nth > 0 && agreed(counted) {
		return counted
	}
	return place
}

// stepAt returns the step that does a verb to a mark.
func (in *Inspector) stepAt(ctx context.Context, m mark, verb flow.Verb) (flow.Step, error) {
	switch verb {
	case flow.Tap, flow.DoubleTap, flow.LongPress:
		return flow.Step{Verb: verb, Target: new(m.target(screen.ToAct))}, nil
	case flow.Type:
		return flow.Step{Verb: verb, Text: "…", Target: new(m.target(screen.ToType))}, nil
	case flow.Select:
		return flow.Step{Verb: verb, Text: "…", Target: new(m.target(screen.ToAct))}, nil
	case flow.Expect:
		return m.expectation()
	case flow.Read:
		place := screen.Target{By: screen.ByPoint, At: m.shown.Percent(m.point.X, m.point.Y)}
		under, err := screen.Finder{Map: m.seen.Map, Purpose: screen.ToRead}.One(place)
		if err != nil || under.Element.Text == "" {
			return flow.Step{}, errNoText
		}
		if step, found := in.session.Reading(ctx, m.seen, under.Element); found {
			return step, nil
		}
		return flow.Step{Verb: verb, Target: &place, Variable: "text"}, nil
	default:
		return flow.Step{}, fmt.Errorf("a click cannot %q", verb)
	}
}

// expectation refuses a point, which is always there and so would prove nothing.
func (m mark) expectation() (flow.Step, error) {
	target := m.target(screen.ToSee)
	if target.By == screen.ByPoint {
		return flow.Step{}, errors.New("nothing there has a name to expect; drag a box around it to expect it as a sprite")
	}
	// A toggle is on the screen either way: what is worth expecting is its state.
	if m.element.Kind.Toggles() && target.Nth == 0 {
		stated := target
		if stated.States = []screen.State{screen.IsUnchecked}; m.element.Flags.Has(screen.Checked) {
			stated.States[0] = screen.IsChecked
		}
		if _, err := (screen.Finder{Map: m.seen.Map, Purpose: screen.ToSee}).One(stated); err == nil {
			target = stated
		}
	}
	return flow.Step{Verb: flow.Expect, Target: &target}, nil
}

type describeRequest struct {
	spot
	// Read asks for that step too, which has to wait for a look in progress.
	Read bool
}

type description struct {
	Target string `json:"target"`
	// Placed says that the target holds only while the layout does.
	Placed   bool                 `json:"placed"`
	Steps    map[flow.Verb]string `json:"steps"`
	Variable string               `json:"variable,omitempty"`
}

func (in *Inspector) describe(ctx context.Context, request describeRequest) (description, error) {
	m, err := in.locate(request.spot)
	if err != nil {
		return description{}, err
	}
	best := m.seen.Choice(m.target(screen.ToAct), m.element)
	about := description{Target: best.Target.String(), Placed: best.Positional(), Steps: map[flow.Verb]string{}}
	for _, verb := range []flow.Verb{flow.Tap, flow.DoubleTap, flow.LongPress} {
		about.Steps[verb] = flow.Step{Verb: verb, Target: &best.Target}.String()
	}
	verbs := []flow.Verb{flow.Type, flow.Expect}
	if m.element.Kind == screen.Select {
		verbs = append(verbs, flow.Select)
	}
	if request.Read {
		verbs = append(verbs, flow.Read)
	}
	for _, verb := range verbs {
		if step, err := in.stepAt(ctx, m, verb); err == nil {
			about.Steps[verb], about.Variable = step.String(), step.Variable
		}
	}
	return about, nil
}
