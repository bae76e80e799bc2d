package readback

import (
	"image"
	"slices"
	"strings"
	"unicode"

	"mobagent/agent/internal/certain"
	"mobagent/agent/internal/spelling"
	"mobagent/screen"
)

const (
	// sureText is the confidence from which a reading can prove a text wrong.
	sureText = 0.8
	// fullShare of a field's width, in per cent, leaves no telling how much more text is out of sight.
	fullShare = 65
	// valueContrast lies between the grey of a placeholder and the ink of a value, in light and dark themes.
	valueContrast = 175
)

// Shown is the text that the pixels show in a field.
type Shown struct {
	Lines []screen.Line
	// Box is the field's if Boxed, and otherwise the place that was asked about.
	Box   image.Rectangle
	Boxed bool
	// Full says that there may be more than shows.
	Full       bool
	confidence float64
}

func (s Shown) String() string {
	var texts []string
	for _, line := range s.Lines {
		texts = append(texts, line.Text)
	}
	return strings.Join(texts, " ")
}

// IsValue reports whether the text is too strong in a frame to be a placeholder.
func (s Shown) IsValue(frame *screen.Frame) bool {
	return slices.ContainsFunc(s.Lines, func(line screen.Line) bool {
		_, contrast := certain.Tones(frame, line.Bounds)
		return contrast >= valueContrast
	})
}

// MayBeField reports whether an element has a field's box. Filled and focused, one can look like a button.
func MayBeField(e screen.Element) bool {
	return e.TakesText() || e.Kind == screen.Button && !e.Sources.Has(screen.FromTree)
}

// ShownAt returns what a map has in the field at a place.
func ShownAt(m *screen.Map, place image.Rectangle) Shown {
	return shownAt(m, place, func(image.Rectangle) bool { return true })
}

func shownAt(m *screen.Map, place image.Rectangle, counts func(image.Rectangle) bool) Shown {
	shown, room := Shown{confidence: 1}, max(place.Dx(), m.Width-place.Min.X)
	for _, e := range m.Elements {
		if MayBeField(e) && screen.Center(place).In(e.Bounds) {
			place, room, shown.Boxed = e.Bounds, e.Bounds.Dx(), true
		}
	}
	shown.Box = place
	for _, e := range m.Elements {
		for _, line := range e.Lines {
			y := screen.Center(line.Bounds).Y
			if !e.Key && !e.Behind && line.Bounds.Overlaps(place) && place.Min.Y <= y && y < place.Max.Y && counts(line.Bounds) {
				shown.Lines, shown.confidence = append(shown.Lines, line), min(shown.confidence, e.Confidence)
				shown.Full = shown.Full || 100*line.Bounds.Dx() >= fullShare*room || len(shown.Lines) > 2
			}
		}
	}
	return shown
}

// InPixels reads the field back from a map of the pixels, and returns what it shows.
func (t Typing) InPixels(m *screen.Map) (_ Outcome, held string) {
	// A label inside the field stays as it was.
	shown := shownAt(m, t.Field, t.changedAt)
	held = shown.String()
	exactly := func(read string) bool {
		return strings.Join(strings.Fields(strings.TrimSuffix(read, "|")), " ") == t.Text || read != "" && restyled(read, t.Text)
	}
	ascii := !strings.ContainsFunc(t.Text, func(r rune) bool { return r > unicode.MaxASCII })
	switch {
	case !t.changedAt(t.Field):
		return t.unchanged(ShownAt(m, t.Field), exactly)
	case exactly(held):
		return Same, held
	case t.Text == "" || !ascii || t.submits(): // the reader may lack its letters, and a placeholder is any text
		return Unread, ""
	case spelling.Legible(t.Text) && looksMasked(held):
		return Masked, ""
	case t.near(held, shown.Full) || slices.ContainsFunc(shown.Lines, func(line screen.Line) bool { return t.near(line.Text, shown.Full) }):
		return Near, held
	case shown.confidence < sureText || spelling.Skeleton(held) == "" || t.movedOn(held) || t.overflows():
		return Unread, ""
	}
	return Different, held
}

// unchanged judges a field in which the typing showed nothing. That proves a text wrong only if the old one had to go.
func (t Typing) unchanged(shown Shown, exactly func(string) bool) (Outcome, string) {
	held := shown.String()
	switch {
	case exactly(held):
		return Same, held
	case t.near(held, shown.Full):
		return Near, held
	case t.Echoes && shown.confidence >= sureText && !looksMasked(held) && !t.submits() && !t.movedOn(held):
		return Different, held
	}
	return Unread, ""
}

// overflows reports whether the typing went on beside the field, as along a row of boxes.
func (t Typing) overflows() bool {
	beside := t.Field.Add(image.Pt(t.Field.Dx(), 0))
	return t.Field.Dx() < 3*t.Field.Dy() && t.changedAt(beside)
}
