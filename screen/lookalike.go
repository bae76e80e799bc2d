package screen

import (
	"slices"
	"strings"
	"unicode"
)

// twins are runes that OCR cannot tell apart: digits and letters, then Latin and Cyrillic, then kana and kanji.
var twins = []string{
	"0OoОо", "1l",
	"AА", "BВ", "CС", "EЕ", "HН", "KК", "MМ", "PР", "TТ", "XХ", "aа", "cс", "eе", "pр", "xх", "yу",
	"ー一", "カ力", "ロ口", "エ工", "タ夕", "ニ二", "ト卜", "ヘへ",
}

// misread reports how many glyphs of each text are explained by OCR having taken want[j] for shown[i]: none if it would not.
func misread(shown []glyph, i int, want []glyph, j int) (shownUsed, wantUsed int) {
	seen, meant := shown[i].shown, want[j].folded
	follows := func(glyphs []glyph, k int, r rune) bool {
		return k+1 < len(glyphs) && glyphs[k+1].folded == r && glyphs[k+1].gap == 0
	}
	switch {
	case seen == 'r' && follows(shown, i, 'n') && meant == 'm':
		return 2, 1
	case seen == 'm' && meant == 'r' && follows(want, j, 'n'):
		return 1, 2
	case seen == 'l' && meant == 'i' && (capitalFits(shown, i) || innerCapital(want, j)),
		seen == 'I' && meant == 'l' && smallFits(shown, i),
		areTwins(seen, meant):
		return 1, 1
	}
	return 0, 0
}

func areTwins(seen, meant rune) bool {
	return slices.ContainsFunc(twins, func(group string) bool {
		return strings.ContainsRune(group, seen) && strings.ContainsRune(strings.ToLower(group), meant)
	})
}

// Only a capital I looks like a small l. As targets ignore letter case, the word on the screen has to say
// which letters could stand there: otherwise "Mall" would pass for "Mail", and "FAIL" for "Fall".

// capitalFits reports whether a capital could stand at i: it starts the word, or the word is in capitals.
func capitalFits(glyphs []glyph, i int) bool {
	start, word := wordAround(glyphs, i)
	return i == start || !slices.ContainsFunc(word, func(g glyph) bool { return unicode.IsLower(g.shown) && g.shown != 'l' })
}

// smallFits reports whether a small letter could stand at i: no other capital follows the word's first letter.
func smallFits(glyphs []glyph, i int) bool {
	_, word := wordAround(glyphs, i)
	return slices.ContainsFunc(word, func(g glyph) bool { return unicode.IsLower(g.shown) }) ||
		!slices.ContainsFunc(word[1:], func(g glyph) bool { return unicode.IsUpper(g.shown) && g.shown != 'I' })
}

// innerCapital reports whether the target itself has a capital after a small letter at j, as "SignIn" has.
func innerCapital(want []glyph, j int) bool {
	return j > 0 && unicode.IsUpper(want[j].shown) && unicode.IsLower(want[j-1].shown)
}

// longestWord bounds the search for a word's ends.
const longestWord = 32

func wordAround(glyphs []glyph, i int) (start int, word []glyph) {
	start, end := i, i+1
	for start > max(0, i-longestWord) && glyphs[start].gap == 0 {
		start--
	}
	for end < min(len(glyphs), i+longestWord) && glyphs[end].gap == 0 {
		end++
	}
	return start, glyphs[start:end]
}
