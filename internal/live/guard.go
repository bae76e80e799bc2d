package live

import (
	"context"
	"errors"
	"fmt"
	"image"
	"regexp"
	"slices"

	"mobagent/agent"
	"mobagent/flow"
	"mobagent/screen"
	"mobagent/verifier"
)

// ErrChanged says that a step was not run, because what was chosen may no longer mean what it did.
var ErrChanged = errors.New("the screen has changed since it was looked at, so nothing was touched")

// aimed holds the verbs whose targets the agent has vetted just before it touches them.
var aimed = []flow.Verb{flow.Tap, flow.DoubleTap, flow.LongPress, flow.RightClick, flow.Hover, flow.Type, flow.Drag}

// pictureShare is how many pictures fit on the screen at most, for one to be what the screen is about. A toast is smaller.
const pictureShare = 10

// ticking is a figure that says by its words that it changes by itself. Any other may be a price, or an order's number.
var ticking = regexp.MustCompile(`(?i)\d+(:\d\d)+|\b(time|timer|time left|score|frame|fps)\W*[\d.,]+|[\d.]+ ?(s|sec|seconds|ms|fps)\b`)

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
		if why, err := g.objection(ctx, choice, now); err != nil {
			return err
		} else if why != "" {
			return fmt.Errorf("%w: %s", ErrChanged, why)
		}
	}
	g.passed = true
	return nil
}

func (g *guard) objection(ctx context.Context, choice Choice, now agent.View) (string, error) {
	eyes, place := g.session.live, choice.Element.Bounds
	then, err := eyes.FromPixels(ctx, choice.on.view)
	if err != nil {
		return "", err
	}
	fresh, err := eyes.FromPixels(ctx, now)
	if err != nil {
		return "", err
	}
	if why := Objection(choice.steady(then), choice.steady(fresh), place); why != "" {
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

// Objection says why a place on one screen may mean something else on the next, or is empty. The same "Delete" under
// another heading does. A clock, a field's text, a toast that has left and wordless things elsewhere are no objection.
func Objection(before, after *screen.Map, place image.Rectangle) string {
	if before.Size() != after.Size() {
		return "its size is another"
	}
	row := rowOf(place, before)
	vanished := 0
	for _, change := range verifier.CompareMaps(before, after) {
		on := func(region image.Rectangle) bool {
			return slices.ContainsFunc([]*screen.Element{change.Before, change.After}, func(e *screen.Element) bool { return e != nil && e.Bounds.Overlaps(region) })
		}
		switch {
		case change.Kind == verifier.AppChanged || change.Kind == verifier.ActivityChanged:
		case change.Kind == verifier.KeyboardChanged || idle(change) || Misread(change) && (change.Kind == verifier.TextChanged || !on(row)):
			continue
		case change.Kind == verifier.StateChanged:
			if !on(row) {
				continue
			}
		case wordless(change.Before) && wordless(change.After):
			if !on(place) {
				continue
			}
		case change.Kind == verifier.Vanished && !on(row):
			if vanished++; 2*vanished < len(before.Elements) {
				continue
			}
		}
		return change.String()
	}
	if dimmed(before) != dimmed(after) {
		return "a dialog came or went"
	}
	return ""
}

// idle reports whether a change is a clock's tick, or a field's text or focus.
func idle(change verifier.Change) bool {
	was, is := change.Before, change.After
	if was == nil || is == nil || change.Kind == verifier.Moved {
		return false
	}
	return was.TakesText() && is.TakesText() ||
		change.Kind == verifier.TextChanged && was.Text != is.Text && ticking.ReplaceAllString(was.Text, "") == ticking.ReplaceAllString(is.Text, "")
}

func wordless(e *screen.Element) bool { return e == nil || e.Text == "" }

func dimmed(m *screen.Map) bool {
	return slices.ContainsFunc(m.Elements, func(e screen.Element) bool { return e.Behind })
}
