package fuse

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"mobagent/screen"
)

// edgesOf returns the x at which each rune of a line starts and the last ends, evenly spread where the reader gave none.
func edgesOf(line screen.Line) []int {
	count := utf8.RuneCountInString(line.Text)
	if len(line.Edges) == count+1 {
		return line.Edges
	}
	edges := make([]int, count+1)
	for i := range edges {
		edges[i] = line.Bounds.Min.X + line.Bounds.Dx()*i/max(count, 1)
	}
	return edges
}

// cut returns the runes of a line from one index up to another, without spaces at either end.
func cut(line screen.Line, from, to int) screen.Line {
	runes, edges := []rune(line.Text), edgesOf(line)
	for from < to && unicode.IsSpace(runes[from]) {
		from++
	}
	for from < to && unicode.IsSpace(runes[to-1]) {
		to--
	}
	part := screen.Line{Text: string(runes[from:to]), Bounds: line.Bounds, Edges: edges[from : to+1]}
	if from > 0 {
		part.Bounds.Min.X = min(max(edges[from], line.Bounds.Min.X), line.Bounds.Max.X-1)
	}
	if to < len(runes) {
		part.Bounds.Max.X = max(min(edges[to], line.Bounds.Max.X), part.Bounds.Min.X+1)
	}
	return part
}

// between returns the indexes of the runes of a line whose middles lie from left to right.
func between(line screen.Line, left, right int) (from, to int) {
	edges := edgesOf(line)
	for i := range len(edges) - 1 {
		middle := (edges[i] + edges[i+1]) / 2
		if middle < left {
			from = i + 1
		}
		if middle < right {
			to = i + 1
		}
	}
	return min(from, to), to
}

// reworded returns the line with another text, whose runes share out the old ones' places.
func reworded(line screen.Line, text string) screen.Line {
	if text == line.Text {
		return line
	}
	old, count := edgesOf(line), utf8.RuneCountInString(text)
	line.Text, line.Edges = text, make([]int, count+1)
	for i := range line.Edges {
		line.Edges[i] = old[(i*(len(old)-1)+count/2)/max(count, 1)]
	}
	return line
}

// isUnspaced reports whether a rune is of a script that puts no spaces between words.
func isUnspaced(r rune) bool {
	return r >= 0x0E00 && (unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) ||
		r >= 0x3000 && r <= 0x30FF || r >= 0xFF00 && r <= 0xFF65)
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func lastRune(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}

// joined is the text of lines that follow one another.
func joined(lines []screen.Line) string {
	var text strings.Builder
	for i, line := range lines {
		if i > 0 {
			before := lines[i-1].Text
			hyphenated := lastRune(before) == '-' && unicode.IsLetter(lastRune(before[:len(before)-1]))
			if !hyphenated && !isUnspaced(lastRune(before)) && !isUnspaced(firstRune(line.Text)) {
				text.WriteByte(' ')
			}
		}
		text.WriteString(line.Text)
	}
	return text.String()
}

// How far letters reach from the baseline in common typefaces, in font sizes.
const (
	capitalHeight   = 0.74
	smallHeight     = 0.55
	descent         = 0.21
	ideographHeight = 0.92
)

// FontSize estimates the size of a line's font, in pixels.
func FontSize(line screen.Line) float64 {
	size, _ := typeOf(line)
	return size
}

// typeOf estimates a line's font size and baseline. Its box alone misleads: "one" is half as high as "Típy".
func typeOf(line screen.Line) (size, baseline float64) {
	above, below := smallHeight, 0.0
	for _, r := range line.Text {
		switch {
		case isUnspaced(r):
			above, below = ideographHeight-descent/2, max(below, descent/2)
		case strings.ContainsRune("gpqyруц", r):
			below = descent
		case strings.ContainsRune("j()[]@Qфд", r):
			above, below = max(above, capitalHeight), descent
		case r == ',' || r == ';':
			below = max(below, descent/2)
		case !strings.ContainsRune("acemnorsuvwxz .:-авгежзиклмнопстхчшщъыьэюя", r):
			above = max(above, capitalHeight)
		}
	}
	size = float64(line.Bounds.Dy()) / (above + below)
	return size, float64(line.Bounds.Max.Y) - below*size
}
