// Package fuse turns what the pixels showed, and a UI tree when there is one, into the elements of a map.
package fuse

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"mobagent/screen"
)

// Seen is what the pixels of a frame showed.
type Seen struct {
	// Lines holds an element of kind text for each line, with a box that fits its ink.
	Lines []screen.Element
	// Things holds icons, toggles, sliders, the plates of buttons and fields, and game pieces of kind image.
	Things []screen.Element
}

// An item is an element in the making.
type item struct {
	screen.Element
	shade shade
	// plate is the shape that the element is drawn on, where it has one of its own.
	plate image.Rectangle
	// gone marks an item that has become part of another.
	gone bool
}

// A scene is a frame with the items on it.
type scene struct {
	picture
	lines, things []*item
	keyboard      image.Rectangle
	veil          veil
}

// Elements returns one element for each thing on the screen, in reading order, and whether a keyboard is up.
// The tree may be nil. Nothing that is passed in is changed.
func Elements(frame *screen.Frame, seen Seen, tree *screen.Tree) (elements []screen.Element, keyboard bool) {
	s := newScene(picture{frame.Pixels}, seen)
	layout := newLayout(tree, s.Rect)
	if s.keyboard = layout.keyboard; s.keyboard.Empty() {
		s.keyboard = s.findKeyboard(layout.typing)
	}
	s.markKeys()
	s.veil = s.findVeil(layout.panels())

	items := layout.merge(s)
	items = slices.Concat(items, s.blocks(), remaining(s.things))
	for _, it := range items {
		it.Behind = it.Behind || s.isBehind(it)
	}
	items = fillPlates(items, s.Rect)
	items = slices.DeleteFunc(items, s.isGap)
	s.addCaptions(items)
	// Words behind a dialog still say where the app is. An icon there, or on the keyboard, is only something not to tap.
	items = slices.DeleteFunc(items, func(it *item) bool { return (it.Behind || it.Key) && it.Text == "" && !it.inTree() })
	s.addColors(items)
	return numbered(items), layout.typing || !s.keyboard.Empty()
}

func newScene(p picture, seen Seen) *scene {
	s := &scene{picture: p}
	for _, e := range seen.Lines {
		if len(e.Lines) == 0 {
			e.Lines = []screen.Line{{Text: e.Text, Bounds: e.Bounds}}
		}
		for _, line := range e.Lines {
			if line.Bounds = line.Bounds.Intersect(p.Rect); strings.TrimSpace(line.Text) != "" && !line.Bounds.Empty() {
				s.lines = append(s.lines, s.newLine(e, line))
			}
		}
	}
	for _, e := range seen.Things {
		if e.Bounds = e.Bounds.Intersect(p.Rect); !e.Bounds.Empty() {
			e.Sources |= screen.FromDetector
			s.things = append(s.things, &item{Element: e, shade: s.shadeOf(e.Bounds)})
		}
	}
	things := indexOf(s.things, p.Rect)
	s.things = slices.DeleteFunc(s.things, func(piece *item) bool { return piece.Kind == screen.Image && piece.holdsAnother(things) })
	return s
}

func (it *item) holdsAnother(things *index[*item]) bool {
	for other := range things.overlapping(it.Bounds) {
		if other != it && other.center().In(it.Bounds) {
			return true
		}
	}
	return false
}

// newLine makes an item of one line, with the sources and confidence of the element that it comes from.
func (s *scene) newLine(from screen.Element, line screen.Line) *item {
	from.Kind, from.Text, from.Lines, from.Bounds = screen.Text, line.Text, []screen.Line{line}, line.Bounds
	from.Sources |= screen.FromOCR
	return &item{Element: from, shade: s.shadeOf(line.Bounds)}
}

func (it *item) center() image.Point { return screen.Center(it.Bounds) }

func (it *item) inTree() bool { return it.Sources.Has(screen.FromTree) }

func (it *item) sameLayer(other *item) bool { return it.Behind == other.Behind && it.Key == other.Key }

// ink is the box of the item's text where the pixels placed it, and otherwise the whole item.
func (it *item) ink() image.Rectangle {
	var box image.Rectangle
	for _, line := range it.Lines {
		box = box.Union(line.Bounds)
	}
	return cmp.Or(box, it.Bounds)
}

func remaining(items []*item) []*item {
	return slices.DeleteFunc(slices.Clone(items), func(it *item) bool { return it.gone })
}

// abilities is what the look of a thing promises, where no tree tells.
var abilities = map[screen.Kind]screen.Flags{
	screen.Button: screen.Clickable, screen.Input: screen.Clickable | screen.Editable,
	screen.Checkbox: screen.Clickable, screen.Radio: screen.Clickable, screen.Switch: screen.Clickable,
}

func numbered(items []*item) []screen.Element {
	elements := make([]screen.Element, len(items))
	for i, it := range items {
		it.Unlabelled = it.Label == "" && it.Text == "" && it.Icon != ""
		it.Label = cmp.Or(it.Label, it.Text, it.Icon)
		if !it.inTree() {
			it.Flags |= abilities[it.Kind]
		}
		elements[i] = it.Element
	}
	screen.SortForReading(elements)
	for i := range elements {
		elements[i].ID = i + 1
	}
	return elements
}
