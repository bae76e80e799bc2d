package accuracy

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"mobagent/screen"
)

// strays is how many characters a label's box may hold besides its text: an icon or a badge reads as one or two.
const strays = 2

var (
	// number takes in a sign, a currency, separators and a percent sign.
	number     = regexp.MustCompile(`[-+]?[$€£¥]?[-+]?\d+(?:[.,:/'-]\d+)*%?`)
	typography = strings.NewReplacer("−", "-", "–", "-", "’", "'")
)

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

// keeping folds letter case and compatibility forms, and keeps only some runes.
func keeping(text string, keep func(rune) bool) string {
	return strings.Map(func(r rune) rune {
		if keep(r) {
			return r
		}
		return -1
	}, cases.Fold().String(norm.NFKC.String(text)))
}

func plain(text string) string { return keeping(text, isAlphanumeric) }

func words(text string) []string {
	return strings.Fields(keeping(text, func(r rune) bool { return isAlphanumeric(r) || unicode.IsSpace(r) }))
}

func numbers(text string) []string {
	return number.FindAllString(typography.Replace(norm.NFKC.String(text)), -1)
}

func (s *Score) addTexts(labels Labels, elements []screen.Element) {
	for _, label := range labels.Texts {
		lines := linesIn(label, labels.Texts, elements)
		got := strings.Join(lines, " ")
		miss := func(kind string) {
			s.Misses = append(s.Misses, Miss{labels.Image, kind, label.Bounds, label.Text, got})
		}

		want, read := plain(label.Text), plain(got)
		right := strings.Contains(read, want) && utf8.RuneCountInString(read) <= utf8.RuneCountInString(want)+strays
		if !s.texts.count(right) {
			miss("text")
		}
		if right && (len(words(label.Text)) > 1 || !spacedAlike(label.Text, lines)) && !s.spaces.count(spacedAlike(label.Text, lines)) {
			miss("spaces")
		}
		if want := numbers(label.Text); len(want) > 0 && !s.numbers.count(holdsRun(numbers(got), want)) {
			miss("number")
		}
	}
}

// linesIn returns the lines that were read in a label's box, less those of other labels inside it.
func linesIn(label TextLabel, all []TextLabel, elements []screen.Element) (texts []string) {
	var nested []string
	for _, other := range all {
		if inside(other.Bounds.Rectangle(), label.Bounds) && !strings.Contains(plain(label.Text), plain(other.Text)) {
			nested = append(nested, plain(other.Text))
		}
	}
	for _, e := range elements {
		lines := e.Lines
		if len(lines) == 0 {
			lines = []screen.Line{{Text: e.Text, Bounds: e.Bounds}}
		}
		for _, line := range lines {
			if line.Text != "" && inside(line.Bounds, label.Bounds) && !slices.Contains(nested, plain(line.Text)) {
				texts = append(texts, line.Text)
			}
		}
	}
	return texts
}

// spacedAlike reports whether lines have a text's spaces and no others. A line may end with or without one.
func spacedAlike(text string, lines []string) bool {
	var read []string
	for _, line := range lines {
		read = append(read, strings.Join(words(line), " "))
	}
	var pattern []string
	for _, word := range words(text) {
		pattern = append(pattern, strings.Join(strings.Split(word, ""), `\n*`))
	}
	// The words hold only letters and digits, so they need no quoting.
	matched, err := regexp.MatchString(strings.Join(pattern, `\s+`), strings.Join(read, "\n"))
	return matched && err == nil
}

func holdsRun(all, run []string) bool {
	for start := range len(all) - len(run) + 1 {
		if slices.Equal(all[start:start+len(run)], run) {
			return true
		}
	}
	return false
}
