package ink

import (
	"image"
	"image/color"
	"image/draw"
	"slices"

	"mobagent/verifier/pixeldiff"
)

// Whole returns the line's box with the thin glyph at either end that a detector easily leaves out: a minus sign or an I before it, an l after it.
func (s Sheet) Whole() image.Rectangle {
	whole, height := s.line, s.line.Dy()
	rows := func(left, right, margin int) image.Rectangle {
		return image.Rect(left, s.line.Min.Y-margin, right, s.line.Max.Y+margin)
	}
	if before := s.Marks(rows(s.line.Min.X-2*height, s.line.Min.X, height/2)); len(before) > 0 {
		mark := before[len(before)-1]
		alone := len(before) == 1 || mark.Min.X-before[len(before)-2].Max.X >= height
		head := s.Marks(rows(s.line.Min.X, min(s.line.Min.X+4*height, s.line.Max.X), 0))
		if alone && len(head) > 0 && s.SameInk(mark, head[0]) {
			gap := head[0].Min.X - mark.Max.X
			if 4*gap < height && s.isMinus(mark, Baseline(head)) || 3*gap < 2*height && s.isStem(mark, Baseline(head)) {
				whole = whole.Union(mark)
			}
		}
	}
	if after := s.Marks(rows(s.line.Max.X, s.line.Max.X+height, height/2)); len(after) > 0 {
		tail := s.Marks(rows(max(s.line.Max.X-4*height, s.line.Min.X), s.line.Max.X, 0))
		if last := len(tail) - 1; last >= 0 && 3*(after[0].Min.X-tail[last].Max.X) < height && s.isStem(after[0], Baseline(tail)) && s.SameInk(after[0], tail[last]) {
			whole = whole.Union(after[0])
		}
	}
	return whole
}

func (s Sheet) isMinus(mark image.Rectangle, baseline int) bool {
	height := s.line.Dy()
	return mark.Dx() > mark.Dy() && mark.Dx() < height && mark.Dy() <= s.widestStroke() && mark.Min.Y > s.line.Min.Y+height/4 && mark.Max.Y < baseline-height/8
}

// isStem reports whether a mark is an upright stroke that stands on the baseline, as no caret or divider does.
func (s Sheet) isStem(mark image.Rectangle, baseline int) bool {
	height := s.line.Dy()
	return mark.Dx() <= s.widestStroke() && 3*mark.Dy() > 2*height && mark.Min.Y > s.line.Min.Y-height/2 && max(mark.Max.Y-baseline, baseline-mark.Max.Y) <= height/16+1
}

// SameInk reports whether what is written in two boxes has one colour.
func (s Sheet) SameInk(a, b image.Rectangle) bool {
	return pixeldiff.Distance(s.strongest(a), s.strongest(b)) <= s.threshold
}

func (s Sheet) strongest(box image.Rectangle) []byte {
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

// Caret returns a text cursor at either end of the line: a bar that, unlike an l, passes the letters above and below.
func (s Sheet) Caret() (caret image.Rectangle, found bool) {
	stroke := s.widestStroke()
	for _, end := range []int{s.line.Max.X, s.line.Min.X} {
		if caret = s.bar(end-stroke, end+stroke); caret.Empty() || caret.Dx() > stroke {
			continue
		}
		// A column on each side of it is its soft edge.
		rest, beyond := s.line, caret
		if end == s.line.Max.X {
			rest.Max.X, beyond.Min.X, beyond.Max.X = caret.Min.X-1, caret.Max.X+1, caret.Max.X+1+stroke
		} else {
			rest.Min.X, beyond.Min.X, beyond.Max.X = caret.Max.X+1, caret.Min.X-1-stroke, caret.Min.X-1
		}
		// The stem of a 4 or a $ has ink on both sides.
		if rest.Empty() || len(s.Marks(beyond)) > 0 {
			continue
		}
		rest.Min.Y, rest.Max.Y = caret.Min.Y, caret.Max.Y
		letters, overhang := s.Marks(rest), max(caret.Dy()/12, 2)
		if len(letters) > 0 && caret.Max.Y-Baseline(letters) >= overhang && 2*(caret.Max.Y-Baseline(letters)) < caret.Dy() &&
			!slices.ContainsFunc(letters, func(letter image.Rectangle) bool { return letter.Min.Y < caret.Min.Y+overhang }) {
			return caret, true
		}
	}
	return caret, false
}

// bar returns the columns from left to right that are solid ink over the line's height, as far up and down as they go.
func (s Sheet) bar(left, right int) (bar image.Rectangle) {
	height := s.line.Dy()
	for x := left; x < right; x++ {
		top := s.line.Min.Y + height/2
		bottom := top
		for top > s.line.Min.Y-height && s.inked(x, top-1) {
			top--
		}
		for bottom < s.line.Max.Y+height && s.inked(x, bottom) {
			bottom++
		}
		if column := image.Rect(x, top, x+1, bottom); column.Dy() > bar.Dy()+1 {
			bar = column
		} else if column.Dy() >= bar.Dy()-1 && x == bar.Max.X {
			bar = bar.Union(column)
		}
	}
	if bar.Dy() < height || bar.Min.Y == s.line.Min.Y-height || bar.Max.Y == s.line.Max.Y+height {
		return image.Rectangle{}
	}
	return bar
}

// Without returns a copy of the line's surroundings with a mark painted out.
func (s Sheet) Without(mark image.Rectangle) *image.RGBA {
	clean := image.NewRGBA(s.line.Inset(-s.line.Dy()).Intersect(s.pixels.Rect))
	draw.Draw(clean, clean.Rect, s.pixels, clean.Rect.Min, draw.Src)
	paper := image.NewUniform(color.RGBA{s.paper[0], s.paper[1], s.paper[2], 255})
	draw.Draw(clean, mark.Inset(-1), paper, image.Point{}, draw.Src) // with its soft edge
	return clean
}
