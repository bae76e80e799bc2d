package live

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"time"

	"mobagent/agent"
	"mobagent/flow"
	"mobagent/screen"
)

// ErrChanged says that a step was not run, because what was chosen may no longer mean what it did.
var ErrChanged = errors.New("the screen has changed since it was looked at, so nothing was touched")

// aimed holds the verbs whose targets the agent has vetted just before it touches them.
var aimed = []flow.Verb{flow.Tap, flow.DoubleTap, flow.LongPress, flow.RightClick, flow.Hover, flow.Type, flow.Drag}

// pictureShare is how many pictures fit on the screen at most, for one to be what the screen is about. A toast is smaller.
const pictureShare = 10

// A guard keeps a step from touching anything but what was chosen.
type guard struct {
	session *Session
	choices []Choice
	// passed is set once the first touch is allowed. What changes after that is the step's own doing.
	passed bool
}

// vet goes by the pixels alone: they are newer than any tree, and cost nothing where they are the same.
func (g *guard) vet(ctx context.Context, now agent.View, _ []screen.Match) error {
	for _, choice := range g.choices {
		if g.passed || choice.on.view.Identical(now) {
			continue
		}
		if why, err := g.compare(ctx, choice, now); err != nil {
			return err
		} else if why != "" {
			return fmt.Errorf("%w: %s", ErrChanged, why)
		}
	}
	g.passed = true
	return nil
}

func (g *guard) compare(ctx context.Context, choice Choice, now agent.View) (string, error) {
	eyes, place := g.session.live, choice.Element.Bounds
	then, err := g.session.fromPixels(ctx, choice.on)
	if err != nil {
		return "", err
	}
	fresh, err := eyes.FromPixels(ctx, now)
	if err != nil {
		return "", err
	}
	if why := objection(choice.steady(then), choice.steady(fresh), place, time.Since(choice.on.at)); why != "" {
		return why, nil
	}
	// What has no words is known only by its looks.
	if choice.Positional() && choice.Element.Text == "" && !choice.on.view.Unchanged(now, place) &&
		(choice.Target.By != screen.ByPoint || !choice.on.view.OnlySpecks(now, place)) {
		return "that place looks different", nil
	}
	// No map tells one photo from the next, nor the rows that only a thumbnail tells apart.
	repainted, err := eyes.Repainted(ctx, choice.on.view, now, func(r image.Rectangle) bool {
		return screen.Area(r) > then.Width*then.Height/pictureShare ||
			choice.Positional() && r.Overlaps(rowOf(place, then)) && !slices.ContainsFunc(choice.Ticking, r.Overlaps)
	})
	if repainted {
		return "a picture is another", nil
	}
	return "", err
}

func rowOf(place image.Rectangle, m *screen.Map) image.Rectangle {
	return image.Rect(0, place.Min.Y, m.Width, place.Max.Y)
}

// explain turns the miss of a target that was there when it was chosen into ErrChanged.
func (g *guard) explain(err error, outcome *Outcome) error {
	_, gone := errors.AsType[*screen.NotFoundError](err)
	_, several := errors.AsType[*screen.AmbiguousError](err)
	if g.passed || !gone && !several || len(outcome.Steps) == 0 {
		return err
	}
	outcome.Steps[len(outcome.Steps)-1].Error = ErrChanged.Error()
	return ErrChanged
}
