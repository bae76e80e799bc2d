package screen

import (
	"fmt"
	"slices"
	"strings"
)

const (
	// listed is how many labels or matches an error names.
	listed = 6
	// crowd is the number of matches past which they are told apart by position alone: each suggestion is a new search.
	crowd = 100
	// longestLabel keeps paragraphs out of suggestions, in runes.
	longestLabel = 48
	// longestHint keeps a page of text out of an error, in bytes.
	longestHint = 400
)

// A NotFoundError says that nothing matches a target, and what is there instead.
type NotFoundError struct {
	Target Target
	finder Finder
}

func (e *NotFoundError) Error() string { return "nothing matches\n  " + e.Hint() }

// Hint says which part of the target failed, or names the nearest labels.
func (e *NotFoundError) Hint() string {
	f, target := e.finder, e.Target
	count := func(f Finder, t Target) int {
		matches, _ := f.All(t) // the search that failed has reported any error
		return len(matches)
	}
	if count(Finder{Map: f.Map, Purpose: ToRuleOut, Outside: f.Outside}, target) > 0 {
		if f.Purpose == ToType {
			return "It is on the screen, but is no field that can be typed into."
		}
		if f.Purpose != ToRead {
			return "It is dimmed behind a dialog or drawer."
		}
	}
	f.Purpose = toAnchor
	for _, relation := range target.Relations {
		if count(f, relation.Anchor) == 0 {
			return fmt.Sprintf("%s is not on the screen. %s", relation.Anchor, f.Map.nearestTo(relation.Anchor))
		}
	}
	f.Purpose = ToSee
	bare := Target{By: target.By, Value: target.Value, At: target.At}
	target.Or = nil
	if n := count(f, bare); n > 0 && target.By != ByAnything {
		return fmt.Sprintf("%s is on the screen (%d×), but not as %s.", bare, n, target)
	}
	return f.Map.nearestTo(target)
}

func (m *Map) nearestTo(target Target) string {
	if target.By == ByPoint {
		return fmt.Sprintf("The screen is %d×%d.", m.Width, m.Height)
	}
	var names []string
	for _, e := range m.Elements {
		switch {
		case !inFront(e):
		case target.By == ByID:
			names = append(names, e.ShortID())
		case target.By == ByIcon:
			names = append(names, e.Icon)
		default:
			names = append(names, e.hiddenLabel())
			rows := e.rows()
			for i, row := range rows {
				if e.isScrap(rows, i) {
					row.Text = e.Text
				}
				if !e.Fragment {
					names = append(names, row.Text)
				}
			}
		}
	}
	names, _ = bySimilarity(target.Value, slices.DeleteFunc(names, func(name string) bool { return len(name) > longestHint }))
	names = names[:min(len(names), listed)]
	by, plural := ByLabel, "labels"
	if target.By == ByID || target.By == ByIcon {
		by, plural = target.By, strings.TrimSuffix(string(target.By), ":")+"s"
	}
	for i, name := range names {
		names[i] = Target{By: by, Value: name}.String()
	}
	if icon, known := IconName(target.Value); known && by == ByLabel && slices.ContainsFunc(m.Elements, func(e Element) bool { return e.Icon == icon }) {
		names = slices.Insert(names, 0, "icon:"+icon)
	}
	if len(names) == 0 {
		return fmt.Sprintf("The screen shows no %s.", plural)
	}
	return fmt.Sprintf("Nearest %s: %s.", plural, strings.Join(names, ", "))
}

// An AmbiguousError says that several elements match a target equally well, and how to tell them apart.
type AmbiguousError struct {
	Target  Target
	Matches []Match
	finder  Finder
}

func (e *AmbiguousError) Error() string {
	names := e.Suggestions()
	if len(e.Matches) > len(names) {
		names = append(names, "…")
	}
	return fmt.Sprintf("%d elements match\n  %s\n  Name one of these, or add `nth 1`.", len(e.Matches), strings.Join(names, ", "))
}

// Suggestions returns, for each of the first matches, a target that means it alone.
func (e *AmbiguousError) Suggestions() (names []string) {
	base := e.Target
	for choice := &e.Target; choice != nil; choice = choice.Or {
		base = *choice
		base.Or = nil
		if matches, _ := e.finder.All(base); len(matches) > 0 {
			break
		}
	}
	for _, match := range e.Matches[:min(len(e.Matches), listed)] {
		name := Target{By: ByPoint, At: Position{Length{Value: float64(match.Point().X)}, Length{Value: float64(match.Point().Y)}}}
		for _, narrower := range e.narrowings(base, match) {
			if only, _ := e.finder.All(narrower); len(only) == 1 && only[0].Bounds == match.Bounds {
				name = narrower
				break
			}
		}
		names = append(names, name.String())
	}
	return names
}

// narrowings lists stricter forms of a target that may fit the match, the most telling first.
func (e *AmbiguousError) narrowings(base Target, match Match) (stricter []Target) {
	if len(e.Matches) > crowd {
		return nil
	}
	with := func(change func(*Target)) {
		t := base
		change(&t)
		stricter = append(stricter, t)
	}
	m := e.finder.Map
	neighbour := func(place Place) {
		for _, name := range m.captionsFor(match, place) {
			with(func(t *Target) {
				t.Relations = append(slices.Clone(t.Relations), Relation{place, Target{By: ByLabel, Value: name}})
			})
		}
	}
	if base.By != ByLabel && match.Element.Text != "" && len([]rune(match.Element.Text)) <= longestLabel {
		with(func(t *Target) { t.By, t.Value = ByLabel, match.Element.Text })
	}
	with(func(t *Target) { t.Kind = match.Element.Kind })
	neighbour(RightOf)
	with(func(t *Target) { t.Color = m.colorOf(match) })
	neighbour(Below)
	neighbour(LeftOf)
	neighbour(Above)
	for nth := 1; nth <= 2*listed; nth++ {
		with(func(t *Target) { t.Nth = nth })
	}
	return stricter
}

// captionsFor returns the nearest few lines of words from which the match lies at a place.
func (m *Map) captionsFor(match Match, place Place) []string {
	distances := map[string]int{}
	var names []string
	for _, e := range m.Elements {
		for _, row := range e.rows() {
			if !inFront(e) || !e.hasLetters() || len([]rune(row.Text)) > longestLabel || row.Text == match.Text {
				continue
			}
			if p, ok := m.placement(match, place, Match{Element: e, Bounds: row.Bounds}); ok {
				// On a row, the title comes before its subtitle or price.
				if names, distances[row.Text] = append(names, row.Text), p.along; place == RightOf {
					distances[row.Text] = 0
				}
			}
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return distances[a] - distances[b] })
	return names[:min(len(names), 3)]
}
