package fuse

import (
	"cmp"
	"image"
	"slices"

	"mobagent/screen"
)

// onPlate is the share of a text or icon that must lie on a plate to belong to it; detected boxes are a little loose.
const onPlate = 0.7

// fillPlates gives each button and field without a text of its own what lies on it.
func fillPlates(items []*item, frame image.Rectangle) []*item {
	var plates []*item
	contents := newIndex[*item](frame)
	for _, it := range items {
		switch {
		case it.Text == "" && (it.Kind == screen.Button || it.Kind == screen.Input || it.Kind == screen.Select || it.Kind == screen.Link):
			plates = append(plates, it)
		case it.Text != "" || it.Kind == screen.Icon || it.Kind.Toggles():
			contents.add(it.ink(), it)
		}
	}
	// The smallest plate takes first, which leaves a button inside a field its text.
	slices.SortStableFunc(plates, func(a, b *item) int { return cmp.Compare(screen.Area(a.Bounds), screen.Area(b.Bounds)) })
	for _, plate := range plates {
		var texts, marks []*item
		for it := range contents.overlapping(plate.Bounds) {
			switch {
			case it.gone || it.Key != plate.Key || screen.Covered(it.ink(), plate.Bounds) < onPlate:
			case it.Text != "" && !it.Kind.Toggles():
				texts = append(texts, it)
			default:
				marks = append(marks, it)
			}
		}
		slices.SortStableFunc(texts, func(a, b *item) int {
			return cmp.Or(cmp.Compare(a.center().Y, b.center().Y), cmp.Compare(a.center().X, b.center().X))
		})
		if !plate.inTree() {
			plate.plate = plate.Bounds
		}
		if plate.Kind == screen.Input {
			plate.fillField(texts)
		} else {
			plate.fillButton(texts, marks)
		}
	}
	return remaining(items)
}

func (it *item) fillButton(texts, marks []*item) {
	switch {
	case len(texts) == 1:
		it.take(texts[0])
	case len(texts) > 1:
		// A card, or a label over its price. Which text names it is unknown, so each stays a target in the plate's colour.
		for _, text := range texts {
			if text.plate.Empty() {
				text.plate = it.plate
			}
			if !text.inTree() {
				text.Flags |= screen.Clickable
			}
		}
		it.gone = !it.inTree()
	case len(marks) == 1 && !it.inTree():
		marks[0].plate, it.gone = it.Bounds, true
		if marks[0].Kind == screen.Icon && !marks[0].inTree() {
			marks[0].Flags |= screen.Clickable
		}
	default:
		it.gone = !it.inTree() // A plate with no text and no single icon is a panel or a stray.
	}
}

// fillField tells a field's value from a label that floats above it, and from a prefix or a unit beside it.
func (it *item) fillField(texts []*item) {
	if slices.ContainsFunc(texts, func(text *item) bool { return text.Kind == screen.Input }) {
		it.gone = !it.inTree()
		return
	}
	texts = slices.DeleteFunc(texts, func(text *item) bool { return text.Kind != screen.Text })
	if len(texts) > 1 && texts[0].ink().Max.Y <= texts[1].center().Y && texts[0].lineHeight() < texts[1].lineHeight()*11/10 &&
		texts[0].shade.ink.distance(texts[1].shade.ink) > faintest {
		it.Label, texts = cmp.Or(it.Label, texts[0].Text), texts[1:]
	}
	if len(texts) == 0 {
		return
	}
	value := slices.MaxFunc(texts, func(a, b *item) int { return cmp.Compare(screen.Area(a.ink()), screen.Area(b.ink())) })
	if it.inTree() && value.inTree() { // The tree says that the field is empty, so this is its placeholder.
		it.Label, it.Lines, value.gone = cmp.Or(it.Label, value.Text), value.Lines, true
		return
	}
	it.take(value)
}

// take makes one item of a plate and its text. The tree's word counts, whichever of the two it came with.
func (it *item) take(text *item) {
	if text.inTree() && !it.inTree() {
		text.plate, text.Sources, it.gone = it.Bounds, text.Sources|it.Sources, true
		if text.Kind == screen.Text && it.Kind == screen.Button && text.Flags.Has(screen.Clickable) {
			text.Kind = screen.Button
		}
		return
	}
	if text.inTree() && (text.Kind != screen.Text || text.ResourceID != "" && it.ResourceID != "") {
		return // A control of its own, or a second id that a target may name.
	}
	it.Text, it.Lines, it.ExactText, it.shade, it.Behind = text.Text, text.Lines, text.ExactText, text.shade, text.Behind
	it.Label, it.ResourceID = cmp.Or(it.Label, text.Label), cmp.Or(it.ResourceID, text.ResourceID)
	it.Sources, it.Confidence, it.Flags = it.Sources|text.Sources, text.Confidence, it.Flags|text.Flags
	text.gone = true
}

// lineHeight is that of the item's first line, or of the whole item when it has none.
func (it *item) lineHeight() int {
	if len(it.Lines) == 0 {
		return it.Bounds.Dy()
	}
	return it.Lines[0].Bounds.Dy()
}
