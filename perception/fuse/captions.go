package fuse

import (
	"image"
	"slices"
	"strings"
	"unicode"

	"mobagent/screen"
)

// stateWords stand beside a switch without naming it.
var stateWords = []string{"on", "off", "开", "关", "вкл", "выкл"}

// A captioner finds the texts that name controls.
type captioner struct {
	picture
	texts, controls *index[*item]
}

// addCaptions names each toggle, slider and empty field that has no name after the text beside or above it.
func (p picture) addCaptions(items []*item) {
	c := captioner{p, newIndex[*item](p.Rect), newIndex[*item](p.Rect)}
	var nameless []*item
	for _, it := range items {
		isState := slices.ContainsFunc(stateWords, func(word string) bool { return strings.EqualFold(word, it.Text) })
		switch {
		case it.Kind.Toggles() || it.Kind == screen.Slider || it.Kind == screen.Input:
			c.controls.add(it.Bounds, it)
			if it.Label == "" && (it.Text == "" || it.Kind == screen.Input && it.ExactText || it.Kind.Toggles() && isState) {
				nameless = append(nameless, it)
			}
		case (it.Kind == screen.Text || it.Kind == screen.Link) && it.Text != "" && !isState:
			c.texts.add(it.ink(), it)
		}
	}
	for _, control := range nameless {
		caption := c.captionOf(control)
		if caption != nil && control.dwarfs(caption) {
			control.Kind = screen.Input
			caption = c.captionOf(control)
		}
		if caption != nil {
			control.Label = caption.Text
		}
	}
}

// dwarfs reports whether an empty square is too large for the checkbox of a text. It is then a short field,
// whose caption stands before it.
func (it *item) dwarfs(caption *item) bool {
	const largestCheckbox = 2.5 // in font sizes
	return it.Kind == screen.Checkbox && !it.inTree() && !it.Flags.Has(screen.Checked) && len(caption.Lines) > 0 &&
		float64(it.Bounds.Dy()) > largestCheckbox*FontSize(caption.Lines[0])
}

func (c captioner) captionOf(control *item) *item {
	box := control.Bounds
	height := min(box.Dy(), c.Rect.Dx()/8) // A text area is taller than the gap to its caption can be.
	row := func(left, right int) *item {
		return c.nearest(control, image.Rect(left, box.Min.Y, right, box.Min.Y+max(height, box.Dy()*2/3)))
	}
	before := func() *item { return row(0, box.Min.X) }
	after := func() *item { return row(box.Max.X, box.Max.X+3*height) }
	above := func() *item {
		return c.nearest(control, image.Rect(box.Min.X, box.Min.Y-max(height, c.Rect.Dx()/12), screen.Center(box).X, box.Min.Y+box.Dy()/8))
	}
	within := func() *item { return row(box.Min.X, box.Max.X) }

	places := []func() *item{before, above}
	switch {
	case control.Kind.Toggles() && box.Dx() > 4*box.Dy(): // The tree's toggle is a whole row.
		places = []func() *item{within}
	case control.Kind == screen.Switch:
		places = []func() *item{before, after}
	case control.Kind.Toggles():
		places = []func() *item{after, before}
	}
	for _, place := range places {
		if caption := place(); caption != nil {
			return c.titleOver(caption, control)
		}
	}
	return nil
}

// nearest returns the text in an area that is closest to the control, unless an edge or another control lies between them.
func (c captioner) nearest(control *item, area image.Rectangle) (best *item) {
	lowest := 0
	for text := range c.texts.overlapping(area) {
		ink := text.ink()
		// A slider's value and a row's count are no names, though a choice may well be a number.
		if !text.sameLayer(control) || control.Kind != screen.Radio && !strings.ContainsFunc(text.Text, unicode.IsLetter) {
			continue
		}
		if !control.Kind.Toggles() && len(text.Lines) > 2 {
			continue // Only a checkbox is named by a whole paragraph.
		}
		gap := max(0, ink.Min.X-control.Bounds.Max.X, control.Bounds.Min.X-ink.Max.X)
		if cost := gap/8 + abs(screen.Center(ink).Y-control.center().Y); best == nil || cost < lowest {
			best, lowest = text, cost
		}
	}
	if best == nil || c.parted(best.ink(), control.Bounds) {
		return nil
	}
	span := best.ink().Union(control.Bounds)
	for other := range c.controls.overlapping(span) {
		if other != control && other.center().In(span) && !other.Bounds.Overlaps(control.Bounds) {
			return nil
		}
	}
	return best
}

// titleOver goes from a subtitle to its title, when the toggle is level with the two together.
func (c captioner) titleOver(caption, control *item) *item {
	ink, height, level := caption.ink(), caption.lineHeight(), control.center().Y
	if !control.Kind.Toggles() {
		return caption
	}
	for title := range c.texts.overlapping(image.Rect(ink.Min.X, ink.Min.Y-3*height/2, ink.Min.X+height, ink.Min.Y)) {
		both := title.ink().Union(ink)
		if title != caption && title.sameLayer(control) && abs(title.ink().Min.X-ink.Min.X) <= height &&
			abs(screen.Center(both).Y-level) < abs(screen.Center(ink).Y-level) {
			return title
		}
	}
	return caption
}
