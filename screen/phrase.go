package screen

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A phrase is a text reduced to what tells it from other texts.
type phrase struct {
	glyphs []glyph
	// ornaments holds arrows, emoji and bullets: one text may lack them, but "◀ Page" is not "Page ▶".
	ornaments string
	// verbatim is the whole text in lower case without spaces.
	verbatim string
}

// A glyph is a letter, digit, accent or meaningful symbol.
type glyph struct {
	shown  rune // as the text has it
	folded rune // without letter case
	// gap is what was left out before it: 0 for nothing, a mark that can join digits or words, or else a space.
	gap    rune
	spaced bool // a space was among what was left out
	at     int  // which rune of the text it came from
}

// joiners tie digits into one number, date, time or formula.
const joiners = ".,:/'-*^~"

func newPhrase(text string) phrase {
	runes, origins := decompose(text)
	var p phrase
	var ornaments, verbatim strings.Builder
	gap, spaced := rune(0), false
	for i, r := range runes {
		if unicode.IsSpace(r) {
			gap, spaced = max(gap, ' '), true
			continue
		}
		verbatim.WriteRune(foldCase(r))
		if meaningful(runes, i) {
			p.glyphs = append(p.glyphs, glyph{shown: r, folded: foldCase(r), gap: gap, spaced: spaced, at: origins[i]})
			gap, spaced = 0, false
			continue
		}
		if gap = max(gap, ' '); strings.ContainsRune(joiners, r) {
			gap = r
		}
		if unicode.IsSymbol(r) || strings.ContainsRune("«»‹›", r) || (r == '-' && len(p.glyphs) == 0) {
			ornaments.WriteRune(r)
		}
	}
	p.ornaments, p.verbatim = ornaments.String(), verbatim.String()
	return p
}

// decompose spells text in plain runes, so that "ﬁ", "é" and "Ａ" have one form each, and drops what has no ink.
func decompose(text string) (runes []rune, origins []int) {
	for at, r := range []rune(text) {
		spelling := string(r)
		switch {
		case r <= unicode.MaxASCII:
		case unicode.In(r, unicode.Cf, unicode.Variation_Selector), r == '™', r == '℠':
			continue
		case r == '−', unicode.Is(unicode.Pd, r):
			spelling = "-"
		case r == '’', r == '‘', r == 'ʼ':
			spelling = "'"
		case r == 'ß', r == 'ẞ':
			spelling = "ss"
		case r == 'İ':
			spelling = "I"
		case unicode.Is(unicode.No, r): // stands apart, so that "10²" is not 102, nor "2½" 21/2
			spelling = " " + strings.ReplaceAll(norm.NFKD.String(spelling), "⁄", "/")
		default:
			spelling = norm.NFKD.String(spelling)
		}
		for _, part := range spelling {
			runes, origins = append(runes, part), append(origins, at)
		}
	}
	return runes, origins
}

// foldCase goes through upper case so that σ and ς, and i and ı, meet.
func foldCase(r rune) rune { return unicode.ToLower(unicode.ToUpper(r)) }

// meaningful reports whether runes[i] is more than decoration.
func meaningful(runes []rune, i int) bool {
	r := runes[i]
	if alphanumeric(r) || unicode.Is(unicode.Sc, r) || strings.ContainsRune("%‰&@#°×÷=±", r) {
		return true
	}
	before, after := inkBeside(runes, i, -1), inkBeside(runes, i, 1)
	beforeNumber := unicode.IsDigit(after) || unicode.Is(unicode.Sc, after) || after == '.'
	switch r {
	case '+': // a bullet in "+ New note"
		return before != 0 || !unicode.IsLetter(after)
	case '-':
		return beforeNumber || after == 0
	case '<', '>', '≤', '≥':
		return beforeNumber
	case '.': // the point of ".5"; that of "1.5" is a gap
		opens := i == 0 || (!alphanumeric(runes[i-1]) && runes[i-1] != '.')
		return opens && i+1 < len(runes) && unicode.IsDigit(runes[i+1])
	}
	return false
}

// inkBeside returns the nearest rune on one side that is no space, or 0.
func inkBeside(runes []rune, i, step int) rune {
	for i += step; i >= 0 && i < len(runes); i += step {
		if !unicode.IsSpace(runes[i]) {
			return runes[i]
		}
	}
	return 0
}

func alphanumeric(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.M) }
