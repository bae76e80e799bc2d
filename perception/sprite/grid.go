//go:build opencv

package sprite

import (
	"image"
	"image/color"
	"math"
)

// cornerWeight is how much a cut sprite's corners count: around a round thing they hold whatever lay behind it.
const cornerWeight = 0.1

// A grid is a sprite as a few cells of one colour each.
type grid struct {
	columns, rows int
	cells         []cell
	weight        float64 // of all cells together
	mean          rgb
	variance      float64
}

type cell struct {
	color  rgb
	weight float64 // 0 where the sprite is transparent
}

// A gridMaker divides one sprite into grids of any fineness.
type gridMaker struct {
	size           vector
	colors, alphas *sums
	cut            bool // the sprite is a rectangle of a screen, backdrop and all
}

func newGridMaker(pixels *image.RGBA, cut bool) gridMaker {
	alphas := image.NewRGBA(pixels.Rect)
	eachPixel(pixels, func(x, y int, c color.RGBA) { alphas.SetRGBA(x, y, color.RGBA{R: c.A}) })
	return gridMaker{vectorOf(pixels.Rect.Max), newSums(pixels, pixels.Rect, 1), newSums(alphas, pixels.Rect, 1), cut}
}

// grid has cells of about so many of the sprite's pixels a side. Those with less than the given alpha do not count.
func (m gridMaker) grid(side, leastAlpha float64) *grid {
	g := &grid{columns: max(5, int(m.size.x/side+0.5)), rows: max(5, int(m.size.y/side+0.5))}
	whole := box{max: m.size}
	alphas := m.alphas.means(nil, whole, g.columns, g.rows)
	for i, premultiplied := range m.colors.means(nil, whole, g.columns, g.rows) {
		var c cell
		if alpha := alphas[i].r; alpha >= leastAlpha {
			c = cell{premultiplied.times(255 / alpha), 1}
		}
		if m.cut && g.inCorner(i) {
			c.weight *= cornerWeight
		}
		g.cells = append(g.cells, c)
		g.weight += c.weight
		g.mean = g.mean.plus(c.color.times(c.weight))
	}
	if g.weight > 0 {
		g.mean = g.mean.times(1 / g.weight)
		for _, c := range g.cells {
			g.variance += c.weight * c.color.minus(g.mean).power() / g.weight
		}
	}
	return g
}

// inCorner reports whether a cell lies outside the largest pill that fits the grid.
func (g *grid) inCorner(i int) bool {
	radius := float64(min(g.columns, g.rows)) / 2
	x, y := i%g.columns, i/g.columns
	inward := func(at, cells int) float64 { return max(0, radius-float64(min(at, cells-1-at))-0.5) }
	return math.Hypot(inward(x, g.columns), inward(y, g.rows)) > radius-0.5
}

// error is the mean squared difference between the grid and as many colours.
func (g *grid) error(colors []rgb) float64 {
	sum := 0.0
	for i, c := range g.cells {
		sum += c.weight * colors[i].minus(c.color).power()
	}
	return sum / g.weight
}
