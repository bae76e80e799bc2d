//go:build opencv

package sprite

import (
	"image"
	"math"
)

const (
	// roughCells and fineCells are the square roots of how many solid cells the two grids have.
	roughCells, fineCells = 13, 32
	// finestCell is the least side of a fine cell in pixels: below it, resampling and JPEG decide the colour.
	finestCell = 2
	// roughAlpha lets a little backdrop into the rough cells, so that a thin sprite keeps enough of them.
	roughAlpha = 200
	// hopeless is the rough error, as a share of the variance, past which a close look cannot end in a match.
	hopeless = 0.35
	// sizeSlack is how far past half and double a fit may go, as sizes are rounded to pixels.
	sizeSlack = 1.05
)

// A pattern is a sprite made ready for searching.
type pattern struct {
	gridMaker
	axis      rgb
	solidSide float64 // of a square as large as the sprite's solid part
	rough     *grid
	stencil   stencil
	tolerance tolerance
}

func newPattern(pixels *image.RGBA, look appearance, allowed tolerance) *pattern {
	p := &pattern{gridMaker: newGridMaker(pixels, look.solidShare == 1 && allowed == artwork), axis: look.axis, tolerance: allowed}
	p.solidSide = math.Sqrt(p.size.x * p.size.y * look.solidShare)
	// Thin strokes and fine lettering vanish from large cells, and get smaller ones.
	for side := max(1, p.solidSide/roughCells); ; side = max(1, side*0.8) {
		p.rough = p.grid(side, roughAlpha)
		p.stencil = newStencil(p.rough, look.axis, 0.9)
		enough := p.stencil.count >= roughCells*roughCells/3
		if side == 1 && !enough {
			p.stencil = newStencil(p.rough, look.axis, 0.25) // All of it is rim.
		}
		if side == 1 || enough && (p.stencil.variance >= look.spread*look.spread/16 || side < p.solidSide/(2*roughCells)) {
			return p
		}
	}
}

// fit moves a proposal to where it fits best, and reports whether the sprite is there.
func (p *pattern) fit(scene *pyramid, at pose) (match, bool) {
	roughSide := p.size.x / float64(p.rough.columns)
	fineSide := max(min(p.solidSide/fineCells, roughSide), finestCell, finestCell/at.scale)
	level := scene.levelFor(fineSide * at.scale / finestCell)
	reach := pose{at.center, at.scale * 1.2}.around(p.size).pixels().Inset(-int(roughSide*at.scale) - 2)
	reach = image.Rectangle{Min: reach.Min.Div(1 << level), Max: reach.Max.Div(1 << level)}
	view := newSums(scene.levels[level], reach, 1/float64(int(1)<<level))

	at, colors := p.descend(view, p.rough, at, roughSide*at.scale/2, 2)
	if p.rough.error(colors) > hopeless*p.rough.variance+roughNoise {
		return match{}, false
	}
	fine := p.grid(fineSide, solid)
	if fine.weight < roughCells {
		return match{}, false
	}
	at, colors = p.descend(view, fine, at, fineSide*at.scale/3, 3)
	seen := compare(fine, colors)
	bounds := at.around(p.size).pixels().Intersect(scene.levels[0].Rect)
	return match{at, bounds, seen.correlation}, p.tolerance.allows(seen)
}

// descend shifts and resizes a pose while that lowers the error, by steps that start at so many pixels and halve each
// round. It returns the frame's colours under the grid at the best pose.
func (p *pattern) descend(view *sums, g *grid, best pose, step float64, rounds int) (pose, []rgb) {
	const movesPerRound = 3 // A proposal is at most a cell or so off.
	colors := view.means(nil, best.around(p.size), g.columns, g.rows)
	lowest := g.error(colors)
	var trial []rgb
	try := func(x, y, growth float64) bool {
		next := pose{vector{best.center.x + x, best.center.y + y}, min(max(best.scale+growth, 0.5/sizeSlack), 2*sizeSlack)}
		trial = view.means(trial[:0], next.around(p.size), g.columns, g.rows)
		e := g.error(trial)
		if e >= lowest {
			return false
		}
		best, lowest, colors, trial = next, e, trial, colors
		return true
	}
	for range rounds {
		growth := min(2*step/max(p.size.x, p.size.y), best.scale/10)
		for range movesPerRound {
			across := try(step, 0, 0) || try(-step, 0, 0)
			down := try(0, step, 0) || try(0, -step, 0)
			if resized := try(0, 0, growth) || try(0, 0, -growth); !across && !down && !resized {
				break
			}
		}
		step /= 2
	}
	return best, colors
}
