package ink

import (
	"image"

	"mobagent/verifier/pixeldiff"
)

// Whole returns the line's box with the thin glyph at either end that a detector easily leaves out: a minus sign or an I before it, an l after it.
func (s *Sheet) Whole() image.Rectangle { return s.line.Union(s.opening()).Union(s.closing()) }

// rows returns the line's rows from left to right, with a margin above and below.
func (s *Sheet) rows(left, right, margin int) image.Rectangle {
	return image.Rect(left, s.line.Min.Y-margin, right, s.line.Max.Y+margin)
}

// crossed reports whether the line's middle row has ink from left to right. That rules out most places at little cost.
func (s *Sheet) crossed(left, right int) bool {
	for x := left; x < right; x++ {
		if s.inked(x, s.line.Min.Y+s.line.Dy()/2) {
			return true
		}
	}
	return false
}

func (s *Sheet) opening() (glyph image.Rectangle) {
	start, height := s.line.Min.X, s.line.Dy()
	blank := func(x int) bool { return s.column(x, s.line.Min.Y+height/4, s.line.Max.Y-height/8).Empty() }
	if !s.crossed(start-2*height/3, start-1) && blank(start-height/4) && blank(start-2) {
		return glyph
	}
	before, head := s.Marks(s.rows(start-2*height, start, height/2)), s.Marks(s.rows(start, min(start+4*height, s.line.Max.X), 0))
	last := len(before) - 1
	// With more before it, it is the end of something else.
	if last < 0 || len(head) == 0 || last > 0 && before[last].Min.X-before[last-1].Max.X < height {
		return glyph
	}
	mark, gap, baseline := before[last], head[0].Min.X-before[last].Max.X, Baseline(head)
	if (4*gap < height && s.isMinus(mark, baseline) || 3*gap < 2*height && s.isStem(mark, baseline)) && s.SameInk(mark, head[0]) {
		return mark
	}
	return glyph
}

func (s *Sheet) closing() (glyph image.Rectangle) {
	end, height := s.line.Max.X, s.line.Dy()
	if !s.crossed(end+1, end+height/3) {
		return glyph
	}
	mark, tail := s.Marks(s.rows(end, end+height, height/2))[0], s.Marks(s.rows(max(end-4*height, s.line.Min.X), end, 0))
	if last := len(tail) - 1; last >= 0 && 3*(mark.Min.X-tail[last].Max.X) < height && s.isStem(mark, Baseline(tail)) && s.SameInk(mark, tail[last]) {
		return mark
	}
	return glyph
}

func (s *Sheet) isMinus(mark image.Rectangle, baseline int) bool {
	height := s.line.Dy()
	return mark.Dx() > mark.Dy() && mark.Dx() < height && mark.Dy() <= s.widestStroke() && mark.Min.Y > s.line.Min.Y+height/4 && mark.Max.Y < baseline-height/8
}

// isStem reports whether a mark is an upright stroke that stands on the baseline, as no caret or divider does.
func (s *Sheet) isStem(mark image.Rectangle, baseline int) bool {
	height := s.line.Dy()
	return mark.Dx() <= s.widestStroke() && 3*mark.Dy() > 2*height && mark.Min.Y > s.line.Min.Y-height/2 && max(mark.Max.Y-baseline, baseline-mark.Max.Y) <= height/16+1
}

// SameInk reports whether what is written in two boxes has one colour.
func (s *Sheet) SameInk(a, b image.Rectangle) bool {
	return pixeldiff.Distance(s.strongest(a), s.strongest(b)) <= s.threshold
}

func (s *Sheet) strongest(box image.Rectangle) []byte {
	best, most := s.paper, uint8(0)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if distance := pixeldiff.Distance(s.at(x, y), s.paper); distance > most {
				best, most = s.at(x, y), distance
			}
		}
	}
	return best
}
