package screen

import (
	"image"
	"slices"
	"strings"
	"unicode"
)

const (
	// alignedShare of the lower of two boxes must overlap the other for them to be on one row.
	alignedShare = 0.3
	// nearReach is how many line heights away something is still near when it shares neither row nor column.
	nearReach = 3
)

func gapX(a, b image.Rectangle) int { return max(0, a.Min.X-b.Max.X, b.Min.X-a.Max.X) }
func gapY(a, b image.Rectangle) int { return max(0, a.Min.Y-b.Max.Y, b.Min.Y-a.Max.Y) }

func aligned(a, b image.Rectangle) bool {
	shared := min(a.Max.Y, b.Max.Y) - max(a.Min.Y, b.Min.Y)
	return shared > 0 && float64(shared) >= alignedShare*float64(min(a.Dy(), b.Dy()))
}

func (e Element) hasLetters() bool { return strings.ContainsFunc(e.Text, unicode.IsLetter) }

// Ink is the part of the match that its text takes, where a tree's box may span the whole row.
func (m Match) Ink() image.Rectangle {
	var ink image.Rectangle
	for _, line := range m.Element.Lines {
		ink = ink.Union(line.Bounds.Intersect(m.Bounds))
	}
	if ink.Empty() {
		return m.Bounds
	}
	return ink
}

func (m Match) lineHeight() int {
	if len(m.Element.Lines) > 0 {
		return m.Element.Lines[0].Bounds.Dy()
	}
	return m.Bounds.Dy()
}

// related keeps the matches that lie at a place from an anchor; with nearestOnly, just the nearest to each.
func (m *Map) related(matches []Match, place Place, anchors []Match, nearestOnly bool) (kept []Match) {
	matches = splitAround(matches, anchors)
	keep := make([]bool, len(matches))
	for _, anchor := range anchors {
		var placed []placement
		for i, match := range matches {
			if p, ok := m.placement(match, place, anchor); ok {
				p.index = i
				placed = append(placed, p)
			}
		}
		if nearestOnly && place != Within {
			// Those about as near as the nearest stay, to be reported as an ambiguity.
			placed = closest(placed, anchor.lineHeight()/2, func(p placement) int { return p.along })
			placed = closest(placed, 0, func(p placement) int { return p.across })
		}
		for _, p := range placed {
			keep[p.index] = true
		}
	}
	for i, match := range matches {
		if keep[i] {
			kept = append(kept, match)
		}
	}
	return kept
}

// splitAround gives the lines of a block that holds an anchor, as a caption and the value below it make one.
func splitAround(matches, anchors []Match) (split []Match) {
	for _, match := range matches {
		e := match.Element
		holdsAnchor := slices.ContainsFunc(anchors, func(a Match) bool { return a.Element.Bounds == e.Bounds && a.Bounds != e.Bounds })
		if !holdsAnchor || match.Bounds != e.Bounds || len(e.rows()) < 2 {
			split = append(split, match)
			continue
		}
		for _, row := range e.rows() {
			split = append(split, Match{Element: e, Bounds: row.Bounds, Text: row.Text, likeness: match.likeness})
		}
	}
	return split
}

// A placement is how far a match lies from an anchor: in the relation's direction, and off to the side.
type placement struct{ index, along, across int }

func closest(placed []placement, slack int, distance func(placement) int) []placement {
	if len(placed) == 0 {
		return nil
	}
	least := distance(slices.MinFunc(placed, func(a, b placement) int { return distance(a) - distance(b) }))
	return slices.DeleteFunc(placed, func(p placement) bool { return distance(p) > least+slack })
}

func (m *Map) placement(match Match, place Place, anchor Match) (placement, bool) {
	a, b, middle := anchor.Ink(), match.Bounds, match.Point()
	if place == Within {
		// A title stands for the card or row that it is on, but not for a whole list of them.
		card, _ := m.smallestAround(anchor.Bounds, func(e Element) bool { return e.isControl() && sameLayer(e, anchor.Element) })
		return placement{}, b != anchor.Bounds && b != card.Bounds && (encloses(anchor.Bounds, b) || encloses(card.Bounds, b))
	}
	if b == anchor.Bounds || encloses(b, a) {
		return placement{}, false
	}
	dx, dy := gapX(a, b), gapY(a, b)
	switch place {
	case RightOf, LeftOf:
		beside := place == RightOf && middle.X > a.Max.X && b.Min.X > a.Min.X || place == LeftOf && middle.X < a.Min.X && b.Max.X < a.Max.X
		if !aligned(a, b) {
			dx += m.Width // whatever is squarely on the row comes first
		}
		return placement{along: dx}, beside && m.sharesRow(anchor, b)
	case Below, Above:
		beyond := place == Below && middle.Y > a.Max.Y || place == Above && middle.Y < a.Min.Y
		return placement{along: dy, across: min(dx, 1)}, beyond && !aligned(a, b) && m.sharesColumn(anchor, b)
	default:
		// Rows are closer than columns, so a step down counts double.
		return placement{along: dx + 2*dy}, dx == 0 || m.sharesRow(anchor, b) || max(dx, dy) <= nearReach*anchor.lineHeight()
	}
}

// sharesRow reports whether box is on the anchor's row. One that is slightly off, as a button beside a title
// with a subtitle is, counts unless it is level with other text in the anchor's column: then it is the next row's.
func (m *Map) sharesRow(anchor Match, box image.Rectangle) bool {
	a := anchor.Ink()
	if aligned(a, box) {
		return true
	}
	if e := anchor.Element; len(e.Lines) > 1 && len(e.Lines) <= 3 && aligned(e.Bounds, box) && Center(box).Sub(Center(e.Bounds)).In(image.Rect(-m.Width, -a.Dy()/3, m.Width, a.Dy()/3)) {
		return true // level with the middle of the title and its subtitle
	}
	return gapY(a, box) <= anchor.lineHeight()/2 && !m.claimed(anchor, func(rival image.Rectangle) bool {
		y := Center(rival).Y
		return gapX(rival, a) == 0 && !aligned(rival, a) && box.Min.Y <= y && y < box.Max.Y
	})
}

// sharesColumn reports whether box is in the anchor's column, or in none that another heading on its row has.
func (m *Map) sharesColumn(anchor Match, box image.Rectangle) bool {
	a := anchor.Ink()
	return gapX(a, box) == 0 || !m.claimed(anchor, func(rival image.Rectangle) bool {
		return aligned(rival, a) && gapX(rival, box) < gapX(a, box) && !rival.Overlaps(a)
	})
}

// claimed reports whether some line of words has a better claim than the anchor.
func (m *Map) claimed(anchor Match, better func(rival image.Rectangle) bool) bool {
	return slices.ContainsFunc(m.Elements, func(e Element) bool {
		return sameLayer(e, anchor.Element) && e.hasLetters() && slices.ContainsFunc(e.rows(), func(l Line) bool { return better(l.Bounds) })
	})
}
