package verifier

import (
	"cmp"
	"encoding/json"
	"image"
	"slices"

	"mobagent/screen"
	"mobagent/verifier/pixeldiff"
)

// regionReach joins changes up to two tiles apart, such as the words of a line.
const regionReach = 2

// A Difference is what changed between two pictures.
type Difference struct {
	// Regions bound the changed areas, from the top down, in pixels of the second picture.
	Regions []image.Rectangle
	// Ratio is the share of the pixels that changed, from 0 to 1.
	Ratio float64
	// Resized says that the pictures differ in size, which counts as a change of everything.
	Resized bool
}

// Changed reports whether the pictures differ by more than compression noise.
func (d Difference) Changed() bool { return len(d.Regions) > 0 }

// Compare finds what differs between two pictures, either of which may have been through JPEG or WebP.
// With only two pictures it cannot know what moves by itself: a clock that ticked is a change.
func Compare(before, after *screen.Frame) Difference {
	if before.Bounds() != after.Bounds() {
		return Difference{Regions: []image.Rectangle{after.Bounds()}, Ratio: 1, Resized: true}
	}
	a, b := before.Pixels, after.Pixels
	var grid pixeldiff.Grid
	if grid.Compare(a, b, roundingLevel); grid.Changed == 0 {
		return Difference{}
	}
	levels := beyondNoise(&grid, a, b)
	var d Difference
	pixels := 0
	for _, tiles := range levels.clusters(regionReach) {
		var region patch
		for _, i := range tiles {
			region.measure(a, b, grid.Tile(i), uint8(levels.values[i]))
		}
		if region.pixels > 0 {
			d.Regions = append(d.Regions, region.bounds)
			pixels += region.pixels
		}
	}
	d.Regions = outermost(d.Regions)
	d.Ratio = float64(pixels) / float64(screen.Area(after.Bounds()))
	return d
}

// WithoutStatusBar leaves out what changed only in the strip where an upright phone shows its clock and signal.
func (d Difference) WithoutStatusBar(frame image.Rectangle) Difference {
	d.Regions = slices.DeleteFunc(slices.Clone(d.Regions), func(r image.Rectangle) bool { return r.In(statusBarOf(frame)) })
	return d
}

// outermost drops the regions that lie inside another, and sorts the rest from the top down.
func outermost(regions []image.Rectangle) []image.Rectangle {
	slices.SortFunc(regions, func(a, b image.Rectangle) int {
		return cmp.Or(a.Min.Y-b.Min.Y, a.Min.X-b.Min.X, screen.Area(b)-screen.Area(a))
	})
	var kept, open []image.Rectangle
	for _, r := range regions {
		open = slices.DeleteFunc(open, func(o image.Rectangle) bool { return o.Max.Y <= r.Min.Y })
		if !slices.ContainsFunc(open, r.In) {
			kept, open = append(kept, r), append(open, r)
		}
	}
	return kept
}

// MarshalJSON writes changed, changed_ratio, and regions as [left, top, right, bottom].
func (d Difference) MarshalJSON() ([]byte, error) {
	regions := make([]screen.Box, len(d.Regions))
	for i, r := range d.Regions {
		regions[i] = screen.BoxOf(r)
	}
	return json.Marshal(struct {
		Changed bool         `json:"changed"`
		Ratio   float64      `json:"changed_ratio"`
		Regions []screen.Box `json:"regions"`
		Resized bool         `json:"resized,omitempty"`
	}{d.Changed(), d.Ratio, regions, d.Resized})
}
