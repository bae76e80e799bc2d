package fuse

import (
	"cmp"
	"image"
	"slices"

	"mobagent/screen"
)

const (
	// surveySide samples finely enough to land in the narrowest margin that a dialog leaves.
	surveySide = 56
	// edgeShare of a panel's side must show a step; in places it may have the colour of what is behind it.
	edgeShare = 0.8
	// leastPanel is the least number of samples along a side of a panel, and of what it leaves showing.
	leastPanel = 5
)

// A survey is the brightness of the screen at a grid of points. Its methods count in samples unless they take a panel.
type survey struct {
	area  image.Rectangle
	peaks [surveySide][surveySide]uint8
}

func (p picture) survey(area image.Rectangle) *survey {
	s := &survey{area: area}
	for row := range surveySide {
		for column := range surveySide {
			at := s.point(column, row)
			s.peaks[row][column] = uint8(p.at(at.X, at.Y).peak())
		}
	}
	return s
}

func (s *survey) point(column, row int) image.Point {
	return s.area.Min.Add(image.Pt(s.area.Dx()*(2*column+1)/(2*surveySide), s.area.Dy()*(2*row+1)/(2*surveySide)))
}

// shareOutside is the share of the samples around a panel that are no brighter than peak; 0 when there is next to nothing around it.
func (s *survey) shareOutside(panel image.Rectangle, peak int) float64 {
	panel = panel.Inset(-s.area.Dx() / surveySide)
	all, dim := 0, 0
	for row := range surveySide {
		for column := range surveySide {
			if !s.point(column, row).In(panel) {
				if all++; int(s.peaks[row][column]) <= peak {
					dim++
				}
			}
		}
	}
	if all < surveySide {
		return 0
	}
	return float64(dim) / float64(all)
}

// isModal reports whether a panel lies as a dialog, sheet or drawer does, rather than as any card might.
func (s *survey) isModal(panel image.Rectangle) bool {
	centred := abs(screen.Center(panel).Y-screen.Center(s.area).Y) < s.area.Dy()/16
	return centred || panel.Max.Y >= s.area.Max.Y
}

// panels lists the rectangles that stand out from what is around them, the largest first.
func (s *survey) panels() []image.Rectangle {
	found := slices.Concat(s.dialogs(), s.bands(), s.drawers(), []image.Rectangle{s.litPatch()})
	found = slices.DeleteFunc(found, func(r image.Rectangle) bool { return r.Dx() < 2*leastPanel || r.Dy() < leastPanel })
	slices.SortStableFunc(found, func(a, b image.Rectangle) int { return cmp.Compare(screen.Area(b), screen.Area(a)) })
	const enough = 12 // A striped page has many, and none of the small ones is a dialog.
	found = found[:min(len(found), enough)]
	for i, r := range found {
		// A panel that reaches the survey's edge goes on under the bars.
		top, bottom := s.area.Min.Y+s.area.Dy()*r.Min.Y/surveySide, s.area.Min.Y+s.area.Dy()*r.Max.Y/surveySide
		if r.Min.Y == 0 {
			top = 0
		}
		if r.Max.Y == surveySide {
			bottom += s.area.Dy()
		}
		found[i] = image.Rect(s.area.Dx()*r.Min.X/surveySide, top, s.area.Dx()*r.Max.X/surveySide, bottom)
	}
	return found
}

// steps reports whether a panel's edge could lie between two samples.
func steps(inner, outer uint8) bool {
	return abs(int(inner)-int(outer)) >= faintest/2+int(min(inner, outer))/8
}

// dialogs finds runs of rows with a step at the same distance from both sides.
func (s *survey) dialogs() (found []image.Rectangle) {
	for left := 1; left < surveySide*2/5; left++ {
		right := surveySide - left
		edged := func(row int) bool {
			r := &s.peaks[row]
			return steps(r[left], r[left-1]) && steps(r[right-2], r[min(right+1, surveySide-1)]) ||
				steps(r[right-1], r[right]) && steps(r[left+1], r[max(left-2, 0)])
		}
		for top := 0; top < surveySide; top++ {
			bottom := top
			for row := top; row < surveySide && row <= bottom+1 && edged(top); row++ {
				if edged(row) {
					bottom = row + 1
				}
			}
			if bottom > top {
				found, top = append(found, image.Rect(left, top, right, bottom)), bottom
			}
		}
	}
	return found
}

// edges lists the places at which nearly all samples step from one row to the next, or one column to the next.
func edges(peak func(place, along int) uint8) (places []int) {
	for place := leastPanel; place <= surveySide-leastPanel; place++ {
		count := 0
		for along := range surveySide {
			if steps(peak(place, along), peak(place-1, along)) {
				count++
			}
		}
		if float64(count) >= edgeShare*surveySide {
			places = append(places, place)
		}
	}
	return places
}

// bands finds sheets that rise from the bottom, and dialogs as wide as the screen.
func (s *survey) bands() (found []image.Rectangle) {
	rows := edges(func(row, column int) uint8 { return s.peaks[row][column] })
	for i, top := range rows {
		found = append(found, image.Rect(0, top, surveySide, surveySide))
		for _, bottom := range rows[i+1:] {
			if abs(top+bottom-surveySide) <= 2*leastPanel {
				found = append(found, image.Rect(0, top, surveySide, bottom))
			}
		}
	}
	return found
}

func (s *survey) drawers() (found []image.Rectangle) {
	for _, column := range edges(func(column, row int) uint8 { return s.peaks[row][column] }) {
		found = append(found, image.Rect(0, 0, column, surveySide), image.Rect(column, 0, surveySide, surveySide))
	}
	return found
}

// litPatch is the box of the rows and columns with much that is lit, for a game's panel of no regular shape.
func (s *survey) litPatch() (patch image.Rectangle) {
	var rows, columns [surveySide]int
	for row := range surveySide {
		for column, peak := range s.peaks[row] {
			if peak >= litPeak {
				rows[row]++
				columns[column]++
			}
		}
	}
	for row := range surveySide {
		for column, peak := range s.peaks[row] {
			if peak >= litPeak && rows[row] >= leastPanel && columns[column] >= leastPanel {
				patch = patch.Union(image.Rect(column, row, column+1, row+1))
			}
		}
	}
	if abs(patch.Min.X+patch.Max.X-surveySide) > leastPanel || patch.Dx() == surveySide {
		return image.Rectangle{}
	}
	return patch
}
