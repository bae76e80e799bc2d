package live

import (
	"cmp"
	"regexp"

	"golang.org/x/text/unicode/norm"

	"mobagent/screen"
	"mobagent/verifier"
)

// sameInk is how much two boxes of one unmoved line share, a speck at its edge and all.
const sameInk = 0.7

// Misread reports whether a change is what a speck on a moving backdrop does to OCR: it adds or takes away a space, a dot or
// an accent, is itself read as one character, or hides a button's plate.
func Misread(change verifier.Change) bool {
	switch change.Kind {
	case verifier.TextChanged:
		return change.Before.Text != "" && bare(change.Before.Text) == bare(change.After.Text)
	case verifier.Moved:
		// The plate under the words came or went, and they are where they were.
		was, is := change.Before.Lines, change.After.Lines
		return len(was) > 0 && len(is) > 0 && screen.IoU(was[0].Bounds, is[0].Bounds) >= sameInk
	case verifier.Appeared, verifier.Vanished:
		text := cmp.Or(change.Before, change.After).Text
		return len(text) == 1
	default:
		return false
	}
}

// specks are spaces, Latin accents, and dots that are no part of a number.
var specks = regexp.MustCompile(`[\s\x{300}-\x{36f}]|[.,]+(\D|$)`)

func bare(text string) string {
	// Twice, since a dot takes the character after it along, which may be a space.
	return specks.ReplaceAllString(specks.ReplaceAllString(norm.NFD.String(text), "$1"), "$1")
}
