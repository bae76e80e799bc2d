package fuse

import (
	"cmp"
	"image"
	"slices"
	"strings"
	"unicode/utf8"

	"mobagent/screen"
)

const (
	// sure is the confidence from which a reading outweighs the tree.
	sure = 0.85
	// enoughShown is the share of a short text that must show; less, and "Saved" would stand for "Not saved".
	enoughShown = 0.8
	// longText is the number of glyphs that no other text shares by chance, so that the rest may be clipped or unread.
	longText = 14
	// longParagraph is the number of glyphs from which one odd number is more likely a misreading than news.
	longParagraph = 120
)

// A reading is the part of a line of OCR that lies in a view.
type reading struct {
	line     *item
	from, to int // runes of the line
	part     screen.Line
}

// A reader hands the lines of a scene to the views that they belong to.
type reader struct {
	*scene
	index *index[*item]
}

// readingsIn returns what the pixels say inside a view, from the top. A line may run across several views.
func (r reader) readingsIn(v *view) (readings []reading) {
	for line := range r.index.overlapping(v.box) {
		if y := line.center().Y; line.gone || line.Key != v.key || y < v.box.Min.Y || y >= v.box.Max.Y {
			continue
		}
		whole := line.Lines[0]
		from, to := 0, utf8.RuneCountInString(whole.Text)
		if slack := line.Bounds.Dy() / 2; line.Bounds.Min.X < v.box.Min.X-slack || line.Bounds.Max.X > v.box.Max.X+slack {
			from, to = between(whole, v.box.Min.X, v.box.Max.X)
		}
		if part := cut(whole, from, to); part.Text != "" {
			readings = append(readings, reading{line, from, to, part})
		}
	}
	slices.SortFunc(readings, func(a, b reading) int {
		if p, q := a.part.Bounds, b.part.Bounds; 2*abs(screen.Center(p).Y-screen.Center(q).Y) > min(p.Dy(), q.Dy()) {
			return cmp.Compare(p.Min.Y, q.Min.Y)
		}
		return cmp.Compare(a.part.Bounds.Min.X, b.part.Bounds.Min.X)
	})
	return readings
}

// confirm gives a view the lines that show a text of its own, reworded as the tree has it, if they show enough of it.
func (r reader) confirm(v *view, text string) bool {
	readings := r.readingsIn(v)
	if len(readings) == 0 {
		return false
	}
	want := newWording(text)
	var agreeing []reading
	shown, after, cutShort := 0, 0, false
	for _, seen := range readings {
		read, elided := beforeEllipsis(seen.part.Text)
		found, ok := want.findReading(read, after)
		if !ok {
			continue
		}
		exact := want.words(found, len(readings) == 1) // A long word may be broken across lines.
		switch box := seen.part.Bounds; {
		case elided && found.to < len(want.glyphs):
			cutShort, exact = true, seen.part.Text
		case v.isClipped(box, r.Rect) && found.to-found.from < len(want.glyphs):
			cutShort = true
		case seen.line.Confidence >= sure && differs(exact, read) && differs(exact, withoutStrays(read)):
			if len(want.glyphs) < longParagraph {
				return false
			}
			exact = seen.part.Text
		}
		seen.part = reworded(seen.part, exact)
		agreeing, shown, after = append(agreeing, seen), shown+found.to-found.from, found.to
	}
	whole := float64(shown) >= enoughShown*float64(len(want.glyphs)) || shown >= 3 && shown == len(want.glyphs)-1
	if len(agreeing) == 0 {
		return false
	}
	// The rest of a text may be clipped or unread, whereas a description just says more than the screen does.
	cutShort = cutShort || !whole && len(readings) == 1 && r.goesOn(readings[0].part.Bounds, v.box)
	if !whole && (text != v.shownText() || !cutShort && shown < longText) {
		return false
	}
	if len(agreeing) == 1 && shown >= len(want.glyphs)-1 || len(readings) == 1 && cutShort && !strings.Contains(text, "\n") {
		agreeing[0].part = reworded(agreeing[0].part, strings.Join(strings.Fields(text), " "))
	}
	r.give(v, agreeing)
	return true
}

// goesOn reports whether something unread is drawn straight after a line, inside a box.
func (p picture) goesOn(line, box image.Rectangle) bool {
	after := image.Rect(line.Max.X+line.Dy()/4, line.Min.Y, line.Max.X+line.Dy(), line.Max.Y).Intersect(box)
	return !after.Empty() && !p.isPlain(after)
}

// isClipped reports whether a line runs, with its view, into a side of the screen, as in a row that scrolls sideways.
func (v *view) isClipped(line, frame image.Rectangle) bool {
	near := line.Dy() / 2
	return v.box.Min.X == 0 && line.Min.X <= near || v.box.Max.X == frame.Max.X && line.Max.X >= frame.Max.X-near
}

// give moves readings to a view. What is left of their lines goes back into the scene.
func (r reader) give(v *view, readings []reading) {
	for _, seen := range readings {
		taken := *seen.line
		taken.Lines, taken.Bounds = []screen.Line{seen.part}, seen.part.Bounds
		if v.text = append(v.text, &taken); v.quoted {
			v.ownLine = len(v.text) == 1 && seen.from == 0 && seen.to == utf8.RuneCountInString(seen.line.Text)
			continue // The ancestor needs the line whole.
		}
		whole := seen.line.Lines[0]
		seen.line.gone = true
		for _, rest := range []screen.Line{cut(whole, 0, seen.from), cut(whole, seen.to, utf8.RuneCountInString(whole.Text))} {
			if strings.ContainsFunc(rest.Text, isAlphanumeric) {
				line := r.newLine(seen.line.Element, rest)
				r.lines = append(r.lines, line)
				r.index.add(line.Bounds, line)
			}
		}
	}
}

// contradicted reports whether the pixels surely show another text where a view has its own. Otherwise whatever was
// read there is a misreading of the view's, and goes to it.
func (r reader) contradicted(v *view) bool {
	readings := r.readingsIn(v)
	if strings.ContainsFunc(v.Text, isAlphanumeric) && slices.ContainsFunc(readings, func(seen reading) bool { return seen.rulesOut(v.Text) }) {
		return true
	}
	r.give(v, readings)
	for _, line := range v.text {
		line.Lines = nil
		if len(v.text) == 1 && !strings.Contains(v.Text, "\n") {
			line.Lines = []screen.Line{{Text: v.Text, Bounds: line.Bounds}}
		}
	}
	return false
}
