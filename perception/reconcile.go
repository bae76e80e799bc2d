package perception

import (
	"cmp"
	"image"
	"slices"
	"strings"
	"unicode"

	"mobagent/perception/detect"
	"mobagent/perception/icons"
	"mobagent/screen"
)

const (
	// sureIcon is the confidence from which an icon is reported.
	sureIcon = 0.5
	// sureToggle is higher, since a toggle takes the taps that are meant for the text beside it.
	sureToggle = 0.7
	// worthAName is the detector's least score for a named icon. Three specks in a row look just like "more".
	worthAName = 0.6
)

// isText weighs the detector's opinion with the reader's: either may be wrong, and they are seldom wrong together.
func (d draft) isText() bool {
	least := 0.35
	if strings.ContainsFunc(d.Text, isIdeograph) {
		least = 0.6
	}
	return d.Text != "" && d.found.Score*d.Confidence >= least
}

// isIdeograph marks readings to trust less: among thousands of ideographs, one resembles almost any icon.
func isIdeograph(r rune) bool { return unicode.Is(unicode.Han, r) }

// asIcon offers a line of a glyph or two to the namer too, since the detector takes some icons for letters.
// It starts behind, so it wins only where the line reads badly.
func asIcon(line detect.Finding) (detect.Finding, bool) {
	const handicap = 0.8
	line.Kind, line.Score = screen.Icon, line.Score*handicap
	return line, isIconShaped(line.Bounds)
}

// isIconShaped reports whether a line is short enough to be an icon instead.
func isIconShaped(line image.Rectangle) bool { return line.Dx() < 2*line.Dy() }

// iconConfidence weighs the detector's opinion with the namer's.
func iconConfidence(found detect.Finding, identity icons.Identity) float64 {
	confidence := found.Score * identity.Real
	if identity.Name != "" {
		// Scenery seldom looks just like a known icon.
		confidence += (1 - confidence) * 0.25
	}
	return confidence
}

// reconcile settles what was seen twice: as a letter and as an icon, or as an icon and as part of one.
func reconcile(lines, marks []screen.Element) (keptLines, keptMarks []screen.Element) {
	slices.SortStableFunc(marks, func(a, b screen.Element) int { return cmp.Compare(b.Confidence, a.Confidence) })
	for _, mark := range marks {
		repeated := slices.ContainsFunc(keptMarks, func(kept screen.Element) bool { return overlap(mark, kept) > 0.6 })
		lettering := slices.ContainsFunc(lines, func(line screen.Element) bool { return spells(line, mark) && !outweighs(mark, line) })
		if !repeated && !lettering {
			keptMarks = append(keptMarks, mark)
		}
	}
	return slices.DeleteFunc(lines, func(line screen.Element) bool {
		return isIconShaped(line.Bounds) && slices.ContainsFunc(keptMarks, func(mark screen.Element) bool {
			return screen.Covered(line.Bounds, mark.Bounds) > 0.6 && outweighs(mark, line)
		})
	}), keptMarks
}

// spells reports whether the line read a letter where the mark is. A line's box may take in an icon that it skipped.
func spells(line, mark screen.Element) bool {
	if screen.Covered(mark.Bounds, line.Bounds) <= 0.6 {
		return false
	}
	edges := line.Lines[0].Edges
	return mark.Icon == "" || len(edges) == 0 || screen.Center(mark.Bounds).X >= edges[0] && screen.Center(mark.Bounds).X <= edges[len(edges)-1]
}

// outweighs reports whether a place holds the mark rather than the line.
func outweighs(mark, line screen.Element) bool {
	glyphs := []rune(line.Text)
	if len(glyphs) > 2 && line.Confidence > sureLine {
		return false // the "=" of a sum is no menu
	}
	if (mark.Icon != "" || mark.Kind.Toggles()) && len(glyphs) == 1 && (glyphs[0] > unicode.MaxASCII || glyphs[0] == 'O') {
		return mark.Confidence > 0.85*line.Confidence // a checkbox reads well as 口, and a radio button as O
	}
	if mark.Icon == "" && !mark.Kind.Toggles() && len(glyphs) > 1 {
		return mark.Confidence > line.Confidence+0.1 // a word is of more use than an icon without a name
	}
	return mark.Confidence > line.Confidence
}

// overlap is the share of the smaller element that lies in the larger.
func overlap(a, b screen.Element) float64 {
	return max(screen.Covered(a.Bounds, b.Bounds), screen.Covered(b.Bounds, a.Bounds))
}
