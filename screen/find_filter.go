package screen

import (
	"image"
	"slices"
)

// enclosedShare of a box must lie in another to count as inside it; detected boxes are a little loose.
const enclosedShare = 0.8

func encloses(outer, inner image.Rectangle) bool { return Covered(inner, outer) >= enclosedShare }

// filter applies the target's kind, states and colour. A caption gives way to its toggle where one is asked for.
func (m *Map) filter(match Match, target Target) (Match, bool) {
	wantsToggle := target.Kind.Toggles() || slices.Contains(target.States, IsChecked) || slices.Contains(target.States, IsUnchecked)
	if wantsToggle && !match.Element.Kind.Toggles() && !match.Element.Flags.Has(Checked) {
		toggle, found := m.toggleOf(match)
		if !found || target.By == ByAnything {
			return match, false
		}
		match.Element, match.Bounds = toggle, toggle.Bounds
	}
	if target.Kind != "" && match.Element.Kind != target.Kind {
		if target.By == ByAnything || !m.inside(match, func(e Element) bool { return e.Kind == target.Kind }) {
			return match, false
		}
	}
	for _, state := range target.States {
		if !m.inState(match, state) {
			return match, false
		}
	}
	return match, target.Color == "" || m.colorOf(match) == target.Color
}

func (m *Map) inState(match Match, state State) bool {
	// Text has the state of the control that it is written on.
	has := func(flag Flags) bool {
		return match.Element.Flags.Has(flag) || m.inside(match, func(e Element) bool { return e.isControl() && e.Flags.Has(flag) })
	}
	switch state {
	case IsEnabled, IsDisabled:
		return has(Disabled) == (state == IsDisabled)
	case IsChecked, IsUnchecked:
		return match.Element.Flags.Has(Checked) == (state == IsChecked)
	case IsSelected:
		return has(Selected)
	default:
		return has(Focused)
	}
}

// colorOf is the colour of the button that holds the match, or else its own.
func (m *Map) colorOf(match Match) string {
	if e := match.Element; e.Kind == Text {
		plate, found := m.smallestAround(match.Bounds, func(b Element) bool { return b.Kind == Button && b.Color != "" && sameLayer(b, e) })
		if found {
			return plate.Color
		}
	}
	return match.Element.Color
}

func sameLayer(a, b Element) bool { return a.Behind == b.Behind && a.Key == b.Key }

func (m *Map) inside(match Match, wanted func(Element) bool) bool {
	_, found := m.smallestAround(match.Bounds, func(e Element) bool { return sameLayer(e, match.Element) && wanted(e) })
	return found
}

func (m *Map) smallestAround(box image.Rectangle, wanted func(Element) bool) (smallest Element, found bool) {
	for _, e := range m.Elements {
		if encloses(e.Bounds, box) && wanted(e) && (!found || Area(e.Bounds) < Area(smallest.Bounds)) {
			smallest, found = e, true
		}
	}
	return smallest, found
}

// toggleOf returns the nearest toggle on a caption's row that no other caption stands before.
func (m *Map) toggleOf(caption Match) (toggle Element, found bool) {
	best := 0
	for _, e := range m.Elements {
		if !e.Kind.Toggles() || !sameLayer(e, caption.Element) || !m.sharesRow(caption, e.Bounds) {
			continue
		}
		if e.Text != "" && len(e.Lines) > 0 && !encloses(e.Bounds, caption.Bounds) {
			continue // it has a caption of its own
		}
		distance := 2*gapY(caption.Bounds, e.Bounds) + gapX(caption.Bounds, e.Bounds)
		if (!found || distance < best) && !m.textBetween(caption, e) {
			toggle, best, found = e, distance, true
		}
	}
	return toggle, found
}

func (m *Map) textBetween(caption Match, control Element) bool {
	a, b := caption.Bounds, control.Bounds
	left, right := min(a.Max.X, b.Max.X), max(a.Min.X, b.Min.X)
	return slices.ContainsFunc(m.Elements, func(e Element) bool {
		x := Center(e.Bounds).X
		return e.hasLetters() && sameLayer(e, control) && left < x && x < right && aligned(e.Bounds, a)
	})
}

// fields turns matches into the fields that they name: by label, placeholder or caption.
func (m *Map) fields(matches []Match, target Target) []Match {
	var fields, others []Match
	for _, match := range matches {
		field, found := match.Element, match.Element.TakesText()
		if !found && target.By != ByAnything {
			if field, found = m.fieldOf(match, Element.TakesText); !found && match.Element.Kind == Text {
				field, found = m.fieldOf(match, Element.looksFilledIn)
			}
		}
		if found {
			match.Element, match.Bounds = field, field.Bounds
			fields = append(fields, match)
		} else if m.mayBePlaceholder(match) && (target.By != ByAnything || target.Kind != "") {
			others = append(others, match)
		}
	}
	if len(fields) > 0 {
		return fields
	}
	return others
}

// TakesText reports whether the element is a field.
func (e Element) TakesText() bool { return e.Kind == Input || e.Flags.Has(Editable) }

// looksFilledIn reports whether what the pixels showed as a button has no colour and its text at the left, as a short field has.
func (e Element) looksFilledIn() bool {
	if e.Kind != Button || e.Sources.Has(FromTree) || len(e.Lines) != 1 || !slices.Contains([]string{"white", "gray", "black"}, e.Color) {
		return false
	}
	text := e.Lines[0].Bounds
	return 3*(text.Min.X-e.Bounds.Min.X) < 2*(e.Bounds.Max.X-text.Max.X)
}

// mayBePlaceholder reports whether the match could be in a field that the pixels did not show as one.
func (m *Map) mayBePlaceholder(match Match) bool {
	if e := match.Element; e.Kind.Toggles() || e.Kind == Link {
		return false
	}
	return !match.Element.Sources.Has(FromTree) || match.Element.Kind != Button || match.Element.Text == ""
}

// captionReach is how many of its line heights a caption may stand above its field.
const captionReach = 2.5

// fieldOf returns the field that a caption is in, beside or above.
func (m *Map) fieldOf(caption Match, wanted func(Element) bool) (field Element, found bool) {
	isField := func(e Element) bool { return wanted(e) && sameLayer(e, caption.Element) }
	if field, found = m.smallestAround(caption.Bounds, isField); found || caption.Element.isControl() {
		return field, found
	}
	c, best := caption.Bounds, 0
	for _, e := range m.Elements {
		if !isField(e) {
			continue
		}
		distance := gapY(c, e.Bounds)
		switch {
		case e.Bounds.Min.X >= Center(c).X && aligned(c, e.Bounds) && !m.textBetween(caption, e):
			distance = gapX(c, e.Bounds) - m.Width // a field beside the caption comes before one below it
		case Center(e.Bounds).Y > c.Max.Y && gapX(c, e.Bounds) == 0 && float64(distance) <= captionReach*float64(caption.lineHeight()) && !m.textAbove(caption, e):
		default:
			continue
		}
		if !found || distance < best {
			field, best, found = e, distance, true
		}
	}
	return field, found
}

// textAbove reports whether another caption stands between a caption and the field below it.
func (m *Map) textAbove(caption Match, field Element) bool {
	return slices.ContainsFunc(m.Elements, func(e Element) bool {
		y := Center(e.Bounds).Y
		return e.hasLetters() && sameLayer(e, field) && gapX(e.Bounds, caption.Bounds) == 0 && caption.Bounds.Max.Y < y && y < field.Bounds.Min.Y
	})
}
