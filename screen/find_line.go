package screen

import (
	"image"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// scrapWords is the length up to which a piece of a wrapped sentence could be taken for a label of its own.
const scrapWords = 2

// rows returns the lines of the element's text, placed evenly where the pixels did not place them.
func (e Element) rows() []Line {
	if len(e.Lines) > 0 || e.Text == "" {
		return e.Lines
	}
	texts := strings.Split(e.Text, "\n")
	rows := make([]Line, len(texts))
	for i, text := range texts {
		top, bottom := e.Bounds.Dy()*i/len(texts), e.Bounds.Dy()*(i+1)/len(texts)
		rows[i] = Line{Text: text, Bounds: image.Rect(e.Bounds.Min.X, e.Bounds.Min.Y+top, e.Bounds.Max.X, e.Bounds.Min.Y+bottom)}
	}
	return rows
}

// isWholeLine rules out what is left of a paragraph's line where links take the rest.
func (e Element) isWholeLine(row Line) bool {
	return len(e.Lines) == 0 || e.linesSpellText() || slices.Contains(strings.Split(e.Text, "\n"), row.Text)
}

// isScrap reports whether row i is a word or two that only wrapping cut from a sentence, as "Delete" from "account".
func (e Element) isScrap(rows []Line, i int) bool {
	if len(e.Lines) < 2 || wordCount(rows[i].Text) > scrapWords {
		return false
	}
	return i > 0 && e.runsOn(rows[i-1].Text, rows[i].Text) || i+1 < len(rows) && e.runsOn(rows[i].Text, rows[i+1].Text)
}

// runsOn reports whether a sentence goes on from one line to the next: within a button's one text, after a "not",
// or with a small letter after a start that had none, since a list in small letters is no sentence.
func (e Element) runsOn(line, next string) bool {
	last, _ := utf8.DecodeLastRuneInString(line)
	switch {
	case strings.ContainsRune(".!?:…。！？：", last), strings.Contains(e.Text, line+"\n"):
		return false
	case e.ExactText && e.Kind == Button && !strings.Contains(e.Text, "\n"), strings.HasSuffix(" "+strings.ToLower(line), " not"):
		return true
	}
	opening, _ := utf8.DecodeRuneInString(e.Text)
	word, _, _ := strings.Cut(next, " ")
	word = strings.TrimRightFunc(word, unicode.IsPunct)
	return !unicode.IsLower(opening) && word != "" && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLower(r) })
}

// wordCount takes a script without spaces to have a word in every two or three characters.
func wordCount(text string) int {
	dense := 0
	for _, r := range text {
		if unspaced(r) {
			dense++
		}
	}
	return len(strings.Fields(text)) + dense/3
}

func (e Element) linesSpellText() bool {
	missing := inkRunes(e.Text)
	for _, line := range e.Lines {
		missing -= inkRunes(line.Text)
	}
	return missing <= 0
}

// inkRunes counts without spaces, which lines and Text need not agree on.
func inkRunes(text string) int { return utf8.RuneCountInString(strings.Join(strings.Fields(text), "")) }

// slice returns the box of the runes from one index up to another.
func (l Line) slice(from, to int) image.Rectangle {
	runes := utf8.RuneCountInString(l.Text)
	box := l.Bounds
	if len(l.Edges) == runes+1 {
		box.Min.X, box.Max.X = l.Edges[from], l.Edges[to]
	} else {
		box.Min.X, box.Max.X = l.Bounds.Min.X+l.Bounds.Dx()*from/runes, l.Bounds.Min.X+l.Bounds.Dx()*to/runes
	}
	box = box.Canon()
	box.Max.X = max(box.Max.X, box.Min.X+1)
	return box
}
