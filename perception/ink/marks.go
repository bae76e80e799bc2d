// Package ink measures lettering on plain ground, to the pixel: what the networks only estimate.
package ink

import (
	"image"
	"slices"

	"mobagent/verifier/pixeldiff"
)

const (
	// noise is more than JPEG leaves on plain ground, and less than the faintest legible text.
	noise = 16
	// inkShare of the full contrast makes a pixel ink. A thin stroke that is spread over two pixels still has it.
	inkShare = 0.35
)

// A Sheet tells ink from paper around one line of text.
type Sheet struct {
	pixels    *image.RGBA
	line      image.Rectangle
	paper     []byte
	threshold uint8
}

// Around returns the sheet that a line is written on, and whether that is plain enough to measure anything.
func Around(pixels *image.RGBA, line image.Rectangle) (*Sheet, bool) {
	s := &Sheet{pixels: pixels, line: line.Intersect(pixels.Rect)}
	if s.line.Empty() {
		return s, false
	}
	margin := line.Dy()/10 + 1
	for _, row := range []int{s.line.Min.Y - 1 - margin, s.line.Max.Y + margin} {
		if row < pixels.Rect.Min.Y || row >= pixels.Rect.Max.Y {
			continue
		}
		s.paper = s.at((s.line.Min.X+s.line.Max.X)/2, row)
		var strength uint8
		for _, y := range []int{s.line.Min.Y + s.line.Dy()/3, s.line.Min.Y + s.line.Dy()/2, s.line.Min.Y + 2*s.line.Dy()/3} {
			for x := s.line.Min.X; x < s.line.Max.X; x++ {
				strength = max(strength, pixeldiff.Distance(s.at(x, y), s.paper))
			}
		}
		if s.threshold = uint8(inkShare * float64(strength)); s.threshold >= noise && s.isPaper(row) {
			return s, true
		}
	}
	return s, false
}

func (s *Sheet) at(x, y int) []byte { return s.pixels.Pix[s.pixels.PixOffset(x, y):][:3] }

// isPaper reports whether a row is plain along the line. It allows for a caret, which is taller than the letters.
func (s *Sheet) isPaper(row int) bool {
	rough := 0
	for x := s.line.Min.X; x < s.line.Max.X; x++ {
		if s.inked(x, row) {
			rough++
		}
	}
	return rough <= s.widestStroke()
}

// widestStroke is that of a caret or of a bold letter.
func (s *Sheet) widestStroke() int { return s.line.Dy()/4 + 1 }

// inked reports whether there is ink at a point, which may be outside the picture.
func (s *Sheet) inked(x, y int) bool {
	return image.Pt(x, y).In(s.pixels.Rect) && !s.isPaperColor(s.at(x, y))
}

func (s *Sheet) isPaperColor(pixel []byte) bool {
	// Most paper is exactly one colour.
	return [3]byte(pixel) == [3]byte(s.paper) || pixeldiff.Distance(pixel, s.paper) <= s.threshold
}

// column returns the box of the ink in one column, from top to bottom; it is empty if there is none.
func (s *Sheet) column(x, top, bottom int) image.Rectangle {
	if x < s.pixels.Rect.Min.X || x >= s.pixels.Rect.Max.X {
		return image.Rectangle{}
	}
	top, bottom = max(top, s.pixels.Rect.Min.Y), min(bottom, s.pixels.Rect.Max.Y)
	if top >= bottom {
		return image.Rectangle{}
	}
	pix, stride := s.pixels.Pix, s.pixels.Stride
	for i := s.pixels.PixOffset(x, top); top < bottom && s.isPaperColor(pix[i:]); i += stride {
		top++
	}
	for i := s.pixels.PixOffset(x, bottom-1); top < bottom && s.isPaperColor(pix[i:]); i -= stride {
		bottom--
	}
	return image.Rect(x, top, x+1, bottom)
}

// Marks returns, from the left, the box of each run of columns in area that have ink: a glyph, or several that touch.
func (s *Sheet) Marks(area image.Rectangle) (marks []image.Rectangle) {
	for x := area.Min.X; x < area.Max.X; x++ {
		column := s.column(x, area.Min.Y, area.Max.Y)
		switch last := len(marks) - 1; {
		case column.Empty():
		case last >= 0 && marks[last].Max.X == x:
			marks[last] = marks[last].Union(column)
		default:
			marks = append(marks, column)
		}
	}
	return marks
}

// Baseline is the row just under most of the marks, of which there must be some.
func Baseline(marks []image.Rectangle) int {
	tallest := slices.MaxFunc(marks, func(a, b image.Rectangle) int { return a.Dy() - b.Dy() }).Dy()
	var bottoms []int
	for _, mark := range marks {
		if 2*mark.Dy() >= tallest {
			bottoms = append(bottoms, mark.Max.Y)
		}
	}
	slices.Sort(bottoms)
	return bottoms[(len(bottoms)-1)/2]
}

// IsOval reports whether a mark has the outline of a zero, whatever is inside it: slim, round-cornered, and with no waist or opening.
func (s *Sheet) IsOval(mark image.Rectangle) bool {
	const narrowest = 12 // below this width, the waist of an 8 is within a pixel of its sides
	left, right, top, bottom, middle := mark.Min.X, mark.Max.X-1, mark.Min.Y, mark.Max.Y-1, (mark.Min.X+mark.Max.X)/2
	if mark.Dx() < narrowest || 5*mark.Dx() > 4*mark.Dy() || !s.inked(middle, top+1) || !s.inked(middle, bottom-1) ||
		s.inked(left+1, top+1) || s.inked(right-1, top+1) || s.inked(left+1, bottom-1) || s.inked(right-1, bottom-1) {
		return false
	}
	for y := top + mark.Dy()/3; y <= bottom-mark.Dy()/3; y++ {
		if !s.inked(left+1, y) || !s.inked(right-1, y) {
			return false
		}
	}
	return true
}
