package perception

import (
	"regexp"
	"slices"

	"mobagent/perception/detect"
	"mobagent/screen"
)

// sureNumber is the reader's confidence from which what the detector took for an icon is a number.
const sureNumber = 0.85

var shortNumber = regexp.MustCompile(`^[-+x×#]?\d{1,3}%?$`)

// unclaimed returns the detector's icons that the namer threw out and no line covers. A short number that stands alone is among them.
func unclaimed(findings []detect.Finding, named []screen.Element, drafts []draft) []detect.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f detect.Finding) bool {
		return f.Kind != screen.Icon || f.Score < worthReading ||
			slices.ContainsFunc(named, func(e screen.Element) bool { return e.Bounds.Overlaps(f.Bounds) }) ||
			slices.ContainsFunc(drafts, func(d draft) bool { return d.Bounds.Overlaps(f.Bounds) })
	})
}

// isShortNumber wants a mark on plain ground for each glyph, since scenery reads as digits too.
func (d draft) isShortNumber() bool {
	if d.Confidence < sureNumber || !shortNumber.MatchString(d.Text) || len(d.Marks) != len([]rune(d.Text)) {
		return false
	}
	return len(d.Marks) > 1 || isDigitShaped(d.Marks[0])
}
