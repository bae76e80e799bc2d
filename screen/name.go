package screen

import (
	"cmp"
	"image"
	"iter"
	"math"
	"slices"
	"strings"
	"unicode"
)

const (
	// anchorsTried is how many neighbours in each direction may name an element.
	anchorsTried = 3
	// surelyRead is the confidence from which OCR's text is likely to be spelled the same on another screen.
	surelyRead = 0.8
)

// TargetFor returns the simplest target that means the element alone. Where nothing names it, named is false,
// and the target is its number among its like, or else its position in per cent of the screen.
func (f Finder) TargetFor(e Element) (target Target, named bool) {
	for target := range f.TargetsFor(e) {
		return target, true
	}
	return f.PlaceOf(e), false
}

// TargetsFor yields the targets that mean the element alone, whatever the layout, the simplest first:
// its text, its icon, its id, and then each of these or its kind with a neighbour's text or a colour.
func (f Finder) TargetsFor(e Element) iter.Seq[Target] {
	return func(yield func(Target) bool) {
		names := namesOf(e)
		each := func(bases []Target, narrow func(*Target)) bool {
			for _, target := range bases {
				if narrow(&target); f.means(target, e) && !yield(target) {
					return false
				}
			}
			return true
		}
		if !each(names, func(*Target) {}) {
			return
		}
		// A caption stands for the toggle on its row.
		if e.Kind.Toggles() && !each(slices.Concat(f.Map.anchorsFor(e, RightOf), f.Map.anchorsFor(e, LeftOf)), func(t *Target) { t.Kind = e.Kind }) {
			return
		}
		// What has a text is never named without it, or a flow would tap whatever took its place.
		bases := names
		if e.Text == "" || e.TakesText() {
			bases = append(slices.Clone(names), Target{Kind: e.Kind})
		}
		for _, place := range []Place{RightOf, LeftOf, Below, Above} {
			for _, anchor := range f.Map.anchorsFor(e, place) {
				if !each(bases, func(t *Target) { t.Relations = []Relation{{place, anchor}} }) {
					return
				}
			}
			if place == RightOf && !each(names, func(t *Target) { t.Kind = e.Kind }) {
				return
			}
		}
		if color := f.Map.colorOf(wholeElement(e)); color != "" {
			each(names, func(t *Target) { t.Color = color })
		}
	}
}

// PlaceOf returns a target that holds only while the layout does: the element's number among its like, or its position.
func (f Finder) PlaceOf(e Element) Target {
	for _, target := range namesOf(e) {
		like, _ := f.All(target) // a name that fails has no like
		for target.Nth = 1; target.Nth <= min(len(like), crowd); target.Nth++ {
			if f.means(target, e) {
				return target
			}
		}
	}
	at := Center(e.Bounds)
	return Target{By: ByPoint, At: f.Map.Percent(at.X, at.Y)}
}

// Percent is a point's position on a screen of any size, to a tenth of a per cent.
func (m *Map) Percent(x, y int) Position {
	share := func(pixels, side int) Length {
		return Length{Value: math.Round(1000*float64(pixels)/float64(side)) / 10, Percent: true}
	}
	return Position{share(x, m.Width), share(y, m.Height)}
}

// means reports whether a step with the target would act on the element, and on nothing else.
func (f Finder) means(target Target, e Element) bool {
	matches, err := f.All(target)
	if err != nil || len(matches) != 1 {
		return false
	}
	match := matches[0]
	if match.Element.Bounds == e.Bounds || captions(wholeElement(e), match) {
		return true
	}
	if !match.Point().In(e.Bounds) {
		return false
	}
	// The words on a button or a row are as good as it is, unless they are on a control of their own.
	return encloses(match.Bounds, e.Bounds) || !f.Map.inside(match, func(other Element) bool {
		return other.isControl() && Area(other.Bounds) < Area(e.Bounds)
	})
}

func namesOf(e Element) (names []Target) {
	add := func(by By, value string) {
		value = strings.Join(strings.Fields(value), " ")
		if writable(value) && !slices.ContainsFunc(names, func(t Target) bool { return t.By == by && t.Value == value }) {
			names = append(names, Target{By: by, Value: value})
		}
	}
	if e.TakesText() { // its text is whatever it holds today
		add(ByLabel, e.hiddenLabel())
	}
	add(ByLabel, e.Text)
	add(ByLabel, e.hiddenLabel())
	if rows := e.rows(); len(rows) > 1 {
		add(ByLabel, rows[0].Text)
	}
	add(ByIcon, e.Icon)
	add(ByID, e.ShortID())
	if words := strings.Fields(e.Text); len([]rune(e.Text)) > longestLabel && len(words) > listed {
		add(ByWords, strings.Join(words[:listed], " "))
	}
	return names
}

// writable reports whether a flow can hold the text as it is, and a person would want to read it there.
func writable(text string) bool {
	return text != "" && len([]rune(text)) <= longestLabel && !strings.Contains(text, "${") &&
		!strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) || r == unicode.ReplacementChar })
}

// anchorsFor returns the neighbours from which the element lies at a place. Words that were surely read come
// before figures, which may change, and the nearest first.
func (m *Map) anchorsFor(e Element, place Place) (anchors []Target) {
	type neighbour struct {
		text            string
		doubt, distance int
	}
	var found []neighbour
	for _, other := range m.Elements {
		for _, row := range other.rows() {
			if !sameLayer(other, e) || !other.hasLetters() || other.TakesText() || !writable(row.Text) || row.Text == e.Text {
				continue
			}
			p, placed := m.placement(wholeElement(e), place, Match{Element: other, Bounds: row.Bounds})
			if !placed || adrift(e, row.Bounds) {
				continue
			}
			n := neighbour{text: row.Text, distance: p.along}
			if place == RightOf { // a title starts where its subtitle does, and is read before it
				n.distance = (e.Bounds.Min.X - row.Bounds.Min.X) / max(1, e.Bounds.Dy())
			}
			if strings.IndexFunc(row.Text, unicode.IsLetter) > 0 { // a price or a count, such as "120 coins"
				n.doubt++
			}
			if !other.ExactText && (other.Confidence < surelyRead || len(row.Text) < 3) {
				n.doubt++
			}
			found = append(found, n)
		}
	}
	// Only the nearest few are in the running.
	slices.SortStableFunc(found, func(a, b neighbour) int { return a.distance - b.distance })
	found = found[:min(len(found), anchorsTried)]
	slices.SortStableFunc(found, func(a, b neighbour) int { return cmp.Compare(a.doubt, b.doubt) })
	for _, n := range found {
		anchors = append(anchors, Target{By: ByLabel, Value: n.text})
	}
	return anchors
}

// adrift reports whether a picture without a name is too far from some words to belong to them. A game's piece
// lies below its title only by chance, and on the next screen another does.
func adrift(e Element, words image.Rectangle) bool {
	picture := e.Kind == Icon || e.Kind == Image || e.Kind == Button
	return picture && !e.Sources.Has(FromTree) && len(namesOf(e)) == 0 && !adjoins(Match{Bounds: words}, e.Bounds)
}
