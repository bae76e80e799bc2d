package fuse

import (
	"image"

	"mobagent/screen"
)

// crossesEdge reports whether the colour jumps by so many levels anywhere on a level or upright path.
func (p picture) crossesEdge(from, to image.Point, jump int) bool {
	path := to.Sub(from)
	length := max(abs(path.X), abs(path.Y))
	if length == 0 {
		return false
	}
	step := path.Div(length)
	// Pixels two apart are compared, since scaling spreads an edge.
	before, last := p.at(from.X, from.Y), p.at(from.X, from.Y)
	for at := from; at != to; at = at.Add(step) {
		c := p.at(at.X, at.Y)
		if c.distance(before) >= jump {
			return true
		}
		before, last = last, c
	}
	return false
}

// parted reports whether an edge, such as a card's, runs between a text and a control to its side or under it.
// Several paths are tried, so that a word or an icon on the way is no edge.
func (p picture) parted(text, control image.Rectangle) bool {
	margin := min(control.Dy(), control.Dx())/3 + 2 // A detected box may stop short of the control's own border.
	crossed := 0
	const paths = 5
	for i := range paths {
		y := text.Min.Y - text.Dy()/4 + text.Dy()*3*i/(2*(paths-1))
		x := text.Min.X + text.Dx()*i/(paths-1)
		var from, to image.Point
		switch {
		case text.Max.X+2*margin < control.Min.X:
			from, to = image.Pt(text.Max.X+margin, y), image.Pt(control.Min.X-margin, y)
		case control.Max.X+2*margin < text.Min.X:
			from, to = image.Pt(control.Max.X+margin, y), image.Pt(text.Min.X-margin, y)
		case text.Max.Y+2*margin < control.Min.Y && screen.Center(text).Y < control.Min.Y-text.Dy():
			from, to = image.Pt(x, text.Max.Y+margin/2), image.Pt(x, control.Min.Y-margin)
		}
		if p.crossesEdge(from, to, faintest) {
			crossed++
		}
	}
	return crossed == paths
}

// isGap reports whether what was detected as an empty field is only the space between two cards:
// it has an edge above and below, and none at its ends. An underlined field has no edge above.
func (p picture) isGap(it *item) bool {
	box, middle := it.Bounds, it.center()
	if it.Kind != screen.Input || it.inTree() || it.Text != "" || 10*box.Dx() > 9*p.Rect.Dx() {
		return false
	}
	edge := func(x1, y1, x2, y2 int) bool { return p.crossesEdge(image.Pt(x1, y1), image.Pt(x2, y2), faintest/2) }
	reach := box.Dy() / 4
	return edge(middle.X, middle.Y, middle.X, box.Min.Y-reach) && edge(middle.X, middle.Y, middle.X, box.Max.Y+reach) &&
		!edge(box.Min.X-box.Dx()/4, middle.Y, box.Max.X+box.Dx()/4, middle.Y)
}

// ruled reports whether a straight edge runs between two lines, as between the rows of a table.
func (p picture) ruled(upper, lower image.Rectangle) bool {
	const samples = 6
	// An underline is nearer to its text, and no longer.
	both, gap := upper.Union(lower).Inset(-2), lower.Min.Y-upper.Max.Y
	for y := upper.Max.Y + gap/5; y < lower.Min.Y-gap/5; y++ {
		steps := 0
		for i := range samples {
			if x := both.Min.X + i*both.Dx()/(samples-1); p.at(x, y).distance(p.at(x, y+1)) > faintest/2 {
				steps++
			}
		}
		if steps == samples {
			return true
		}
	}
	return false
}
