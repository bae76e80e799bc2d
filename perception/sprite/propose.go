//go:build opencv

package sprite

import (
	"cmp"
	"image"
	"slices"

	"gocv.io/x/gocv"
)

const (
	// roughError is the error that a proposal may have, as a share of that of a plain patch of the sprite's mean colour.
	roughError = 0.8
	// roughNoise is the squared error of a cell that compression and rounding make in a perfect match.
	roughNoise = 40
)

// propose lists the places that look roughly like the pattern at a scale, the best first.
func propose(scene *pyramid, p *pattern, scale float64) []pose {
	grid := p.rough
	cell := vector{p.size.x * scale / float64(grid.columns), p.size.y * scale / float64(grid.rows)}
	level := scene.levelFor(min(cell.x, cell.y))
	plane := scene.plane(level)
	covered := vectorOf(plane.Rect.Max.Mul(1 << level))
	shrunk := image.Pt(int(covered.x/cell.x+0.5), int(covered.y/cell.y+0.5))
	// Under half a pixel a cell, there is too little of the sprite left to tell it from anything else.
	if shrunk.X < grid.columns || shrunk.Y < grid.rows || min(cell.x, cell.y) < 0.5 {
		return nil
	}
	errs, columns := squaredErrors(plane, shrunk, grid, p.axis)

	var places []int
	limit := float32(grid.weight * (roughError*grid.varianceAlong(p.axis) + roughNoise))
	for i, e := range errs {
		if e < limit && lowestAround(errs, columns, i) {
			places = append(places, i)
		}
	}
	slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(errs[a], errs[b]) })
	poses := make([]pose, len(places))
	for i, place := range places {
		x, y := float64(place%columns)+float64(grid.columns)/2, float64(place/columns)+float64(grid.rows)/2
		poses[i] = pose{vector{x * covered.x / float64(shrunk.X), y * covered.y / float64(shrunk.Y)}, scale}
	}
	return poses
}

// squaredErrors slides the grid over the plane, shrunk to a pixel a cell, and returns the error at each place by rows.
func squaredErrors(plane *image.Gray, size image.Point, grid *grid, axis rgb) (errs []float32, columns int) {
	levels, solids := make([]byte, len(grid.cells)), make([]byte, len(grid.cells))
	for i, c := range grid.cells {
		levels[i] = uint8(project(c.color, axis))
		if c.weight > 0 {
			solids[i] = 1
		}
	}
	shrunk, result, none := gocv.NewMat(), gocv.NewMat(), gocv.NewMat()
	defer shrunk.Close()
	defer result.Close()
	defer none.Close()
	withMat(plane.Pix, plane.Rect.Max, gocv.MatTypeCV8U, func(whole gocv.Mat) {
		gocv.Resize(whole, &shrunk, size, 0, 0, gocv.InterpolationLinear)
	})
	gridSize := image.Pt(grid.columns, grid.rows)
	withMat(levels, gridSize, gocv.MatTypeCV8U, func(template gocv.Mat) {
		withMat(solids, gridSize, gocv.MatTypeCV8U, func(mask gocv.Mat) {
			if !slices.Contains(solids, 0) {
				mask = none // A mask doubles the work.
			}
			gocv.MatchTemplate(shrunk, template, &result, gocv.TmSqdiff, mask)
		})
	})
	errs, _ = result.DataPtrFloat32() // MatchTemplate always gives one block of float32.
	return slices.Clone(errs), result.Cols()
}

// lowestAround reports whether no neighbour of a place has a lower error; of equals, the first counts.
func lowestAround(errs []float32, columns, place int) bool {
	x, y := place%columns, place/columns
	for row := max(0, y-1); row < min(len(errs)/columns, y+2); row++ {
		for column := max(0, x-1); column < min(columns, x+2); column++ {
			if other := row*columns + column; errs[other] < errs[place] || errs[other] == errs[place] && other < place {
				return false
			}
		}
	}
	return true
}
