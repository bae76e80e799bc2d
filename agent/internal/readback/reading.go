package readback

import (
	"slices"
	"strings"
	"unicode/utf8"

	"mobagent/agent/internal/spelling"
)

const (
	// longestAffix is the most that a field adds of its own, set off by a space, as in "+44" or "kg".
	longestAffix = 4
	// caretGlyphs are what OCR makes of a caret.
	caretGlyphs = "|lI1!"
)

// looksMasked reports whether a reading is what OCR makes of a row of dots: nothing, or one glyph over and over.
func looksMasked(read string) bool {
	glyphs := []rune(spelling.Skeleton(read))
	if len(glyphs) < 2 {
		return len(glyphs) == 0 || utf8.RuneCountInString(read) > 2
	}
	return len(glyphs) > 2 && strings.Trim(string(glyphs[:len(glyphs)-1]), "oec8") == ""
}

// near reports whether a reading is the text but for look-alikes, small punctuation, a caret, an affix or what is out of sight.
func (t Typing) near(read string, full bool) bool {
	readings := []string{read, strings.TrimRight(read, caretGlyphs)}
	if last := len(read) - 1; last > 0 && strings.Contains(caretGlyphs, read[last:]) {
		readings[1] = read[:last]
	}
	if affix, rest, found := strings.Cut(read, " "); found && len(affix) <= longestAffix && strings.Contains(t.Old, affix) {
		readings = append(readings, rest)
	}
	if at := strings.LastIndex(read, " "); at > 0 && len(read)-at-1 <= longestAffix && strings.Contains(t.Old, read[at+1:]) {
		readings = append(readings, read[:at])
	}
	want := essence(t.Text)
	return slices.ContainsFunc(readings, func(reading string) bool {
		got := essence(reading)
		// The field's edge may cut a glyph in two, at either end.
		return got == want || restyled(reading, t.Text) ||
			full && len(got) > 4 && len(got) <= len(want)+1 && strings.Contains(want, got[1:len(got)-1]) && (len(got) < len(want) || got[0] != want[0])
	})
}

// essence is the skeleton of a text, with the symbols that are too large for OCR to miss, and a number's sign and point.
func essence(text string) string {
	var kept strings.Builder
	for i, r := range text {
		beforeDigit := i+1 < len(text) && '0' <= text[i+1] && text[i+1] <= '9'
		switch {
		case strings.ContainsRune("$%&@#+=?", r), r == '-' && beforeDigit && i == 0:
			kept.WriteRune(r)
		case (r == '.' || r == ',') && beforeDigit:
			kept.WriteByte('.')
		default:
			kept.WriteString(spelling.Skeleton(string(r)))
		}
	}
	return kept.String()
}
