package annotate

import (
	"image"

	"mobagent/screen"
)

// cell is the side, in pixels, of the squares in which the layout remembers what is taken.
const cell = 4

// What it costs to cover a cell: a hidden number is worse than a hidden word.
const (
	contentCost = 1
	tagCost     = 8
)

// A tagLayout finds room for numbers, off each other and off the text and icons that they name.
type tagLayout struct {
	frame   image.Rectangle
	columns int
	costs   []uint8
}

func newTagLayout(frame image.Rectangle, elements []screen.Element) *tagLayout {
	columns := frame.Dx()/cell + 1
	layout := &tagLayout{frame, columns, make([]uint8, columns*(frame.Dy()/cell+1))}
	for _, e := range elements {
		if e.Kind == screen.Icon || e.Kind.Toggles() && len(e.Lines) == 0 {
			layout.take(e.Bounds, contentCost)
		}
		for _, line := range e.Lines {
			layout.take(line.Bounds, contentCost)
		}
	}
	return layout
}

// place returns the clearest spot for a tag that touches box, and takes it.
func (l *tagLayout) place(box image.Rectangle, size image.Point) image.Rectangle {
	left, right, above := box.Min.X, box.Max.X-size.X, box.Min.Y-size.Y
	var best image.Rectangle
	lowest := -1
	for _, corner := range []image.Point{
		{left, above}, {left - size.X, box.Min.Y}, box.Min, {right, above},
		{box.Max.X, box.Min.Y}, {left, box.Max.Y}, {right, box.Max.Y},
	} {
		corner.X = max(0, min(corner.X, l.frame.Max.X-size.X))
		corner.Y = max(0, min(corner.Y, l.frame.Max.Y-size.Y))
		tag := image.Rectangle{Min: corner, Max: corner.Add(size)}
		cost := 0
		l.visit(tag, func(c *uint8) { cost += int(*c) })
		if lowest < 0 || cost < lowest {
			best, lowest = tag, cost
		}
	}
	l.take(best, tagCost)
	return best
}

func (l *tagLayout) take(box image.Rectangle, cost uint8) {
	l.visit(box, func(c *uint8) { *c = max(*c, cost) })
}

func (l *tagLayout) visit(box image.Rectangle, each func(cost *uint8)) {
	box = box.Intersect(l.frame)
	for y := box.Min.Y / cell; y < box.Max.Y/cell; y++ {
		for x := box.Min.X / cell; x < box.Max.X/cell; x++ {
			each(&l.costs[y*l.columns+x])
		}
	}
}
