package ocr

import (
	"image"
	"slices"
	"unicode"

	"mobagent/perception/ink"
	"mobagent/screen"
)

// A Strip is a place where one line of text may be.
type Strip struct {
	// Bounds fits the ink to within a few pixels; a reader adds the margin that it needs.
	Bounds image.Rectangle
	// Rise is how many pixels lower a slanted line ends than it starts; negative when it climbs.
	// The line is as thick as what Rise leaves of the height of Bounds.
	Rise int
}

// A Reading is what a strip says. Text is empty where there is nothing to read.
type Reading struct {
	// Line has the strip's bounds, drawn to the ink where the background is plain, and always has edges.
	screen.Line
	// Marks holds the boxes of its glyphs, where those that touch share one; nil unless it is level and on plain ground.
	Marks []image.Rectangle
	// Confidence runs from 0 to 1.
	Confidence float64
	// Engine is PPOCR or Tesseract.
	Engine string
}

func blank(bounds image.Rectangle) Reading { return Reading{Line: screen.Line{Bounds: bounds}} }

func (r Reading) moved(by image.Point) Reading {
	r.Bounds, r.Edges = r.Bounds.Add(by), slices.Clone(r.Edges)
	for i := range r.Edges {
		r.Edges[i] += by.X
	}
	r.Marks = slices.Clone(r.Marks)
	for i := range r.Marks {
		r.Marks[i] = r.Marks[i].Add(by)
	}
	return r
}

// A glyph is one rune as an engine read it.
type glyph struct {
	char        rune
	left, right float64 // in pixels of the picture that the line was read from
	confidence  float64
}

// tidy leaves one plain space between words and none at the ends.
func tidy(glyphs []glyph) []glyph {
	kept := glyphs[:0]
	for _, g := range glyphs {
		if unicode.IsSpace(g.char) {
			if g.char = ' '; len(kept) == 0 || kept[len(kept)-1].char == ' ' {
				continue
			}
		}
		kept = append(kept, g)
	}
	if last := len(kept) - 1; last >= 0 && kept[last].char == ' ' {
		kept = kept[:last]
	}
	return kept
}

// confidence gives the mean and the least over the glyphs, spaces aside; both are 0 when there are none.
func confidence(glyphs []glyph) (mean, least float64) {
	count, least := 0.0, 1.0
	for _, g := range glyphs {
		if g.char != ' ' {
			count, mean, least = count+1, mean+g.confidence, min(least, g.confidence)
		}
	}
	if count == 0 {
		return 0, 0
	}
	return mean / count, least
}

// newReading spreads glyphs that were read from l over bounds, which is where l lies in the frame.
func newReading(glyphs []glyph, l line, bounds image.Rectangle) Reading {
	reading := blank(bounds)
	if sheet, plain := ink.Around(l.pixels, l.ink); plain && l.ink == bounds {
		reading.Marks = sheet.Marks(l.ink)
		mendSlashedZeros(glyphs, reading.Marks, sheet)
	}
	all := checkedAgainst(reading.Marks, tidy(glyphs))
	placeWords(all, reading.Marks, l.ink)
	if glyphs = tidy(withoutStrays(all)); len(glyphs) == 0 {
		return reading
	}
	reading.Confidence, _ = confidence(glyphs)
	text, edge := make([]rune, len(glyphs)), bounds.Min.X
	addEdge := func(x float64) {
		share := (x - float64(l.ink.Min.X)) / float64(l.ink.Dx())
		edge = min(max(bounds.Min.X+round(share*float64(bounds.Dx())), edge), bounds.Max.X)
		reading.Edges = append(reading.Edges, edge)
	}
	for i, g := range glyphs {
		text[i] = g.char
		addEdge(g.left)
	}
	addEdge(glyphs[len(glyphs)-1].right)
	if reading.Text = string(text); len(glyphs) < len(all) && reading.Edges[0] < edge {
		reading.Bounds.Min.X, reading.Bounds.Max.X = reading.Edges[0], edge
		reading.Marks = slices.DeleteFunc(reading.Marks, func(mark image.Rectangle) bool { return !screen.Center(mark).In(reading.Bounds) })
	}
	return reading
}
