package screen

import (
	"image"
	"math"
	"strconv"
)

// A Target says which element a step means. The zero Target stands for any element.
type Target struct {
	By    By       `json:"by,omitempty"`
	Value string   `json:"value,omitempty"` // the text, pattern, name, path or selector, or a point that has variables
	At    Position `json:"at,omitzero"`     // for ByPoint
	Kind  Kind     `json:"kind,omitempty"`  // only elements of this kind
	Color string   `json:"color,omitempty"` // only elements of this colour, one of Colors
	// States and Relations must all hold.
	States    []State    `json:"states,omitempty"`
	Relations []Relation `json:"relations,omitempty"`
	Nth       int        `json:"nth,omitempty"`          // picks one match in reading order, from 1
	LateNth   string     `json:"nth_variable,omitempty"` // stands for Nth until a flow's variables are filled in
	Or        *Target    `json:"or,omitempty"`           // tried when this one matches nothing
}

// By is the way in which a target names an element. Those that end in a colon are written before the value.
type By string

// The ways to name an element.
const (
	ByAnything By = ""
	ByLabel    By = "label"
	ByWords    By = "contains"
	ByPattern  By = "pattern"
	ByIcon     By = "icon:"
	ByImage    By = "image:"
	ByID       By = "id:"
	ByCSS      By = "css:"
	ByXPath    By = "xpath:"
	ByPoint    By = "at:"
)

// ReadsText reports whether Value is compared with an element's text.
func (b By) ReadsText() bool { return b == ByLabel || b == ByWords || b == ByPattern }

// QueriesDOM reports whether Value is a selector that only a browser can answer.
func (b By) QueriesDOM() bool { return b == ByCSS || b == ByXPath }

// A State is a condition of an element.
type State string

// The states that a target can ask for.
const (
	IsEnabled   State = "enabled"
	IsDisabled  State = "disabled"
	IsChecked   State = "checked"
	IsUnchecked State = "unchecked"
	IsSelected  State = "selected"
	IsFocused   State = "focused"
)

// A Relation ties a target to another element.
type Relation struct {
	Place  Place  `json:"place"`
	Anchor Target `json:"anchor"`
}

// A Place is where an element lies, seen from an anchor.
type Place string

// The places of a relation.
const (
	RightOf Place = "right-of"
	LeftOf  Place = "left-of"
	Above   Place = "above"
	Below   Place = "below"
	Near    Place = "near"
	Within  Place = "within"
)

// A Position is a point on the screen, or a distance across it.
type Position struct {
	X Length `json:"x"`
	Y Length `json:"y"`
}

// A Length is pixels of the frame, or a percentage of its side.
type Length struct {
	Value   float64 `json:"value"`
	Percent bool    `json:"percent,omitempty"`
}

// Pixels measures the length on a side of this many pixels.
func (l Length) Pixels(side int) int {
	if l.Percent {
		return int(math.Round(l.Value * float64(side) / 100))
	}
	return int(math.Round(l.Value))
}

func (l Length) String() string {
	number := strconv.FormatFloat(l.Value, 'f', -1, 64)
	if l.Percent {
		return number + "%"
	}
	return number
}

// Point measures the position on a screen of this size.
func (p Position) Point(size image.Point) image.Point {
	return image.Pt(p.X.Pixels(size.X), p.Y.Pixels(size.Y))
}

func (p Position) String() string { return p.X.String() + "," + p.Y.String() }

// Parts yields the target, its anchors and its alternatives, at any depth.
func (t *Target) Parts(yield func(*Target) bool) { t.eachPart(yield) }

func (t *Target) eachPart(yield func(*Target) bool) bool {
	for ; t != nil; t = t.Or {
		if !yield(t) {
			return false
		}
		for i := range t.Relations {
			if !t.Relations[i].Anchor.eachPart(yield) {
				return false
			}
		}
	}
	return true
}
