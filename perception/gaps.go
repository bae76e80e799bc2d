package perception

import (
	"image"
	"math"
	"slices"
	"strings"
	"unicode"

	"mobagent/perception/detect"
	"mobagent/perception/fuse"
	"mobagent/perception/ink"
	"mobagent/perception/ocr"
	"mobagent/screen"
)

const (
	// stretch is how much the spaces of one justified line differ.
	stretch = 1.3
	// farApart, in font sizes, is a gap between two texts even where the second starts with a small letter.
	farApart = 1.6
)

// A draft is a line as it was first found and read.
type draft struct {
	found detect.Finding
	ocr.Reading
}

// part returns the finding for some marks of the draft, of which there must be some.
func (d draft) part(marks []image.Rectangle) detect.Finding {
	part := detect.Finding{Kind: screen.Text, Score: d.found.Score}
	for _, mark := range marks {
		part.Bounds = part.Bounds.Union(mark)
	}
	return part
}

// regroup mends the detector's sense of where a text ends, which it has from a small picture. It returns the drafts that
// stand, and the lines to read in place of the others.
func regroup(pixels *image.RGBA, drafts []draft, named []screen.Element) (kept []draft, again []detect.Finding) {
	drafts = slices.Clone(drafts)
	slices.SortStableFunc(drafts, func(a, b draft) int { return a.Bounds.Min.X - b.Bounds.Min.X })
	for len(drafts) > 0 {
		d, joined := drafts[0], false
		drafts = slices.DeleteFunc(drafts[1:], func(next draft) bool {
			runsOn := d.runsOn(pixels, next)
			if runsOn {
				d.Marks, d.Bounds, d.Text, joined = slices.Concat(d.Marks, next.Marks), d.Bounds.Union(next.Bounds), d.Text+" "+next.Text, true
			}
			return runsOn
		})
		if joined {
			again = append(again, d.part(d.Marks))
			continue
		}
		if rest, found := d.afterIcon(named); found {
			again = append(again, rest)
			continue
		}
		parts := d.parts(pixels, named)
		if len(parts) == 0 || len(parts[0]) == len(d.Marks) {
			kept = append(kept, d)
			continue
		}
		for _, marks := range parts {
			again = append(again, d.part(marks))
		}
	}
	// The detector may have seen a part by itself as well.
	return kept, slices.DeleteFunc(again, func(part detect.Finding) bool {
		return slices.ContainsFunc(kept, func(d draft) bool { return screen.Covered(part.Bounds, d.Bounds) > 0.8 })
	})
}

// runsOn reports whether next is the same text's next word, in a font whose spaces are wide.
// Left in two, "DELETE ACCOUNT" would offer a "Delete".
func (d draft) runsOn(pixels *image.RGBA, next draft) bool {
	if len(d.Marks) == 0 || len(next.Marks) == 0 || next.Bounds.Min.X-d.Bounds.Max.X > 3*d.Bounds.Dy() || next.Bounds.Min.Y >= d.Bounds.Max.Y || next.Bounds.Max.Y <= d.Bounds.Min.Y {
		return false
	}
	last, first := d.Marks[len(d.Marks)-1], next.Marks[0]
	size, nextSize := fuse.FontSize(d.Line), fuse.FontSize(next.Line)
	shift := float64(ink.Baseline(d.Marks) - ink.Baseline(next.Marks))
	if first.Min.X < last.Max.X || max(size, nextSize) > stretch*min(size, nextSize) || max(shift, -shift) > size/8 || len(d.Marks)+len(next.Marks) < 5 ||
		!strings.ContainsFunc(d.Text+next.Text, unicode.IsLetter) || strings.ContainsFunc(d.Text+next.Text, isIdeograph) {
		return false
	}
	if spacing := ink.SpacingOf(slices.Concat(d.Marks, next.Marks), size); !spacing.IsWide() || !spacing.CanBeSpace(last, first) {
		return false
	}
	both := d.Bounds.Union(next.Bounds)
	sheet, plain := ink.Around(pixels, both)
	return plain && len(sheet.Marks(image.Rect(last.Max.X+1, both.Min.Y, max(first.Min.X-1, last.Max.X+1), both.Max.Y))) == 0
}

// parts cuts the draft's marks at each gap that is wider than a space, and leaves out an icon at either end.
func (d draft) parts(pixels *image.RGBA, named []screen.Element) (parts [][]image.Rectangle) {
	if len(d.Marks) < 2 {
		return nil
	}
	size := fuse.FontSize(d.Line)
	marks := withoutIcons(d.Marks, named, size)
	spacing := ink.SpacingOf(marks, size)
	gap := func(i int) float64 { return float64(marks[i].Min.X - marks[i-1].Max.X) }
	var cuts []int
	inSentence := 0.0 // the widest gap that the words show to be a space
	for i := 1; i < len(marks); i++ {
		if gap(i) < size/6 {
			continue
		}
		before, after := d.aroundSpace((marks[i-1].Max.X+marks[i].Min.X)/2, min(size, 1.5*gap(i)))
		switch {
		case gap(i) < farApart*size && (continuesSentence(after) || before == ',' || before == ':' || isWidePunctuation(before) || isWidePunctuation(after)):
			inSentence = max(inSentence, gap(i))
		case !spacing.CanBeSpace(marks[i-1], marks[i]),
			unicode.IsDigit(before) && unicode.In(after, unicode.Nd, unicode.Sc) && gap(i) > spacing.LetterGap() && d.changesColor(pixels, marks, i):
			cuts = append(cuts, i)
		}
	}
	start := 0
	for _, i := range cuts {
		if gap(i) > stretch*inSentence || spacing.CanBeSpace(marks[i-1], marks[i]) {
			parts, start = append(parts, marks[start:i]), i
		}
	}
	// Ideographs are set apart to fill a button: 确 定.
	if parts = append(parts, marks[start:]); len(parts) == len([]rune(strings.ReplaceAll(d.Text, " ", ""))) && !strings.ContainsFunc(d.Text, unicode.IsDigit) {
		return [][]image.Rectangle{marks}
	}
	return parts
}

// changesColor reports whether the ink changes before mark i. That parts a price from the old one beside it,
// but never words: "Not saved" may well be in two colours.
func (d draft) changesColor(pixels *image.RGBA, marks []image.Rectangle, i int) bool {
	sheet, plain := ink.Around(pixels, d.Bounds)
	return plain && !sheet.SameInk(marks[i-1], marks[i])
}

// aroundSpace returns the glyphs on each side of the space that was read nearest to x, or zeros if there is none within reach.
func (d draft) aroundSpace(x int, reach float64) (before, after rune) {
	runes := []rune(d.Text)
	for i := 1; i+1 < len(runes); i++ {
		if distance := math.Abs(float64(d.Edges[i]+d.Edges[i+1])/2 - float64(x)); distance < reach && (runes[i] == ' ' || isWidePunctuation(runes[i])) {
			before, after, reach = runes[i-1], runes[i+1], distance
			if runes[i] != ' ' {
				before = runes[i]
			}
		}
	}
	return before, after
}

// continuesSentence leaves out the x of "x10", and the l that an I is read as.
func continuesSentence(r rune) bool { return unicode.IsLower(r) && r != 'x' && r != 'l' }

// isWidePunctuation reports whether r takes a whole square, most of it empty.
func isWidePunctuation(r rune) bool { return r >= '、' && unicode.IsPunct(r) }
