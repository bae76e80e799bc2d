package inspector

import (
	"errors"
	"fmt"
	"image"

	"mobagent/flow"
	"mobagent/internal/live"
	"mobagent/screen"
	"mobagent/verifier"
)

var (
	errOutdated = fmt.Errorf("%w: that picture is too old", live.ErrChanged)
	errTooSoon  = errors.New("the screen changed just as you clicked, so nothing was touched")
)

// A glance names the views that the user acted on.
type glance struct {
	View int
	// Earlier was on show a moment before. Nobody reacts at once, so the step must be right for that one too.
	Earlier int
}

// performOn does a step only if the screen is still the one on which its elements were chosen.
func (in *Inspector) performOn(g glance, step flow.Step, record bool, elements ...screen.Element) (verdict, error) {
	// These touch nothing, and what they seek may well be what changes.
	if step.Verb == flow.Expect || step.Verb == flow.Read {
		return in.perform(step, record)
	}
	v, err := in.views.mapped(g.View)
	if err != nil {
		return verdict{}, err
	}
	earlier := in.views.find(g.Earlier)
	if earlier == nil {
		return verdict{}, errOutdated
	}
	var choices []live.Choice
	for _, element := range elements {
		if screen.Area(element.Bounds) == 1 {
			element.Bounds = fingertip(element.Bounds, v.seen.Map.Size())
		}
		choice := v.seen.Choice(*step.Target, element)
		choice.Ticking = v.ticking
		if earlier != v && !earlier.meantTheSame(v, choice) {
			return verdict{}, errTooSoon
		}
		choices = append(choices, choice)
	}
	return in.perform(step, record, choices...)
}

// meantTheSame reports whether a choice on a later view would have been the same choice on this one.
func (v *view) meantTheSame(later *view, choice live.Choice) bool {
	place := choice.Element.Bounds
	if (v.seen == nil || choice.Positional()) && !verifier.Unmoved(v.picture.frame, later.picture.frame, place) {
		return false
	}
	return v.seen == nil || live.Objection(choice.Steady(v.vision), choice.Steady(later.vision), place) == ""
}

// fingertip is the part of the screen around a point whose look says what a tap there means.
func fingertip(dot image.Rectangle, size image.Point) image.Rectangle {
	const across = 12 // fingertips, on a phone's shorter side
	return dot.Inset(-min(size.X, size.Y) / across / 2).Intersect(image.Rectangle{Max: size})
}
