package ocr

import (
	"slices"
	"strings"
	"unicode"
)

// strayConfidence is the most that a reader gives to an icon that it takes for a character.
const strayConfidence = 0.7

// withoutStrays drops what was made of an icon at either end of a line, such as a coin beside a price: a glyph or two,
// barely recognised, of another script than the rest. Digits and signs are never dropped, nor is part of a word.
func withoutStrays(glyphs []glyph) []glyph {
	const longestStray = 2
	for count := min(longestStray, len(glyphs)-1); count > 0; count-- {
		if isStray(glyphs[:count], glyphs[count:]) {
			return withoutStrays(glyphs[count:])
		}
		if last := len(glyphs) - count; isStray(glyphs[last:], glyphs[:last]) {
			return withoutStrays(glyphs[:last])
		}
	}
	return glyphs
}

func isStray(end, rest []glyph) bool {
	if mean, _ := confidence(rest); mean < strayConfidence {
		return false
	}
	return !slices.ContainsFunc(end, func(g glyph) bool {
		if g.char == ' ' {
			return false
		}
		numeric := unicode.IsNumber(g.char) || unicode.In(g.char, unicode.Sc, unicode.Pd) || strings.ContainsRune("+−%.,", g.char)
		kin := slices.ContainsFunc(rest, func(other glyph) bool {
			// A Latin letter beside a number is its unit.
			return unicode.IsLetter(g.char) && isWide(g.char) == isWide(other.char) && (unicode.IsLetter(other.char) || unicode.IsDigit(other.char))
		})
		// 口 is a plain square, so any boxy icon reads well as it.
		return g.confidence > strayConfidence && g.char != '口' || numeric || kin
	})
}

func isWide(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}
