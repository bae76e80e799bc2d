package screen

import (
	"image"
	"slices"
)

// adjoiningLines is how many of its line heights a caption may stand from its control.
const adjoiningLines = 2

// distinct lists each thing once: a button and its text, or a control and its caption, are no ambiguity.
func distinct(matches []Match, purpose Purpose) (kept []Match) {
	// Most pairs are rows apart, which is far cheaper to see than standsFor.
	boxes, reach := make([]image.Rectangle, len(matches)), make([]int, len(matches))
	for i, match := range matches {
		boxes[i], reach[i] = match.Bounds, adjoiningLines*match.lineHeight()
	}
	for i, match := range matches {
		repeated := false
		for j := 0; j < len(matches) && !repeated; j++ {
			near := gapY(boxes[i], boxes[j]) <= max(reach[i], reach[j])
			repeated = near && i != j && standsFor(matches[j], match, j < i, matches, purpose)
		}
		if !repeated {
			kept = append(kept, match)
		}
	}
	return kept
}

// standsFor reports whether a is the same thing as b, and the better way to act on it.
func standsFor(a, b Match, aIsFirst bool, all []Match, purpose Purpose) bool {
	aHolds, bHolds := encloses(a.Bounds, b.Bounds), encloses(b.Bounds, a.Bounds)
	switch {
	case aHolds && bHolds && a.Element.isControl() != b.Element.isControl():
		return a.Element.isControl()
	case aHolds && bHolds:
		return aIsFirst
	case aHolds:
		return wraps(a, b, all)
	case bHolds:
		return !wraps(b, a, all)
	case purpose == toPlace:
		return false
	case captions(a, b):
		return prefersCaption(a, b, purpose)
	}
	return captions(b, a) && !prefersCaption(b, a, purpose)
}

// prefersCaption reports whether to stay on the words that the target named. Without a tree, which control
// they belong to is a guess, and good enough for a tap only where a toggle stands right beside them.
func prefersCaption(text, thing Match, purpose Purpose) bool {
	sure := thing.Element.Sources.Has(FromTree) || thing.Element.Kind.Toggles() && adjoins(text, thing.Bounds)
	return purpose == toAnchor || purpose == ToAct && !sure
}

func adjoins(text Match, box image.Rectangle) bool {
	return gapX(text.Bounds, box)+gapY(text.Bounds, box) <= adjoiningLines*text.lineHeight()
}

// wraps reports whether outer is a control whose only match is inner, and whose middle is on it.
// The middle of a larger one, such as a row, may belong to something else.
func wraps(outer, inner Match, all []Match) bool {
	if !outer.Element.isControl() || inner.Element.isControl() || !outer.Point().In(inner.Bounds) {
		return false
	}
	return !slices.ContainsFunc(all, func(m Match) bool { return encloses(outer.Bounds, m.Bounds) && !m.Bounds.Overlaps(inner.Bounds) })
}

// captions reports whether text is the visible name of a control or icon that does not show its own.
func captions(text, thing Match) bool {
	e := thing.Element
	if text.Element.Kind != Text || text.Element.Text == "" || e.hiddenLabel() == "" || thing.Bounds != e.Bounds {
		return false
	}
	adjacent := adjoins(text, e.Bounds)
	if e.Kind.Toggles() || e.TakesText() || e.Kind == Slider || e.Kind == Select {
		adjacent = adjacent || aligned(text.Bounds, e.Bounds)
	} else if e.Text != "" {
		return false
	}
	return adjacent && newPhrase(e.Label).likeness(newPhrase(text.Text), true) != unlike
}

// clearOfOthers moves a match onto its text where a tap on its middle would land on another control.
func (m *Map) clearOfOthers(matches []Match) []Match {
	for i, match := range matches {
		e := match.Element
		if match.Bounds != e.Bounds || len(e.Lines) == 0 {
			continue
		}
		if slices.ContainsFunc(m.Elements, func(other Element) bool {
			return other.isControl() && sameLayer(other, e) && match.Point().In(other.Bounds) && !Center(e.Lines[0].Bounds).In(other.Bounds)
		}) {
			matches[i].Bounds = e.Lines[0].Bounds
		}
	}
	return matches
}
