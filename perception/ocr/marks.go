package ocr

import (
	"image"
	"math"
	"slices"
	"strings"
	"unicode"

	"mobagent/perception/ink"
)

// checkedAgainst mends a reading where the marks on the screen prove it wrong.
func checkedAgainst(marks []image.Rectangle, glyphs []glyph) []glyph {
	return withZeros(withPoints(undoubled(closedUp(glyphs, marks), marks), marks), marks)
}

// mendSlashedZeros goes by the outline where a slash or a dot in a zero made it pass for something else.
func mendSlashedZeros(glyphs []glyph, marks []image.Rectangle, sheet *ink.Sheet) {
	const certain = 0.97
	words := wordsOf(glyphs)
	if len(slices.Concat(words...)) != len(marks) {
		return
	}
	for _, w := range words {
		for i, g := range w {
			if g.confidence < certain && strings.ContainsRune("4689@©Ø", g.char) && sheet.IsOval(marks[i]) {
				w[i].char = '0'
			}
		}
		marks = marks[len(w):]
	}
}

// closedUp drops the spaces that the wide cells of a monospaced font suggest in a number, as in "09 : 33".
func closedUp(glyphs []glyph, marks []image.Rectangle) []glyph {
	const noRoom = 1.12 // of the step between digits; the narrowest space takes more
	inked := slices.Concat(wordsOf(glyphs)...)
	if len(inked) != len(marks) || len(inked) == len(glyphs) || slices.ContainsFunc(inked, func(g glyph) bool { return unicode.IsLetter(g.char) }) {
		return glyphs
	}
	step := func(i int) float64 {
		return float64(marks[i].Min.X + marks[i].Max.X - marks[i-1].Min.X - marks[i-1].Max.X)
	}
	pitch := math.Inf(1)
	for i := 1; i < len(inked); i++ {
		if unicode.IsDigit(inked[i-1].char) && unicode.IsDigit(inked[i].char) {
			pitch = min(pitch, step(i))
		}
	}
	seen := 0
	return slices.DeleteFunc(glyphs, func(g glyph) bool {
		if g.char != ' ' {
			seen++
			return false
		}
		return !math.IsInf(pitch, 1) && step(seen) <= noRoom*pitch && unicode.IsDigit(inked[seen-1].char) != unicode.IsDigit(inked[seen].char)
	})
}

// withZeros reads an O as 0 where it is slim and no other letter is in the line.
func withZeros(glyphs []glyph, marks []image.Rectangle) []glyph {
	if len(marks) != len(glyphs) || slices.ContainsFunc(glyphs, func(g glyph) bool { return unicode.IsLetter(g.char) && unicode.ToUpper(g.char) != 'O' }) {
		return glyphs
	}
	for i, mark := range marks {
		if unicode.ToUpper(glyphs[i].char) == 'O' && 4*mark.Dx() < 3*mark.Dy() {
			glyphs[i].char = '0'
		}
	}
	return glyphs
}

// withPoints puts back a decimal point, a comma or a minus sign that a reader skipped. It takes a number that has
// one mark more than it has glyphs, and that mark is too small for a digit.
func withPoints(glyphs []glyph, marks []image.Rectangle) []glyph {
	if len(glyphs) == 0 || len(marks) != len(glyphs)+1 || slices.ContainsFunc(glyphs, func(g glyph) bool { return !unicode.IsDigit(g.char) }) {
		return glyphs
	}
	height := slices.MaxFunc(marks, func(a, b image.Rectangle) int { return a.Dy() - b.Dy() }).Dy()
	isSmall := func(mark image.Rectangle) bool { return 2*mark.Dy() < height }
	i := slices.IndexFunc(marks, isSmall)
	if i < 0 || i == len(glyphs) || slices.ContainsFunc(marks[i+1:], isSmall) {
		return glyphs
	}
	mark, baseline := marks[i], ink.Baseline(marks)
	skipped := glyph{left: float64(mark.Min.X), right: float64(mark.Max.X), confidence: glyphs[i].confidence}
	switch above := baseline - mark.Max.Y; {
	case 2*mark.Dx() >= 3*mark.Dy() && 6*above > height && 3*above < 2*height:
		skipped.char = '-'
	case i > 0 && -12*above > height:
		skipped.char = ','
	case i > 0 && 12*above < height:
		skipped.char = '.'
	default:
		return glyphs
	}
	return slices.Insert(glyphs, i, skipped)
}

// undoubled settles a lone letter that Tesseract gives in both cases, as "Cc".
func undoubled(glyphs []glyph, marks []image.Rectangle) []glyph {
	if len(marks) == 1 && len(glyphs) == 2 && unicode.IsUpper(glyphs[0].char) && glyphs[1].char == unicode.ToLower(glyphs[0].char) && marks[0].Dx() <= marks[0].Dy() {
		glyphs[0].right = glyphs[1].right
		return glyphs[:1]
	}
	return glyphs
}
