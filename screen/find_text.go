package screen

import (
	"image"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A textSearch returns the spans of a text that match, and what `read` takes from each.
type textSearch func(text string, fromOCR bool) (spans []span, values []string)

func textMatches(elements []Element, target Target) (matches []Match, err error) {
	want := newPhrase(target.Value)
	find := func(e Element) []Match { return e.labelMatches(want) }
	switch {
	case target.By == ByPattern:
		pattern, err := regexp.Compile(target.Value)
		if err != nil {
			return nil, err
		}
		find = func(e Element) []Match { return e.partMatches(searchPattern(pattern)) }
	case target.By == ByWords && len(want.glyphs) == 0: // a lone symbol, such as ★
		symbol := regexp.MustCompile(regexp.QuoteMeta(target.Value))
		find = func(e Element) []Match { return e.partMatches(searchPattern(symbol)) }
	case target.By == ByWords:
		find = func(e Element) []Match { return e.partMatches(searchWords(want)) }
	}
	for _, e := range elements {
		matches = append(matches, find(e)...)
	}
	if len(matches) > 0 {
		return matches, nil
	}
	for _, row := range neighbours(elements) {
		for from := range row {
			for to := from + 2; to <= len(row); to++ {
				// Words and patterns find their own place in a row.
				if target.By == ByLabel && to-from <= mostJoined || target.By != ByLabel && to-from == len(row) {
					matches = append(matches, find(readAsOne(row[from:to]))...)
				}
			}
		}
	}
	return matches, nil
}

func searchWords(want phrase) textSearch {
	return func(text string, fromOCR bool) ([]span, []string) {
		spans := newPhrase(text).words(want, fromOCR)
		return spans, slices.Repeat([]string{text}, len(spans))
	}
}

func searchPattern(pattern *regexp.Regexp) textSearch {
	return func(text string, _ bool) (spans []span, values []string) {
		runes, counted := 0, 0
		runeAt := func(offset int) int {
			runes, counted = runes+utf8.RuneCountInString(text[counted:offset]), offset
			return runes
		}
		for _, found := range pattern.FindAllStringSubmatchIndex(text, -1) {
			if found[0] == found[1] {
				continue
			}
			spans = append(spans, span{runeAt(found[0]), runeAt(found[1]), identical})
			if len(found) > 2 && found[2] >= 0 {
				found = found[2:]
			}
			values = append(values, text[found[0]:found[1]])
		}
		return spans, values
	}
}

// hiddenLabel is the app's name for the element where that is not its visible text.
func (e Element) hiddenLabel() string {
	if e.Label == e.Text || !e.NamedByApp() {
		return ""
	}
	return e.Label
}

// labelMatches compares the whole text, the whole label and each whole line.
func (e Element) labelMatches(want phrase) (matches []Match) {
	if e.Fragment {
		return nil
	}
	whole := wholeElement(e)
	whole.likeness = newPhrase(e.Text).likeness(want, !e.ExactText)
	for label := range strings.Lines(e.hiddenLabel()) {
		whole.likeness = max(whole.likeness, newPhrase(label).likeness(want, !e.Sources.Has(FromTree)))
	}
	whole.likeness = max(whole.likeness, newPhrase(e.hiddenLabel()).likeness(want, false))
	if name := symbolIcons[want.verbatim]; name != "" && name == e.Icon && e.Text == "" {
		whole.likeness = identical
	}
	if whole.likeness != unlike {
		return []Match{whole}
	}
	if rows := e.rows(); len(rows) > 1 {
		for i, row := range rows {
			if likeness := newPhrase(row.Text).likeness(want, !e.ExactText); likeness != unlike && e.isWholeLine(row) {
				matches = append(matches, Match{Element: e, Bounds: row.Bounds, Text: row.Text, likeness: likeness, scrap: e.isScrap(rows, i)})
			}
		}
	}
	return matches
}

// partMatches searches each line, then the text across its line breaks, then the label.
func (e Element) partMatches(search textSearch) (matches []Match) {
	rows := e.rows()
	for _, row := range rows {
		spans, values := search(row.Text, !e.ExactText)
		for i, found := range spans {
			match := Match{Element: e, Bounds: row.Bounds, Text: values[i], likeness: found.likeness}
			if len(e.Lines) == 0 { // nothing says where in its box the text is, so the first match stands for all
				matches = append(matches, match)
				break
			}
			match.Bounds = row.slice(found.from, found.to)
			matches = append(matches, match)
		}
	}
	if len(matches) > 0 {
		return matches
	}
	if spans, values := search(e.Text, !e.ExactText); len(spans) > 0 {
		return []Match{{Element: e, Bounds: e.wrapped(spans[0]), Text: values[0], likeness: spans[0].likeness}}
	}
	if spans, values := search(e.hiddenLabel(), false); len(spans) > 0 {
		return []Match{{Element: e, Bounds: e.Bounds, Text: values[0], likeness: spans[0].likeness}}
	}
	return nil
}

// wrapped returns the first line's share of a span of Text.
func (e Element) wrapped(found span) image.Rectangle {
	if !e.linesSpellText() {
		return e.Bounds
	}
	ink := inkRunes(string([]rune(e.Text)[:found.from]))
	for _, line := range e.Lines {
		runes := []rune(line.Text)
		for i, r := range runes {
			if unicode.IsSpace(r) {
				continue
			}
			if ink--; ink < 0 {
				return line.slice(i, min(len(runes), i+found.to-found.from))
			}
		}
	}
	return e.Bounds
}
