// Package readback says whether a field holds what was typed into it, by its tree or by its pixels.
package readback

import (
	"image"
	"regexp"
	"slices"
	"strings"

	"mobagent/agent/internal/spelling"
)

// An Outcome is what reading a field back came to.
type Outcome int

// The outcomes.
const (
	// Unread means that nothing shows what the field holds.
	Unread Outcome = iota
	// Masked means that the field took the text and hides it, so that a tree would tell no more.
	Masked
	// Near means that the pixels show the text, or the part that fits, but for what OCR gets wrong.
	Near
	Same
	Different
)

// A Typing is a text that went into a field.
type Typing struct {
	Text string
	// Field is the field's box, or that of its placeholder or old text if no box was seen.
	Field image.Rectangle
	// Old is what the field was seen to show before.
	Old string
	// Echoes says that the field shows its value, and reacted to the tap.
	Echoes bool
	// Changed holds the regions that differ from just before the typing.
	Changed []image.Rectangle
}

func (t Typing) changedAt(place image.Rectangle) bool {
	return slices.ContainsFunc(t.Changed, place.Overlaps)
}

// submits reports whether the text has a key that may have left the field, or sent it off.
func (t Typing) submits() bool { return strings.ContainsAny(t.Text, "\r\n\t") }

// movedOn reports whether the field shows something unrelated because the app took the text and went on, as after a code's last digit.
func (t Typing) movedOn(held string) bool {
	elsewhere := slices.ContainsFunc(t.Changed, func(region image.Rectangle) bool { return !region.In(t.Field.Inset(-t.Field.Dy() / 2)) })
	got, want := spelling.Skeleton(held), spelling.Skeleton(t.Text)
	related := got != "" && (strings.Contains(got, want) || strings.Contains(want, got) || 2*spelling.Slips(got, want) <= len(want))
	return elsewhere && !related
}

var (
	number  = regexp.MustCompile(`^\+?\d[\d ()/-]*$`)
	grouped = regexp.MustCompile(`^\(?\+?\d[\d ()/-]*$|^\d{1,3}(,\d{3})+$`)
)

// restyled reports whether a field made its own style of a text, as no fault in typing would: capitals, or groups of digits.
func restyled(held, text string) bool {
	digits := func(r rune) rune {
		if strings.ContainsRune(" ()/-,", r) {
			return -1
		}
		return r
	}
	return held == strings.ToUpper(text) ||
		number.MatchString(text) && grouped.MatchString(held) && len(held) >= len(text) && strings.Map(digits, held) == strings.Map(digits, text)
}
