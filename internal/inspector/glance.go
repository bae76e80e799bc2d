package inspector

import (
	"context"
	"fmt"
	"image"

	"mobagent/flow"
	"mobagent/internal/live"
	"mobagent/screen"
)

var errOutdated = fmt.Errorf("%w: that picture is too old", live.ErrChanged)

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
		return in.performPlain(step, record)
	}
	v, err := in.views.mapped(g.View)
	if err != nil {
		return verdict{}, err
	}
	earlier := in.views.find(g.Earlier)
	if earlier == nil {
		return verdict{}, errOutdated
	}
	return in.perform(step, record, func(ctx context.Context) (*live.Outcome, error) {
		screens := []*live.Screen{v.seen}
		if earlier.picture != v.picture {
			then := earlier.seen
			if then == nil { // it was shown while a step ran
				if then, err = in.session.See(ctx, earlier.picture.frame, nil, live.Fused); err != nil {
					return nil, err
				}
			}
			screens = append(screens, then)
		}
		var choices []live.Choice
		for _, seen := range screens {
			for _, element := range elements {
				if screen.Area(element.Bounds) == 1 {
					element.Bounds = fingertip(element.Bounds, seen.Map.Size())
				}
				choice := seen.Choice(*step.Target, element)
				choice.Ticking = v.ticking
				choices = append(choices, choice)
			}
		}
		return in.session.DoChosen(ctx, step, choices...)
	})
}

// fingertip is the part of the screen around a point whose look says what a tap there means.
func fingertip(dot image.Rectangle, size image.Point) image.Rectangle {
	const across = 12 // fingertips, on a phone's shorter side
	return dot.Inset(-min(size.X, size.Y) / across / 2).Intersect(image.Rectangle{Max: size})
}
