package agent

import (
	"context"
	"errors"
	"image"
	"slices"

	"mobagent/screen"
)

const (
	// fieldReach is how many of its heights below a caption its field may end.
	fieldReach = 3
	// edgeLevel is the least step in brightness that counts as a field's rim; the faintest fills in use differ by 10.
	edgeLevel = 6
)

var (
	errWrongField = errors.New("the text went into another field: tapping this one did not move the focus")
	errNotTaken   = errors.New("that is no field: nothing there took the text")
)

// showed reports whether the last action changed a place.
func (t *turn) showed(place image.Rectangle) bool {
	return slices.ContainsFunc(t.report.Changed, place.Overlaps)
}

// reachOf allows for a match that is only a caption, whose field is beside it or just below.
func (t *turn) reachOf(field screen.Match) image.Rectangle {
	b := field.Bounds
	return image.Rect(0, b.Min.Y, t.aimedOn.Dx(), b.Max.Y+fieldReach*b.Dy())
}

func (t *turn) showedAt(field screen.Match) bool { return t.showed(t.reachOf(field)) }

// refused returns an error if the last action left no mark at the field, on a page that has nothing to take keys.
func (t *turn) refused(ctx context.Context, field screen.Match, refusal error) error {
	if t.sight.dom == nil || t.showedAt(field) || field.Element.TakesText() && field.Element.Sources.Has(screen.FromTree) {
		return nil
	}
	if ignores, err := t.sight.dom.IgnoresKeys(ctx, field.Point()); err != nil || !ignores {
		return err
	}
	return refusal
}

// missed returns the proof, if there is one, that the typing did not go where the step said. A missing echo alone is none.
func (t *turn) missed(ctx context.Context, field screen.Match, tapShowed bool) error {
	if err := t.refused(ctx, field, errNotTaken); err != nil {
		return err
	}
	inOtherField := slices.ContainsFunc(t.aimedAt.elements.Elements, func(other screen.Element) bool { return other.TakesText() && t.showed(other.Bounds) })
	switch {
	case t.showedAt(field) || field.Element.TakesText() || t.typedAt.Overlaps(field.Bounds):
	case t.showed(t.typedAt), inOtherField && !tapShowed:
		return errWrongField
	case !tapShowed && !t.changed && t.step.Target.By != screen.ByPoint && isBareText(t.aimedAt, field):
		return errNotTaken
	}
	return nil
}

// isBareText reports whether a text has neither a placeholder's grey, nor a rim or an underline below it.
// A rule across the whole screen is a divider, and the edge of a button or a picture is that thing's own.
func isBareText(seen *view, text screen.Match) bool {
	if e := text.Element; e.Kind != screen.Text || e.Color == "" || e.Color == "gray" {
		return false
	}
	b, pixels := text.Bounds, seen.frame.Pixels
	anothers := func(edge image.Rectangle) bool {
		return edge.Dx() == pixels.Rect.Dx() || slices.ContainsFunc(seen.elements.Elements, func(e screen.Element) bool {
			return e.Kind != screen.Text && !e.TakesText() && !e.Bounds.Overlaps(b) && edge.In(e.Bounds.Inset(-b.Dy()/2))
		})
	}
	for y := b.Max.Y; y < min(b.Max.Y+fieldReach*b.Dy(), pixels.Rect.Dy()); y++ {
		// A field beside a caption is anywhere on its row, so any level run that is longer than letters are will do.
		for x, start := 0, 0; x <= pixels.Rect.Dx(); x++ {
			above, below := pixels.RGBAAt(x, y-1), pixels.RGBAAt(x, y) // both zero past the last
			step := int(above.R) + int(above.G) + int(above.B) - int(below.R) - int(below.G) - int(below.B)
			if max(step, -step) >= 3*edgeLevel {
				continue
			}
			if x-start > 2*b.Dy() && !anothers(image.Rect(start, y, x, y+1)) {
				return false
			}
			start = x + 1
		}
	}
	return true
}
