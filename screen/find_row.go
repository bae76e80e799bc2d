package screen

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

const (
	// neighbourGap is how many line heights apart two texts may be and still be read as one, as "Coins" and "570" are.
	neighbourGap = 2.5
	// mostJoined is the most texts that one label is made of.
	mostJoined = 4
)

// neighbours returns the runs of two or more plain texts that stand close together on a row, each from the left.
func neighbours(elements []Element) (rows [][]Element) {
	var open [][]Element
	texts := slices.DeleteFunc(slices.Clone(elements), func(e Element) bool { return !e.joinsNeighbours() })
	slices.SortStableFunc(texts, func(a, b Element) int { return a.Lines[0].Bounds.Min.X - b.Lines[0].Bounds.Min.X })
	for _, e := range texts {
		next := e.Lines[0].Bounds
		i := slices.IndexFunc(open, func(row []Element) bool {
			last := row[len(row)-1].Lines[0].Bounds
			return aligned(last, next) && next.Min.X >= last.Max.X && sameLayer(row[0], e) &&
				float64(gapX(last, next)) <= neighbourGap*float64(min(last.Dy(), next.Dy()))
		})
		if i < 0 {
			open = append(open, []Element{e})
		} else {
			open[i] = append(open[i], e)
		}
	}
	return slices.DeleteFunc(open, func(row []Element) bool { return len(row) < 2 })
}

// joinsNeighbours leaves out controls, and single letters: the tiles G and O are no "Go".
func (e Element) joinsNeighbours() bool {
	first, size := utf8.DecodeRuneInString(e.Text)
	return e.Kind == Text && len(e.Lines) == 1 && e.Lines[0].Text == e.Text && !e.Fragment && !e.isControl() &&
		(size < len(e.Text) || !unicode.IsLetter(first) || unspaced(first))
}

// readAsOne makes one line of neighbours.
func readAsOne(row []Element) Element {
	one := Element{Kind: Text, ExactText: true, Confidence: 1, ID: row[0].ID, Color: row[0].Color, Behind: row[0].Behind, Key: row[0].Key}
	var line Line
	for i, e := range row {
		if i > 0 {
			line.Text += " "
		}
		part, runes := e.Lines[0], utf8.RuneCountInString(e.Text)
		for at := range runes {
			line.Edges = append(line.Edges, part.slice(at, at+1).Min.X)
		}
		line.Text, line.Bounds, line.Edges = line.Text+e.Text, line.Bounds.Union(part.Bounds), append(line.Edges, part.Bounds.Max.X)
		one.Sources, one.ExactText, one.Confidence = one.Sources|e.Sources, one.ExactText && e.ExactText, min(one.Confidence, e.Confidence)
	}
	one.Text, one.Label, one.Bounds, one.Lines = line.Text, line.Text, line.Bounds, []Line{line}
	return one
}
