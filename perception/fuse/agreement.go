package fuse

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

func beforeEllipsis(text string) (string, bool) {
	for _, ellipsis := range []string{"…", ".."} {
		if before, _, found := strings.Cut(text, ellipsis); found && before != "" {
			return before, true
		}
	}
	return text, false
}

// differs reports whether a reading within a few slips of a text says something else: it has another number,
// or is a short label with a prefix, as "Unfollow" is.
func differs(text, read string) bool {
	glyphs := len(newWording(text).glyphs)
	return !sameNumbers(text, read) || glyphs < longText && len(newWording(read).glyphs) >= glyphs+2
}

func (w wording) findReading(text string, after int) (span, bool) {
	if found, ok := w.find(newWording(text), after); ok {
		return found, true
	}
	return w.find(newWording(withoutStrays(text)), after)
}

// withoutStrays drops a lone glyph at either end of a line, which is how an icon beside it reads.
func withoutStrays(text string) string {
	words := strings.Fields(text)
	if len(words) > 1 && utf8.RuneCountInString(words[0]) == 1 {
		words = words[1:]
	}
	if last := len(words) - 1; last > 0 && utf8.RuneCountInString(words[last]) == 1 && !strings.ContainsAny(words[last], "0123456789") {
		words = words[:last]
	}
	return strings.Join(words, " ")
}

// rulesOut reports whether a reading that does not agree with a text can be no misreading of it either.
func (r reading) rulesOut(text string) bool {
	glyphs := len(newWording(r.part.Text).glyphs)
	switch {
	case r.line.Confidence < sure || glyphs == 0:
		return false
	case readableAs(r.part.Text, text):
		return glyphs > 1 || !sameNumbers(r.part.Text, text)
	}
	// Other alphabets pass for Latin letters with great confidence; ideographs do not.
	return glyphs > slipsPer && strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Han, r) })
}

// sameNumbers reports whether two texts have the same digits, or either has none. One digit off is a small slip
// for an edit distance, and all the difference between "Level 1" and "Level 17".
func sameNumbers(a, b string) bool {
	digits := func(text string, read func(rune) rune) string {
		return strings.Map(func(r rune) rune {
			if r = read(r); unicode.IsDigit(r) {
				return r
			}
			return -1
		}, text)
	}
	asIs := func(r rune) rune { return r }
	x, y := digits(a, asIs), digits(b, asIs)
	return x == "" || y == "" || x == y || digits(a, fold) == digits(b, fold)
}

// readableAs reports whether an engine that read one text could have read the other: one that lacks a script turns it
// into letters of its own.
func readableAs(read, text string) bool {
	script := func(r rune) rune {
		switch {
		case r < 0x250 || r >= 0x1E00 && r < 0x1F00:
			return 'a'
		case unicode.Is(unicode.Han, r):
			return '一'
		}
		return r &^ 0x7F // Other scripts have a block or two of their own.
	}
	scripts := []rune{'a'}
	for _, r := range read {
		if unicode.IsLetter(r) && !slices.Contains(scripts, script(r)) {
			scripts = append(scripts, script(r))
		}
	}
	return !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) && !slices.Contains(scripts, script(r)) })
}
