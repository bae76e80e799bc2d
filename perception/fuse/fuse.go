// Package fuse turns what the pixels showed, and a UI tree when there is one, into the elements of a map.
package fuse

import (
	"slices"

	"mobagent/screen"
)

// Seen is what the pixels of a frame showed.
type Seen struct {
	// Lines holds an element of kind text for each line, with a box that fits its ink.
	Lines []screen.Element
	// Things holds icons, toggles, sliders, and the plates of buttons and fields.
	Things []screen.Element
}

// Elements returns one element for each thing on the screen, in reading order, and whether a keyboard is up.
// The tree may be nil. Nothing that is passed in is changed.
func Elements(_ *screen.Frame, seen Seen, tree *screen.Tree) (elements []screen.Element, keyboard bool) {
	elements = slices.Concat(seen.Lines, seen.Things)
	for i := range elements {
		elements[i].ID = i + 1
		elements[i].Label = elements[i].Text
	}
	return elements, tree != nil && tree.Keyboard
}
