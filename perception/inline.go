package perception

import (
	"image"
	"slices"

	"mobagent/perception/detect"
	"mobagent/perception/fuse"
	"mobagent/perception/ink"
	"mobagent/screen"
)

// inLineScore stands in for the detector's score of an icon that it took for a line's first letter.
const inLineScore = 0.8

// iconsInLines offers the namer each line's first mark that is square, larger than a capital and set apart:
// a radio button reads as O, and a magnifier as Q.
func iconsInLines(drafts []draft, named []screen.Element) (offers []detect.Finding) {
	for _, d := range drafts {
		if len(d.Marks) < 3 {
			continue
		}
		first, rest := d.Marks[0], d.Marks[1:]
		capital := ink.Baseline(rest) - d.part(rest).Bounds.Min.Y
		square := 5*min(first.Dx(), first.Dy()) >= 4*max(first.Dx(), first.Dy())
		seen := slices.ContainsFunc(named, func(e screen.Element) bool { return standsApart(e) && screen.Center(first).In(e.Bounds) })
		if opening := []rune(d.Text)[0]; square && !seen && first.Dx() >= capital && first.Dy() > capital && setApart(first, rest[0], fuse.FontSize(d.Line)) && (opening == '口' || !isIdeograph(opening)) {
			offers = append(offers, detect.Finding{Kind: screen.Icon, Bounds: first, Score: inLineScore})
		}
	}
	return offers
}

// standsApart reports whether an icon is surely no part of the text beside it, as the sign of "+ 5" may be.
func standsApart(icon screen.Element) bool {
	return icon.Confidence >= sureToggle && (icon.Kind.Toggles() || icon.Icon != "" && icon.Icon != "add" && icon.Icon != "minus")
}

func setApart(left, right image.Rectangle, size float64) bool {
	return float64(right.Min.X-left.Max.X) >= size/4
}

// withoutIcons drops the marks of an icon or a toggle at either end of a line.
func withoutIcons(marks []image.Rectangle, named []screen.Element, size float64) []image.Rectangle {
	for _, icon := range named {
		if !standsApart(icon) || !icon.Bounds.Overlaps(marks[0].Union(marks[len(marks)-1])) {
			continue
		}
		inside := func(mark image.Rectangle) bool { return screen.Center(mark).In(icon.Bounds) }
		outside := func(mark image.Rectangle) bool { return !inside(mark) }
		if i := slices.IndexFunc(marks, outside); i > 0 && setApart(marks[i-1], marks[i], size) {
			marks = marks[i:]
		} else if i = slices.IndexFunc(marks, inside); i > 0 && setApart(marks[i-1], marks[i], size) && !slices.ContainsFunc(marks[i:], outside) {
			marks = marks[:i]
		}
	}
	return marks
}

// afterIcon returns the rest of a line whose ink could not be measured, and whose first word is one glyph on an icon or a toggle.
func (d draft) afterIcon(named []screen.Element) (rest detect.Finding, found bool) {
	if runes := []rune(d.Text); len(d.Marks) > 0 || len(runes) < 3 || runes[1] != ' ' {
		return rest, false
	}
	i := slices.IndexFunc(named, func(icon screen.Element) bool {
		middle := screen.Center(icon.Bounds)
		return standsApart(icon) && middle.In(d.Bounds) && middle.X < d.Edges[1] && icon.Bounds.Max.X < d.Edges[3]
	})
	if i < 0 {
		return rest, false
	}
	rest = d.found
	rest.Bounds.Min.X = named[i].Bounds.Max.X + rest.Bounds.Dy()/8
	return rest, !rest.Bounds.Empty()
}
