package detect

import (
	"image"
	"math"
	"slices"

	"mobagent/screen"
)

// A Survey is the detector's view of one screen at one scale, kept so that the next frame redoes only what changed.
// The zero value has seen nothing. It is not safe for concurrent use.
type Survey struct {
	frame image.Point       // the frame's size
	seen  *image.RGBA       // the frame scaled to whole blocks
	cells []byte            // the network's answer, row by row, with `channels` bytes a cell
	stale []image.Rectangle // the parts of seen that show an older frame

	// Memory reused from frame to frame.
	visited []bool
	stirred []int
	core    []image.Point
}

// Changed tells the survey that the next frame differs from the last one in an area.
func (s *Survey) Changed(area image.Rectangle) {
	if s.seen == nil {
		return
	}
	size := s.seen.Rect.Size()
	// A pixel to spare, since a scaled pixel blends its neighbours.
	area = grown(area, 1, 1)
	area = image.Rect(area.Min.X*size.X/s.frame.X, area.Min.Y*size.Y/s.frame.Y, area.Max.X*size.X/s.frame.X+1, area.Max.Y*size.Y/s.frame.Y+1)
	s.stale = joined(s.stale, area.Intersect(s.seen.Rect))
}

// Forget tells the survey that the next frame has nothing to do with the last one.
func (s *Survey) Forget() { s.Changed(image.Rectangle{Max: s.frame}) }

// Outdated reports whether so much has changed that the survey would save the next look nothing.
func (s *Survey) Outdated() bool {
	return len(s.stale) > 0 && slices.Contains(s.affected(), s.seen.Rect)
}

// fit starts over unless the survey is already of such frames at that scale.
func (s *Survey) fit(frame image.Point, scale float64) {
	blocks := func(side int) int { return block * max(1, int(math.Round(float64(side)*scale/block))) }
	bounds := image.Rect(0, 0, blocks(frame.X), blocks(frame.Y))
	if s.frame == frame && s.seen.Rect == bounds {
		return
	}
	var memory []byte
	if s.seen != nil {
		memory = s.seen.Pix
	}
	s.frame, s.stale = frame, []image.Rectangle{bounds}
	s.seen = &image.RGBA{Pix: sized(memory, 4*screen.Area(bounds)), Stride: 4 * bounds.Dx(), Rect: bounds}
	s.cells = sized(s.cells, channels*s.columns()*s.rows())
}

func (s *Survey) columns() int { return s.seen.Rect.Dx() / stride }
func (s *Survey) rows() int    { return s.seen.Rect.Dy() / stride }

// affected returns the blocks whose cells depend on a stale pixel.
func (s *Survey) affected() (areas []image.Rectangle) {
	work := 0
	for _, stale := range s.stale {
		area := grown(stale, reachAfter, reachBefore).Intersect(s.seen.Rect)
		area = image.Rectangle{area.Min.Div(block).Mul(block), area.Max.Add(image.Pt(block-1, block-1)).Div(block).Mul(block)}
		areas = append(areas, area)
		work += screen.Area(grown(area, reachBefore, reachAfter).Intersect(s.seen.Rect))
	}
	if work >= screen.Area(s.seen.Rect) {
		return []image.Rectangle{s.seen.Rect}
	}
	return areas
}

// joined adds an area to a list, merged with those so near that one patch costs less than two.
func joined(areas []image.Rectangle, area image.Rectangle) []image.Rectangle {
	cost := func(r image.Rectangle) int { return screen.Area(r.Inset(-reachBefore - reachAfter)) }
	for !area.Empty() {
		i := slices.IndexFunc(areas, func(other image.Rectangle) bool { return cost(area.Union(other)) <= cost(area)+cost(other) })
		if i < 0 {
			return append(areas, area)
		}
		area = area.Union(areas[i])
		areas = slices.Delete(areas, i, i+1)
	}
	return areas
}

func grown(r image.Rectangle, before, after int) image.Rectangle {
	return image.Rect(r.Min.X-before, r.Min.Y-before, r.Max.X+after, r.Max.Y+after)
}

// sized returns a slice of that length with arbitrary contents, in the old one's memory if it fits.
func sized[T any](old []T, length int) []T { return slices.Grow(old[:0], length)[:length] }
