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

// joiners tie digits into one number, date or time.
const joiners = ".,:/'-"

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
