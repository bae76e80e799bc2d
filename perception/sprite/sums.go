//go:build opencv

package sprite

import (
	"image"
	"math"
)

type vector struct{ x, y float64 }

func vectorOf(p image.Point) vector { return vector{float64(p.X), float64(p.Y)} }

// A box is a rectangle whose sides may fall between pixels.
type box struct{ min, max vector }

func (b box) pixels() image.Rectangle {
	round := func(v float64) int { return int(math.Round(v)) }
	return image.Rect(round(b.min.x), round(b.min.y), round(b.max.x), round(b.max.y))
}

// A pose is where a sprite's middle lies in a frame, and how much it is enlarged.
type pose struct {
	center vector
	scale  float64
}

func (p pose) around(size vector) box {
	x, y := size.x*p.scale/2, size.y*p.scale/2
	return box{vector{p.center.x - x, p.center.y - y}, vector{p.center.x + x, p.center.y + y}}
}

// sums is a summed-area table of a part of a picture. It gives exact mean colours over any box, which lets a sprite be
// compared at any scale and between pixels.
type sums struct {
	part    image.Rectangle
	shrink  float64 // the picture's size over that of the frame, in which boxes are given
	table   []rgb
	corners []rgb
}

func newSums(pixels *image.RGBA, part image.Rectangle, shrink float64) *sums {
	part = part.Intersect(pixels.Rect)
	stride := part.Dx() + 1
	table := make([]rgb, stride*(part.Dy()+1))
	for y := range part.Dy() {
		row := pixels.Pix[pixels.PixOffset(part.Min.X, part.Min.Y+y):]
		var sum rgb
		for x := range part.Dx() {
			sum = sum.plus(rgb{float64(row[4*x]), float64(row[4*x+1]), float64(row[4*x+2])})
			table[(y+1)*stride+x+1] = table[y*stride+x+1].plus(sum)
		}
	}
	return &sums{part: part, shrink: shrink, table: table}
}

// means divides a box into cells and appends the mean colour of each, by rows. What lies outside the part counts as black.
func (s *sums) means(colors []rgb, b box, columns, rows int) []rgb {
	left, top := b.min.x*s.shrink-float64(s.part.Min.X), b.min.y*s.shrink-float64(s.part.Min.Y)
	width, height := (b.max.x-b.min.x)*s.shrink/float64(columns), (b.max.y-b.min.y)*s.shrink/float64(rows)
	stride := s.part.Dx() + 1
	s.corners = s.corners[:0]
	for row := range rows + 1 {
		y, down := split(top+float64(row)*height, s.part.Dy())
		above, below := s.table[y*stride:], s.table[(y+1)*stride:]
		for column := range columns + 1 {
			x, across := split(left+float64(column)*width, s.part.Dx())
			s.corners = append(s.corners, blend(blend(above[x], above[x+1], across), blend(below[x], below[x+1], across), down))
		}
	}
	perPixel := 1 / (width * height)
	for row := range rows {
		above, below := s.corners[row*(columns+1):], s.corners[(row+1)*(columns+1):]
		for x := range columns {
			colors = append(colors, below[x+1].minus(below[x]).minus(above[x+1]).plus(above[x]).times(perPixel))
		}
	}
	return colors
}

// split returns the pixel in which a position falls, of so many, and how far into it.
func split(position float64, pixels int) (int, float64) {
	switch {
	case position <= 0:
		return 0, 0
	case position >= float64(pixels):
		return pixels - 1, 1
	}
	whole := int(position)
	return whole, position - float64(whole)
}

func blend(a, b rgb, share float64) rgb { return a.plus(b.minus(a).times(share)) }
