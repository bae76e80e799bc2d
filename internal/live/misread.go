package live

import (
	"cmp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"mobagent/verifier"
)

// Misread reports whether a change is what a speck on a moving backdrop does to OCR: it adds or takes away a space, a dot or
// an accent, or is itself read as one character.
func Misread(change verifier.Change) bool {
	switch change.Kind {
	case verifier.TextChanged:
		return change.Before.Text != "" && bare(change.Before.Text) == bare(change.After.Text)
	case verifier.Appeared, verifier.Vanished:
		text := cmp.Or(change.Before, change.After).Text
		return len(text) == 1
	default:
		return false
	}
}

// bare drops spaces, Latin accents and a final dot.
func bare(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || '\u0300' <= r && r <= '\u036f' {
			return -1
		}
		return r
	}, norm.NFD.String(strings.TrimRight(text, " .,")))
}
