//go:build opencv

package sprite

import "image"

const (
	// roughError is the error that a proposal may have, as a share of that of a plain patch of the sprite's mean colour.
	roughError = 0.8
	// roughNoise is the squared error of a cell that compression and rounding make in a perfect match.
	roughNoise = 40
)

// A stencil is a grid in one channel, as OpenCV slides it. A sprite may lie half a cell off any place that is tried,
// so the stencil is blurred, like the frame, and leaves out the rim, where the backdrop would mix in.
type stencil struct {
	size           image.Point
	levels, solids []byte
	count          float64 // of solid cells
	variance       float64
}

// newStencil leaves out the cells that have less than a share of solid cells around them.
func newStencil(g *grid, axis rgb, leastSolid float64) stencil {
	s := stencil{size: image.Pt(g.columns-2, g.rows-2)}
	s.levels, s.solids = make([]byte, s.size.X*s.size.Y), make([]byte, s.size.X*s.size.Y)
	var sum, squares float64
	for i := range s.levels {
		if c, solidShare := g.blurredAt(1+i%s.size.X, 1+i/s.size.X); solidShare >= leastSolid {
			level := project(c, axis)
			s.levels[i], s.solids[i] = uint8(level), 1
			s.count, sum, squares = s.count+1, sum+level, squares+level*level
		}
	}
	if s.count > 0 {
		s.variance = (squares - sum*sum/s.count) / s.count
	}
	return s
}

// limit is the most squared error that a proposal may have.
func (s stencil) limit() float32 { return float32(s.count * (roughError*s.variance + roughNoise)) }

// blurredAt is the colour of an inner cell after a 3×3 Gaussian blur among solid cells, and the share that those have in it.
func (g *grid) blurredAt(x, y int) (color rgb, solidShare float64) {
	kernel := [3]float64{0.25, 0.5, 0.25}
	for i := range 9 {
		if c := g.cells[(y+i/3-1)*g.columns+x+i%3-1]; c.weight > 0 {
			weight := kernel[i/3] * kernel[i%3]
			color, solidShare = color.plus(c.color.times(weight)), solidShare+weight
		}
	}
	return color.times(1 / solidShare), solidShare
}
