package screen

import (
	"fmt"
	"image"
	"strings"
)

// named returns everything that the target's name fits.
func (f Finder) named(target Target) (matches []Match, err error) {
	elements := f.Map.Elements
	switch target.By {
	case ByPoint:
		return f.Map.point(target.At), nil
	case ByLabel, ByWords, ByPattern:
		return textMatches(elements, target)
	case ByImage, ByCSS, ByXPath:
		if f.Outside == nil {
			return nil, fmt.Errorf("%s targets cannot be found in a map alone", target.By)
		}
		if elements, err = f.Outside(target.By, target.Value); err != nil {
			return nil, err
		}
	default:
	}
	for _, e := range elements {
		match := wholeElement(e)
		switch target.By {
		case ByIcon:
			match.likeness = e.iconLikeness(target.Value)
		case ByID:
			match.likeness = e.idLikeness(target.Value)
		case ByAnything:
			if target.Kind == "" {
				matches = append(matches, e.anything(f.Purpose)...)
				continue
			}
		default:
		}
		if match.likeness != unlike {
			matches = append(matches, match)
		}
	}
	return matches, nil
}

// NamedByApp reports whether Label is the app's own word for the element, and not our name for its icon.
// That name is no label: "Delete" must not find the bin beside "Delete account".
func (e Element) NamedByApp() bool {
	return e.Label != "" && !e.Unlabelled && (e.Label != e.Icon || e.Sources.Has(FromTree))
}

func (e Element) iconLikeness(word string) likeness {
	want, known := IconName(word)
	if known && e.Icon == want {
		return identical
	}
	// A picture that the namer was unsure of may still have been named by the app.
	if labelled, _ := IconName(e.Label); known && e.Icon == "" && e.Text == "" && labelled == want && (e.Kind == Icon || e.Kind == Button) {
		return lookAlike
	}
	return unlike
}

// ShortID is ResourceID without the package that Android puts first, as in "org.example:id/save".
func (e Element) ShortID() string {
	if _, name, found := strings.Cut(e.ResourceID, ":id/"); found {
		return name
	}
	return e.ResourceID
}

func (e Element) idLikeness(id string) likeness {
	if id != "" && (e.ResourceID == id || e.ShortID() == id) {
		return identical
	}
	return unlike
}

// anything returns what a target without a name, such as `right-of "Coins"`, can mean in the element.
func (e Element) anything(purpose Purpose) []Match {
	whole := wholeElement(e)
	if e.Kind.holdsOthers() || (purpose == ToRead && whole.Text == "" && e.Kind != Input) {
		return nil
	}
	return []Match{whole}
}

func (k Kind) holdsOthers() bool {
	switch k {
	case List, Scroll, Pager, Toolbar, Tabs, BottomNav, Drawer, WebView:
		return true
	default:
		return false
	}
}

// isControl reports whether the element itself takes a tap.
func (e Element) isControl() bool {
	switch e.Kind {
	case Button, Input, Checkbox, Radio, Switch, Slider, Select, Link:
		return true
	default:
		return e.Flags.Has(Clickable) && !e.Kind.holdsOthers()
	}
}

// Size is the screen's width and height.
func (m *Map) Size() image.Point { return image.Pt(m.Width, m.Height) }

// point matches a position if it is on the screen.
func (m *Map) point(at Position) []Match {
	p := at.Point(m.Size())
	if at.X.Percent && p.X == m.Width {
		p.X--
	}
	if at.Y.Percent && p.Y == m.Height {
		p.Y--
	}
	if !p.In(image.Rectangle{Max: m.Size()}) {
		return nil
	}
	dot := image.Rectangle{Min: p, Max: p.Add(image.Pt(1, 1))}
	under, found := m.smallestAround(dot, func(e Element) bool { return inFront(e) && !e.Kind.holdsOthers() })
	if !found {
		under = Element{Kind: Image, Bounds: dot}
	}
	match := wholeElement(under)
	match.Bounds = dot
	return []Match{match}
}
