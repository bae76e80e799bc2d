package screen

import (
	"strings"
	"unicode"
)

// A likeness says how well a text on the screen matches. The better one is greater.
type likeness int

const (
	unlike      likeness = iota
	lookAlike            // after forgiving OCR its glyphs
	undecorated          // apart from decorative punctuation
	identical            // apart from letter case and spacing
)

// likeness compares a whole text with the wanted one.
func (p phrase) likeness(want phrase, fromOCR bool) likeness {
	end, forgiven := p.spell(want, 0, fromOCR)
	switch {
	case end != len(p.glyphs):
		return unlike
	case p.verbatim == want.verbatim && p.verbatim != "":
		return identical
	case len(p.glyphs) == 0, p.ornaments != "" && want.ornaments != "" && p.ornaments != want.ornaments:
		return unlike
	case forgiven:
		return lookAlike
	}
	return undecorated
}

// A span is a run of a text's runes that matched.
type span struct {
	from, to int
	likeness likeness
}

// words finds each place where want stands as whole words.
func (p phrase) words(want phrase, fromOCR bool) (found []span) {
	for start := 0; start < len(p.glyphs) && len(want.glyphs) > 0; start++ {
		if !p.breaksAt(start) {
			continue
		}
		if end, forgiven := p.spell(want, start, fromOCR); end > start && p.breaksAt(end) {
			match := span{p.glyphs[start].at, p.glyphs[end-1].at + 1, identical}
			if forgiven {
				match.likeness = lookAlike
			}
			found, start = append(found, match), end-1
		}
	}
	return found
}

// spell follows want through the glyphs from start, and returns where it ends, or -1.
func (p phrase) spell(want phrase, start int, fromOCR bool) (end int, forgiven bool) {
	i := start
	for j := 0; j < len(want.glyphs); {
		if i == len(p.glyphs) {
			return -1, false
		}
		// Between digits a gap counts: 15, 1.5 and 1 5 all differ.
		if j > 0 && unicode.IsDigit(want.glyphs[j-1].folded) && unicode.IsDigit(want.glyphs[j].folded) && want.glyphs[j].gap != p.glyphs[i].gap {
			return -1, false
		}
		shown, wanted := 1, 1
		if p.glyphs[i].folded != want.glyphs[j].folded {
			if shown, wanted = misread(p.glyphs, i, want.glyphs, j); !fromOCR || shown == 0 {
				return -1, false
			}
			forgiven = true
		}
		i, j = i+shown, j+wanted
	}
	return i, forgiven
}

// breaksAt reports whether a word can start or end just before glyph i.
func (p phrase) breaksAt(i int) bool {
	if i == 0 || i == len(p.glyphs) {
		return true
	}
	before, next := p.glyphs[i-1].shown, p.glyphs[i]
	switch {
	case next.spaced:
		return true
	case unicode.IsMark(next.shown), next.at == p.glyphs[i-1].at:
		return false
	case next.gap == '\'', next.gap == '-': // "can't", "non-refundable"
		return false
	case unicode.IsDigit(next.shown) && next.gap == 0 && strings.ContainsRune("-.", before): // "-5", ".5"
		return false
	case unicode.IsDigit(before) && unicode.IsDigit(next.shown):
		return next.gap != 0 && next.gap != '.' && next.gap != ','
	}
	return next.gap != 0 || !alphanumeric(before) || !alphanumeric(next.shown) || unspaced(before) || unspaced(next.shown)
}

// unspaced reports whether r belongs to a script that puts no spaces between words.
func unspaced(r rune) bool {
	return r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}
