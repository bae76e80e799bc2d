package screen

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// nextCaption is where the value ends in "Coins: 570 Lives: 3".
var nextCaption = regexp.MustCompile(`\s+\pL+[:：].*`)

// valuesAfterCaption serves `read right-of "Coins"` where caption and value are one line, such as "Coins: 570".
func (m *Map) valuesAfterCaption(target Target, inLayer layer) (matches []Match) {
	if target.By != ByAnything || len(target.Relations) != 1 || target.Relations[0].Place != RightOf {
		return nil
	}
	caption := target.Relations[0].Anchor
	if (caption.By != ByLabel && caption.By != ByWords) || len(caption.Relations) > 0 || caption.Nth > 0 {
		return nil
	}
	want := newPhrase(caption.Value)
	for _, e := range m.Elements {
		for _, row := range e.rows() {
			spans := newPhrase(row.Text).words(want, !e.ExactText)
			if len(spans) == 0 || !inLayer(e) {
				continue
			}
			runes := []rune(row.Text)
			before, rest := string(runes[:spans[0].from]), strings.TrimSpace(string(runes[spans[0].to:]))
			value := strings.TrimLeft(rest, ":： ")
			opening, _ := utf8.DecodeRuneInString(value)
			// "Coins spent 40" holds no value of "Coins".
			if value == "" || len(newPhrase(before).glyphs) > 0 || (value == rest && unicode.IsLetter(opening)) {
				continue
			}
			matches = append(matches, Match{Element: e, Bounds: row.slice(spans[0].to, len(runes)), Text: nextCaption.ReplaceAllString(value, ""), likeness: spans[0].likeness})
		}
	}
	return matches
}
