package screen

import (
	"image"
	"slices"
)

// A Finder matches targets in one map.
type Finder struct {
	Map     *Map
	Purpose Purpose
	// Outside finds the elements of an `image:`, `css:` or `xpath:` target, which no map holds.
	Outside func(by By, value string) ([]Element, error)
}

// A Purpose decides what counts besides the app's elements in front.
type Purpose int

// The purposes of a search.
const (
	// ToAct takes a key of the keyboard when nothing else matches.
	ToAct Purpose = iota
	// ToSee takes only what is in front.
	ToSee
	// ToRead takes only text, dimmed text when nothing else matches.
	ToRead
	// ToRuleOut takes what is dimmed as still there.
	ToRuleOut
	// ToType goes from a caption to its field.
	ToType
	// toAnchor stays on a caption, so that its control can be found beside it.
	toAnchor
	// toPlace keeps both a caption and its control, until their places are known.
	toPlace
)

// A Match is a place that a target names.
type Match struct {
	Element Element
	// Bounds is what a step acts on: the element, or the line or words that matched.
	Bounds image.Rectangle
	// Text is what a step reads: a pattern's first group, or else the text.
	Text     string
	likeness likeness
	// scrap marks a short line of a wrapped sentence, which can be an anchor but is no label.
	scrap bool
}

// Point is where a tap goes.
func (m Match) Point() image.Point { return Center(m.Bounds) }

// Narrowed is the element with the bounds that a step acts on.
func (m Match) Narrowed() Element {
	m.Element.Bounds = m.Bounds
	return m.Element
}

func wholeElement(e Element) Match {
	match := Match{Element: e, Bounds: e.Bounds, Text: e.Text, likeness: identical}
	if e.Text == "" && e.Kind != Input && e.NamedByApp() {
		match.Text = e.Label
	}
	return match
}

// One returns the only match, or else a *NotFoundError or an *AmbiguousError.
func (f Finder) One(target Target) (Match, error) {
	matches, err := f.All(target)
	switch {
	case err != nil:
		return Match{}, err
	case len(matches) == 0:
		return Match{}, &NotFoundError{finder: f, Target: target}
	case len(matches) > 1:
		return Match{}, &AmbiguousError{finder: f, Target: target, Matches: matches}
	}
	return matches[0], nil
}

// All returns the best matches, in reading order, of the first alternative that has any.
func (f Finder) All(target Target) ([]Match, error) {
	for _, inLayer := range f.layers() {
		for choice := &target; choice != nil; choice = choice.Or {
			if matches, err := f.choose(*choice, inLayer); err != nil || len(matches) > 0 {
				return matches, err
			}
		}
	}
	return nil, nil
}

// A layer is the part of a screen that is searched at one time.
type layer func(Element) bool

func inFront(e Element) bool    { return !e.Behind && !e.Key }
func isBehind(e Element) bool   { return e.Behind && !e.Key }
func onKeyboard(e Element) bool { return e.Key }

func (f Finder) layers() []layer {
	switch f.Purpose {
	case ToAct:
		return []layer{inFront, onKeyboard}
	case ToRead, ToRuleOut:
		return []layer{inFront, isBehind}
	default:
		return []layer{inFront}
	}
}

// choose matches one alternative.
func (f Finder) choose(target Target, inLayer layer) ([]Match, error) {
	matches, err := f.filtered(target, inLayer)
	if err != nil {
		return nil, err
	}
	// A control that has no name in the target must not give way to its caption, which may be the anchor.
	unnamed := target.By == ByAnything && len(target.Relations) > 0
	if unnamed {
		matches = distinct(matches, toPlace)
	} else {
		matches = distinct(matches, f.Purpose)
	}
	for i, relation := range target.Relations {
		anchors, err := f.anchors(relation, inLayer)
		if err != nil {
			return nil, err
		}
		nearestOnly := target.Nth == 0 && i == len(target.Relations)-1
		matches = f.Map.related(matches, relation.Place, anchors, nearestOnly)
	}
	if unnamed {
		matches = distinct(matches, f.Purpose)
	}
	if f.Purpose == ToRead {
		// A caption that is a whole line comes first. After words of a line, the rest of it is the nearest text.
		if inline := f.Map.valuesAfterCaption(target, inLayer); len(inline) > 0 && (len(matches) == 0 || target.Relations[0].Anchor.By == ByWords) {
			matches = inline
		}
	}
	if target.Nth > 0 {
		// Misread labels count too, or the second "Claim" would be the third.
		matches = matches[min(target.Nth-1, len(matches)):min(target.Nth, len(matches))]
	}
	return f.Map.clearOfOthers(likest(matches)), nil
}

// filtered returns what the target names and has its kind, colour and states, wherever it lies.
func (f Finder) filtered(target Target, inLayer layer) ([]Match, error) {
	named, err := f.named(target)
	var matches []Match
	for _, match := range named {
		if !inLayer(match.Element) || match.scrap && f.Purpose != toAnchor {
			continue
		}
		if match, passes := f.Map.filter(match, target); passes {
			matches = append(matches, match)
		}
	}
	if f.Purpose == ToType && target.By != ByPoint {
		matches = f.Map.fields(matches, target)
	}
	return matches, err
}

func (f Finder) anchors(relation Relation, inLayer layer) ([]Match, error) {
	f.Purpose = toAnchor
	for choice := &relation.Anchor; choice != nil; choice = choice.Or {
		find := f.choose
		if relation.Place == Within && len(choice.Relations) == 0 && choice.Nth == 0 {
			find = f.filtered // keeps a card as well as the title that names it
		}
		if anchors, err := find(*choice, inLayer); err != nil || len(anchors) > 0 {
			return anchors, err
		}
	}
	return nil, nil
}

// likest keeps the matches that fit best.
func likest(matches []Match) []Match {
	best := unlike
	for _, match := range matches {
		best = max(best, match.likeness)
	}
	return slices.DeleteFunc(matches, func(m Match) bool { return m.likeness < best })
}
