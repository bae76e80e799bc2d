package agent

import (
	"context"
	"image"
	"regexp"
	"time"

	"mobagent/flow"
	"mobagent/screen"
	"mobagent/verifier/pixeldiff"
)

// number is a count, an amount or a time.
var number = regexp.MustCompile(`\d(?:[\d.,:]*\d)?`)

// See is Look for a caller that takes the frames itself. It never waits for the device, and the tree may be nil.
func (l *Live) See(ctx context.Context, frame *screen.Frame, tree *screen.Tree) (View, error) {
	a := l.agent
	a.view = nil
	seen, err := a.sight.look(ctx, frame, tree, need{})
	if err != nil {
		return View{}, err
	}
	seen.need.tree = true // it is all the tree that there is to be had
	a.secrets.Spot(frame, seen.elements)
	return View{Frame: a.withoutSecrets(ctx, frame), Map: a.secrets.RedactMap(seen.elements), seen: seen}, nil
}

// WithApp returns the view with the app in front, if the device can tell.
func (l *Live) WithApp(ctx context.Context, v View) View {
	v.Map = l.agent.withApp(ctx, v.Map)
	return v
}

// Resume makes the next step seek its targets in an earlier view first, which spares a phone the 2 s of a new tree.
// That step needs a Vet, since only the pixels of its targets are compared with the screen as it is now.
func (l *Live) Resume(ctx context.Context, v View) error {
	a := l.agent
	if _, err := a.verifier.Settle(ctx); err != nil {
		return err
	}
	a.view, a.viewed = v.seen, time.Now()
	return nil
}

// Reading returns the step that reads an element's value whatever that is, into a variable named after its caption.
// Of a text with one number in it, the value is that number.
func (l *Live) Reading(v View, e screen.Element) (step flow.Step, found bool) {
	w := l.recorder()
	if numbers := number.FindAllString(e.Text, 2); len(numbers) == 1 {
		if step, found = w.Reading(numbers[0], &e, v.seen.elements, ""); found {
			return step, true
		}
	}
	return w.Reading(e.Text, &e, v.seen.elements, "")
}

// Reset forgets the variables that steps have set and the sprites that they have loaded, as a new run would.
func (l *Live) Reset() {
	l.values, l.agent.sight.sprites = l.agent.startingValues(), nil
}

// Restrict has each step, with its variables filled in, pass a test before it runs.
func (l *Live) Restrict(permit func(flow.Step) error) { l.agent.permit = permit }

func (a *Agent) permitted(step flow.Step) error {
	if a.permit == nil {
		return nil
	}
	return a.permit(step)
}

// OnlySpecks reports whether a region differs between two views of one size by no more than drifting dust would.
func (v View) OnlySpecks(other View, region image.Rectangle) bool {
	const speckLevel, speckShare = 24, 32 // the faintest mark that is seen, and far less than the least that a sign takes
	var grid pixeldiff.Grid
	grid.Compare(v.seen.frame.Pixels.SubImage(region).(*image.RGBA), other.seen.frame.Pixels.SubImage(region).(*image.RGBA), speckLevel)
	return grid.Changed*speckShare < screen.Area(region)
}
