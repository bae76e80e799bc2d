package certain

import (
	"image"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"mobagent/agent/internal/spelling"
	"mobagent/screen"
)

const (
	// sureText is what plain print scores at least, detector and reader together.
	sureText = 0.8
	// sureThing is the detector's score for a plain icon or control.
	sureThing = 0.7
	// lettersPerSlip bounds how far a weak reading may be from a target, and still be a misreading of it.
	lettersPerSlip = 3
	// lookAlikes are the glyphs that only their word tells apart.
	lookAlikes = "Il1|O0o"
)

// wellRead reports whether a text was read with confidence, and matches with nothing forgiven.
func wellRead(target *screen.Target, match screen.Match) bool {
	e := match.Element
	if e.Confidence < sureText || e.Text == "" || strings.Contains(e.Text, "…") || strings.Contains(e.Text, "..") {
		return false
	}
	switch target.By {
	case screen.ByLabel:
		return bare(match.Text) == bare(target.Value) && plain(match.Text) && plain(target.Value)
	case screen.ByWords:
		return strings.Contains(bare(match.Text), bare(target.Value)) && plain(target.Value)
	default:
		return plain(e.Text)
	}
}

func bare(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), "")) }

// plain reports whether each look-alike glyph of a text stands in an ordinary word or number, which settles it.
func plain(text string) bool {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N) && r != '|' }) {
		if !strings.ContainsAny(word, lookAlikes) || !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsDigit(r) }) {
			continue
		}
		_, size := utf8.DecodeRuneInString(word)
		evenCase := word == strings.ToUpper(word) || word[size:] == strings.ToLower(word[size:])
		if strings.Trim(word, lookAlikes) == "" || !evenCase || strings.ContainsAny(word, "0123456789|") {
			return false
		}
	}
	return true
}

// rivalled reports whether something that does not match in the pixels might match in the tree.
func (l Look) rivalled(target *screen.Target) bool {
	icon, isIconWord := screen.IconName(target.Value)
	want := spelling.Skeleton(target.Value)
	matches := l.first(&screen.Target{By: target.By, Value: target.Value}, screen.ToSee)
	return slices.ContainsFunc(l.Map.Elements, func(e screen.Element) bool {
		if e.Behind || e.Key || slices.ContainsFunc(matches, func(m screen.Match) bool { return m.Element.ID == e.ID || l.wordsOf(m).Element.ID == e.ID }) {
			return false
		}
		switch {
		case target.By == screen.ByIcon:
			return e.Kind == screen.Icon && e.Icon == "" && slices.ContainsFunc(matches, func(m screen.Match) bool { return twins(e, m.Element) })
		case target.By == screen.ByPattern:
			return e.Confidence < sureText && spelling.Legible(e.Text)
		case e.Kind == screen.Icon: // the app may call it by the same word
			return isIconWord && (e.Icon == icon || e.Icon == "")
		}
		return slices.ContainsFunc(e.Lines, func(line screen.Line) bool { return mayRead(line, want, e.Confidence) })
	})
}

// twins reports whether two icons may be one picture, as in the rows of a list.
func twins(a, b screen.Element) bool {
	return a.Color == b.Color && screen.IoU(a.Bounds.Sub(a.Bounds.Min), b.Bounds.Sub(b.Bounds.Min)) > 0.8
}

// mayRead reports whether a line, or a part that stands apart in it, may be a misreading of a skeleton.
func mayRead(line screen.Line, want string, confidence float64) bool {
	for _, part := range parts(line) {
		read := spelling.Skeleton(part)
		if read == want || confidence < sureText && read != "" && spelling.Slips(read, want) <= max(1, len(want)/lettersPerSlip) {
			return true
		}
	}
	return false
}

// parts returns a line's text, and its pieces if it has gaps as wide as it is high: OCR joins texts that stand side by side.
func parts(line screen.Line) []string {
	runes, pieces, start := []rune(line.Text), []string{line.Text}, 0
	for i := 1; i+1 < len(line.Edges) && i < len(runes); i++ {
		if runes[i] == ' ' && 4*(line.Edges[i+1]-line.Edges[i]) > 3*line.Bounds.Dy() {
			pieces, start = append(pieces, string(runes[start:i])), i
		}
	}
	return append(pieces, string(runes[start:]))
}

// whole reports whether no text goes on beside an element's, and no edge of the screen cuts it.
func (l Look) whole(e screen.Element) bool {
	for _, line := range e.Lines {
		around := line.Bounds
		around.Min.X, around.Max.X = around.Min.X-around.Dy()/4, around.Max.X+around.Dy()/4
		if !around.Inset(-1).In(l.Frame.Bounds()) {
			return false
		}
		around.Min.X, around.Max.X = around.Min.X-around.Dy()/2, around.Max.X+around.Dy()/2
		if slices.ContainsFunc(l.Map.Elements, func(other screen.Element) bool {
			return other.ID != e.ID && slices.ContainsFunc(other.Lines, func(next screen.Line) bool {
				return around.Overlaps(next.Bounds) && onOneRow(image.Rectangle{Min: screen.Center(around), Max: screen.Center(around)}, next.Bounds)
			})
		}) {
			return false
		}
	}
	return true
}
