package verifier

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"mobagent/screen"
)

// A ChangeKind says how a map differs from an earlier one.
type ChangeKind string

// The kinds of change. The last three concern the whole screen, and have no element.
const (
	Appeared        ChangeKind = "appeared"
	Vanished        ChangeKind = "vanished"
	Moved           ChangeKind = "moved"
	TextChanged     ChangeKind = "text"
	StateChanged    ChangeKind = "state"
	AppChanged      ChangeKind = "app"
	ActivityChanged ChangeKind = "activity"
	KeyboardChanged ChangeKind = "keyboard"
)

const (
	// stateFlags are the flags that an action can change; the others say what an element is.
	stateFlags = screen.Checked | screen.Selected | screen.Focused | screen.Disabled
	// samePlaceCover is how much of the smaller of two boxes the other covers when they are one element with a new text.
	samePlaceCover = 0.6
)

// A Change is one difference between two maps.
type Change struct {
	Kind ChangeKind
	// Before and After point into the maps; either is nil where there is no such element.
	Before, After *screen.Element
}

// Bounds is where the change shows, or is empty when it has no element.
func (c Change) Bounds() image.Rectangle {
	if element := cmp.Or(c.After, c.Before); element != nil {
		return element.Bounds
	}
	return image.Rectangle{}
}

func (c Change) String() string {
	switch c.Kind {
	case Appeared, Vanished, Moved:
		return fmt.Sprintf("%s %s", describe(cmp.Or(c.After, c.Before)), c.Kind)
	case TextChanged:
		return fmt.Sprintf("%s became %s", describe(c.Before), describe(c.After))
	case StateChanged:
		return describe(c.After) + " changed its state"
	default:
		return fmt.Sprintf("the %s changed", c.Kind)
	}
}

func describe(e *screen.Element) string {
	if name := nameOf(e); name != "" {
		return fmt.Sprintf("%q", name)
	}
	return "the " + string(e.Kind)
}

func nameOf(e *screen.Element) string { return cmp.Or(e.Text, e.Icon, e.Label) }

// CompareMaps lists how after differs from before. An app or activity that either map does not know is no difference.
func CompareMaps(before, after *screen.Map) []Change {
	var changes []Change
	differ := func(a, b string) bool { return a != b && a != "" && b != "" }
	if differ(before.App, after.App) {
		changes = append(changes, Change{Kind: AppChanged})
	} else if differ(before.Activity, after.Activity) {
		changes = append(changes, Change{Kind: ActivityChanged})
	}
	if before.Keyboard != after.Keyboard {
		changes = append(changes, Change{Kind: KeyboardChanged})
	}
	p := pairing{gone: elementsOf(before), come: elementsOf(after), changes: changes}
	p.pair(nameOf, samePlace, "")
	p.pair(nameOf, func(a, b *screen.Element) bool { return nameOf(a) != "" || a.Kind == b.Kind }, Moved)
	p.pair(func(*screen.Element) string { return "" }, overlapping, TextChanged)
	for _, e := range p.gone {
		p.changes = append(p.changes, Change{Kind: Vanished, Before: e})
	}
	for _, e := range p.come {
		p.changes = append(p.changes, Change{Kind: Appeared, After: e})
	}
	return p.changes
}

func elementsOf(m *screen.Map) []*screen.Element {
	elements := make([]*screen.Element, 0, len(m.Elements))
	for i := range m.Elements {
		if !m.Elements[i].Key {
			elements = append(elements, &m.Elements[i])
		}
	}
	return elements
}

// samePlace allows for a detector's boxes wavering by a quarter of their height.
func samePlace(a, b *screen.Element) bool {
	shift := screen.Center(a.Bounds).Sub(screen.Center(b.Bounds))
	return max(abs(shift.X), abs(shift.Y)) <= max(2, min(a.Bounds.Dy(), b.Bounds.Dy(), a.Bounds.Dx())/4)
}

func overlapping(a, b *screen.Element) bool {
	sameSort := a.Kind == b.Kind || a.Text != "" && b.Text != ""
	return sameSort && nameOf(a) != nameOf(b) && max(screen.Covered(a.Bounds, b.Bounds), screen.Covered(b.Bounds, a.Bounds)) >= samePlaceCover
}

// A pairing matches the elements of two maps, the surest rule first.
type pairing struct {
	gone, come []*screen.Element // not yet matched
	changes    []Change
}

// pair matches elements that share a key and fit, in reading order, and records kind, if any, for each match.
func (p *pairing) pair(key func(*screen.Element) string, fit func(a, b *screen.Element) bool, kind ChangeKind) {
	candidates := map[string][]*screen.Element{}
	for _, e := range p.come {
		candidates[key(e)] = append(candidates[key(e)], e)
	}
	matched := map[*screen.Element]bool{}
	for _, a := range p.gone {
		for _, b := range candidates[key(a)] {
			if matched[b] || !fit(a, b) {
				continue
			}
			matched[a], matched[b] = true, true
			if kind != "" {
				p.changes = append(p.changes, Change{kind, a, b})
			}
			if (a.Flags^b.Flags)&stateFlags != 0 {
				p.changes = append(p.changes, Change{StateChanged, a, b})
			}
			break
		}
	}
	isMatched := func(e *screen.Element) bool { return matched[e] }
	p.gone, p.come = slices.DeleteFunc(p.gone, isMatched), slices.DeleteFunc(p.come, isMatched)
}
