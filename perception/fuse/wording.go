package fuse

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	// slipsPer is how many runes OCR reads for each one that it may get wrong, in a line that still agrees.
	slipsPer = 4
	// longestSearch bounds the search for a misread line in a long text, in runes.
	longestSearch = 2000
)

// A wording is a text reduced to what OCR can be trusted with: no case, accents, spaces, punctuation or look-alikes.
type wording struct {
	text   []rune
	glyphs []rune
	places []int // of each glyph in text
}

func newWording(text string) wording {
	w := wording{text: []rune(text)}
	w.glyphs, w.places = make([]rune, 0, len(w.text)), make([]int, 0, len(w.text))
	for place, r := range w.text {
		if isAlphanumeric(r) {
			w.glyphs, w.places = append(w.glyphs, fold(r)), append(w.places, place)
		}
	}
	return w
}

func fold(r rune) rune {
	if r > unicode.MaxASCII && !unicode.Is(unicode.Hangul, r) {
		r = firstRune(norm.NFKD.String(string(r)))
	}
	switch r = unicode.ToLower(r); r {
	case 'o':
		return '0'
	case 'l', 'i':
		return '1'
	}
	return r
}

// A span is a run of a wording's glyphs.
type span struct{ from, to int }

// find returns the run of glyphs that a line of OCR is a reading of, preferring one at or after a given glyph.
func (w wording) find(line wording, after int) (span, bool) {
	n := len(line.glyphs)
	if n == 0 {
		return span{}, false
	}
	for _, start := range []int{after, 0} {
		for from := start; from+n <= len(w.glyphs); from++ {
			if w.glyphs[from] == line.glyphs[0] && slices.Equal(w.glyphs[from:from+n], line.glyphs) {
				return span{from, from + n}, true
			}
		}
	}
	if n < slipsPer || n-n/slipsPer > len(w.glyphs) {
		return span{}, false
	}
	start := max(0, after-longestSearch/2)
	found, slips := closestRun(w.glyphs[start:min(len(w.glyphs), start+longestSearch)], line.glyphs)
	return span{start + found.from, start + found.to}, slips <= n/slipsPer
}

// closestRun finds the run of text with the least edit distance to pattern (Sellers' algorithm).
func closestRun(text, pattern []rune) (best span, slips int) {
	type path struct{ cost, from int }
	column := make([]path, len(pattern)+1)
	for i := range column {
		column[i].cost = i
	}
	slips = len(pattern)
	for place, r := range text {
		diagonal := column[0]
		column[0] = path{0, place + 1}
		for i, want := range pattern {
			next := diagonal
			if r != want {
				next.cost++
			}
			for _, other := range [2]path{column[i], column[i+1]} {
				if other.cost+1 < next.cost {
					next = path{other.cost + 1, other.from}
				}
			}
			diagonal, column[i+1] = column[i+1], next
		}
		if last := column[len(pattern)]; last.cost < slips || last.cost == slips && last.from == best.from {
			best, slips = span{last.from, place + 1}, last.cost
		}
	}
	return best, slips
}

// words returns the text of a span with the punctuation at its ends, and if so asked with the rest of its first and last word.
func (w wording) words(s span, whole bool) string {
	from, to := w.places[s.from], w.places[s.to-1]+1
	inWord := func(i int) bool { return isAlphanumeric(w.text[i]) && !isUnspaced(w.text[i]) }
	isMark := func(i int) bool { return !isAlphanumeric(w.text[i]) && !unicode.IsSpace(w.text[i]) }
	for whole && from > 0 && inWord(from) && inWord(from-1) {
		from--
	}
	for whole && to < len(w.text) && inWord(to-1) && inWord(to) {
		to++
	}
	for to < len(w.text) && isMark(to) {
		to++
	}
	// Marks between two words stay with the first.
	opening := from
	for opening > 0 && isMark(opening-1) {
		opening--
	}
	if opening == 0 || unicode.IsSpace(w.text[opening-1]) {
		from = opening
	}
	return strings.Join(strings.Fields(string(w.text[from:to])), " ")
}
