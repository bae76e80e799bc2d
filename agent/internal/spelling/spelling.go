// Package spelling compares texts of which one or both were read by OCR.
package spelling

import (
	"strings"
	"unicode"

	"github.com/xrash/smetrics"
)

var lookAlikes = strings.NewReplacer("0", "o", "1", "l", "i", "l", "5", "s")

// Skeleton is what OCR and a text's style leave of it.
func Skeleton(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.L, unicode.N) {
			return r
		}
		return -1
	}, lookAlikes.Replace(strings.ToLower(text)))
}

// Speckled reports whether two readings differ only as a speck on a text or beside it makes them.
func Speckled(a, b string) bool {
	const lettersPerSlip = 6
	short, long := Skeleton(a), Skeleton(b)
	if len(short) > len(long) {
		short, long = long, short
	}
	if before, after, holds := strings.Cut(long, short); holds {
		return !Legible(before + after)
	}
	return !strings.ContainsFunc(a+b, unicode.IsDigit) && Slips(short, long) <= len(short)/lettersPerSlip
}

// Legible reports whether a text is more than OCR makes of a speck: three letters or digits, or one of a denser script.
func Legible(text string) bool { return len(Skeleton(text)) >= 3 }

// Slips is the number of bytes that must be added, dropped or replaced to make one text of the other.
func Slips(a, b string) int { return smetrics.WagnerFischer(a, b, 1, 1, 1) }
