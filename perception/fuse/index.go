package fuse

import (
	"image"
	"iter"
	"slices"
)

// cellsPerSide keeps a cell at a few list rows, and a box as large as the screen cheap to file.
const cellsPerSide = 24

// An index finds the boxes near a place without looking at all of them.
type index[T any] struct {
	frame   image.Rectangle
	side    image.Point
	cells   [][]int32
	entries []entry[T]
}

type entry[T any] struct {
	box   image.Rectangle
	value T
}

func newIndex[T any](frame image.Rectangle) *index[T] {
	side := frame.Size().Div(cellsPerSide).Add(image.Pt(1, 1))
	side.X *= 3 // Boxes on a screen are mostly wide.
	return &index[T]{frame: frame, side: side, cells: make([][]int32, cellsPerSide*cellsPerSide/3)}
}

func indexOf(items []*item, frame image.Rectangle) *index[*item] {
	x := newIndex[*item](frame)
	for _, it := range items {
		x.add(it.Bounds, it)
	}
	return x
}

func (x *index[T]) cellAt(p image.Point) int { return p.Y/x.side.Y*cellsPerSide/3 + p.X/x.side.X }

// cellsUnder yields the cells of a box that lies in the frame.
func (x *index[T]) cellsUnder(box image.Rectangle) iter.Seq[int] {
	return func(yield func(int) bool) {
		for y := box.Min.Y - box.Min.Y%x.side.Y; y < box.Max.Y; y += x.side.Y {
			for left := box.Min.X - box.Min.X%x.side.X; left < box.Max.X; left += x.side.X {
				if !yield(x.cellAt(image.Pt(left, y))) {
					return
				}
			}
		}
	}
}

func (x *index[T]) add(box image.Rectangle, value T) {
	box = box.Intersect(x.frame)
	for cell := range x.cellsUnder(box) {
		x.cells[cell] = append(x.cells[cell], int32(len(x.entries)))
	}
	x.entries = append(x.entries, entry[T]{box, value})
}

// overlapping yields once each value whose box overlaps the given one. Within a cell, the last added comes first.
func (x *index[T]) overlapping(box image.Rectangle) iter.Seq[T] {
	return func(yield func(T) bool) {
		box = box.Intersect(x.frame)
		for cell := range x.cellsUnder(box) {
			for _, i := range slices.Backward(x.cells[cell]) {
				e := &x.entries[i]
				if e.box.Overlaps(box) && x.cellAt(e.box.Intersect(box).Min) == cell && !yield(e.value) {
					return
				}
			}
		}
	}
}

// at yields the values whose boxes hold a point, the last added first.
func (x *index[T]) at(p image.Point) iter.Seq[T] {
	return x.overlapping(image.Rectangle{Min: p, Max: p.Add(image.Pt(1, 1))})
}
