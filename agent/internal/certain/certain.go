// Package certain says when the pixels alone give a target beyond doubt, so that a slow UI tree need not be waited for.
// Each rule stands for a way in which a tree would change the match. Absence is never beyond doubt.
package certain

import (
	"image"
	"slices"

	"mobagent/screen"
)

// A Look is a frame and the map of its pixels.
type Look struct {
	Frame *screen.Frame
	Map   *screen.Map
}

// Possible reports whether any look could give the target beyond doubt. Only a tree is sure of an id, a kind, a
// state or a card's extent, and counting or taking the nearest in a column fails if one thing was overlooked.
func Possible(target *screen.Target) bool {
	named := target.By.ReadsText() || target.By == screen.ByIcon
	return named && target.Kind == "" && len(target.States) == 0 && target.Nth == 0 &&
		!slices.ContainsFunc(target.Relations, func(r screen.Relation) bool {
			return r.Place != screen.RightOf && r.Place != screen.LeftOf || !Possible(&r.Anchor)
		})
}

// Shows reports whether the target is on the screen beyond doubt, once or more often. Any alternative will do.
func (l Look) Shows(target *screen.Target) bool {
	for choice := target; choice != nil; choice = choice.Or {
		if matches := l.first(choice, screen.ToSee); slices.ContainsFunc(matches, func(m screen.Match) bool { return l.sure(choice, m) }) && l.anchored(choice) {
			return true
		}
	}
	return false
}

// Pins reports whether the target means one place beyond doubt, for a touch or for typing.
func (l Look) Pins(target *screen.Target, purpose screen.Purpose) bool {
	seen, meant := l.first(target, screen.ToSee), l.first(target, purpose)
	if len(seen) != 1 || len(meant) != 1 || !l.sure(target, seen[0]) || l.rivalled(target) || !l.anchored(target) {
		return false
	}
	if purpose == screen.ToType {
		return meant[0].Element.Kind == screen.Input
	}
	return !l.captionsAControl(meant[0])
}

// first returns the matches of the first alternative: that it is absent is not sure enough to go on to the next.
func (l Look) first(target *screen.Target, purpose screen.Purpose) []screen.Match {
	if !Possible(target) {
		return nil
	}
	alone := *target
	alone.Or = nil
	matches, _ := screen.Finder{Map: l.Map, Purpose: purpose}.All(alone) // the step's own search reports an error
	return matches
}

func (l Look) anchored(target *screen.Target) bool {
	for _, relation := range target.Relations {
		anchors := l.first(&relation.Anchor, screen.ToSee)
		if len(anchors) != 1 || !l.sure(&relation.Anchor, anchors[0]) || l.rivalled(&relation.Anchor) || !l.anchored(&relation.Anchor) {
			return false
		}
	}
	return true
}

// sure reports whether a match is what it seems to be, whole and in front.
func (l Look) sure(target *screen.Target, match screen.Match) bool {
	e, words := match.Element, l.wordsOf(match)
	if e.Flags.Has(screen.Disabled) || e.Confidence < sureThing {
		return false
	} else if target.By == screen.ByIcon {
		return l.inTheClear(e, match.Ink())
	}
	return wellRead(target, words) && l.inTheClear(words.Element, words.Ink()) && l.whole(words.Element)
}

// wordsOf returns the caption of a control that has its label from one, and any other match as it is.
func (l Look) wordsOf(match screen.Match) screen.Match {
	if label := match.Element.Label; label != match.Element.Text {
		for _, e := range l.Map.Elements {
			if e.Kind == screen.Text && e.Text == label {
				return screen.Match{Element: e, Bounds: e.Bounds, Text: e.Text}
			}
		}
	}
	return match
}

// captionsAControl reports whether a tree might send the touch to a control on the text's row.
func (l Look) captionsAControl(match screen.Match) bool {
	return match.Element.Kind == screen.Text && slices.ContainsFunc(l.Map.Elements, func(e screen.Element) bool {
		control := e.Kind.Toggles() || e.Kind == screen.Slider || e.Kind == screen.Select || e.TakesText()
		return control && (e.Label == match.Element.Text || onOneRow(e.Bounds, match.Bounds) && !e.TakesText())
	})
}

func onOneRow(a, b image.Rectangle) bool { return a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y }
