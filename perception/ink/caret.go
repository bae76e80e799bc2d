package ink

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
)

// Caret returns a text cursor at either end of the line: a bar that, unlike an l, passes the letters above and below.
func (s *Sheet) Caret() (caret image.Rectangle, found bool) {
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
func (s *Sheet) bar(left, right int) (bar image.Rectangle) {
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
func (s *Sheet) Without(mark image.Rectangle) *image.RGBA {
	clean := image.NewRGBA(s.line.Inset(-s.line.Dy()).Intersect(s.pixels.Rect))
	draw.Draw(clean, clean.Rect, s.pixels, clean.Rect.Min, draw.Src)
	paper := image.NewUniform(color.RGBA{s.paper[0], s.paper[1], s.paper[2], 255})
	draw.Draw(clean, mark.Inset(-1), paper, image.Point{}, draw.Src) // with its soft edge
	return clean
}
