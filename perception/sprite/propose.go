//go:build opencv

package sprite

import (
	"cmp"
	"image"
	"slices"

	"gocv.io/x/gocv"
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
	errs, columns := squaredErrors(plane, shrunk, p.stencil)

	var places []int
	limit := p.stencil.limit()
	for i, e := range errs {
		if e < limit && lowestAround(errs, columns, i) {
			places = append(places, i)
		}
	}
	slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(errs[a], errs[b]) })
	poses := make([]pose, len(places))
	for i, place := range places {
		x, y := float64(place%columns)+float64(p.stencil.size.X)/2, float64(place/columns)+float64(p.stencil.size.Y)/2
		poses[i] = pose{vector{x * covered.x / float64(shrunk.X), y * covered.y / float64(shrunk.Y)}, scale}
	}
	return poses
}

// squaredErrors slides the stencil over the plane, shrunk to a pixel a cell, and returns the error at each place by rows.
func squaredErrors(plane *image.Gray, size image.Point, s stencil) (errs []float32, columns int) {
	shrunk, result, none := gocv.NewMat(), gocv.NewMat(), gocv.NewMat()
	defer shrunk.Close()
	defer result.Close()
	defer none.Close()
	withMat(plane.Pix, plane.Rect.Max, gocv.MatTypeCV8U, func(whole gocv.Mat) {
		gocv.Resize(whole, &shrunk, size, 0, 0, gocv.InterpolationLinear)
	})
	gocv.GaussianBlur(shrunk, &shrunk, image.Pt(3, 3), 0, 0, gocv.BorderReplicate)
	withMat(s.levels, s.size, gocv.MatTypeCV8U, func(template gocv.Mat) {
		withMat(s.solids, s.size, gocv.MatTypeCV8U, func(mask gocv.Mat) {
			if !slices.Contains(s.solids, 0) {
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
