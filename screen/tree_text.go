package screen

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

var (
	// documentStarts are tried in turn, as a warning before the document may hold a "<" of its own.
	documentStarts = []*regexp.Regexp{
		regexp.MustCompile(`<\?xml\s`), regexp.MustCompile(`<hierarchy[\s>/]`), regexp.MustCompile(`<[\pL_]`),
	}
	characterReferences = regexp.MustCompile(`&#(?:x[0-9a-fA-F]+|[0-9]+);(?:&#(?:x[0-9a-fA-F]+|[0-9]+);)*`)
)

// xmlDocument returns a dump from the start of its XML, as UTF-8 that holds only what XML allows.
func xmlDocument(dump []byte) ([]byte, error) {
	text, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), runes.Map(allowedInXML)), dump)
	if err != nil {
		return nil, fmt.Errorf("the UI tree is not text: %w", err)
	}
	for _, start := range documentStarts {
		if at := start.FindIndex(text); at != nil {
			return characterReferences.ReplaceAllFunc(text[at[0]:], repairReferences), nil
		}
	}
	if text = bytes.TrimSpace(text); len(text) == 0 {
		return nil, errors.New("the UI tree is empty; expected XML from UIAutomator or Appium")
	}
	return nil, fmt.Errorf("the UI tree is not XML: it starts with %.80q", text)
}

func allowedInXML(r rune) rune {
	control := r < ' ' && r != '\t' && r != '\n' && r != '\r'
	if control || r == 0xFFFE || r == 0xFFFF || !utf8.ValidRune(r) {
		return utf8.RuneError
	}
	return r
}

// repairReferences rewrites a run of character references. Android writes an emoji as its two UTF-16 halves.
func repairReferences(run []byte) []byte {
	var units []uint16
	for reference := range strings.SplitSeq(strings.TrimSuffix(string(run), ";"), ";") {
		digits, hex := strings.CutPrefix(reference[len("&#"):], "x")
		base := 10
		if hex {
			base = 16
		}
		code, err := strconv.ParseInt(digits, base, 32)
		switch {
		case err != nil:
			units = append(units, utf8.RuneError)
		case utf16.IsSurrogate(rune(code)):
			units = append(units, uint16(code))
		default:
			units = utf16.AppendRune(units, allowedInXML(rune(code)))
		}
	}
	var repaired []byte
	for _, r := range utf16.Decode(units) {
		repaired = fmt.Appendf(repaired, "&#%d;", r)
	}
	return repaired
}
