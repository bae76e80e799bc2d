package accuracy

import (
	"slices"

	"mobagent/screen"
)

const (
	// loosest is how many times a label's area an element can have and still be that icon.
	loosest = 6
	// iconsPerSide is how many of the largest icons fit across a window; a photo or a banner is no icon.
	iconsPerSide = 4
)

func isIcon(e screen.Element, window screen.Box) bool {
	if e.Kind == screen.Icon || e.Kind.Toggles() {
		return true
	}
	side := min(window[2], window[3])
	small := screen.Area(e.Bounds)*iconsPerSide*iconsPerSide <= side*side
	return plain(e.Text) == "" && (e.Icon != "" || small && (e.Kind == screen.Button || e.Kind == screen.Image))
}

func (s *Score) addIcons(labels Labels, elements []screen.Element) {
	spare := slices.DeleteFunc(slices.Clone(elements), func(e screen.Element) bool { return !isIcon(e, labels.Window) })
	for _, label := range labels.Icons {
		hit := -1
		for i, e := range spare {
			fits := inside(e.Bounds, label.Bounds) && screen.Area(e.Bounds) <= loosest*screen.Area(label.Bounds.Rectangle())
			if fits && (hit < 0 || e.Confidence > spare[hit].Confidence) {
				hit = i
			}
		}
		name := ""
		if s.icons.count(hit >= 0) {
			name = spare[hit].Icon
			spare = slices.Delete(spare, hit, hit+1)
		} else {
			s.Misses = append(s.Misses, Miss{Image: labels.Image, Kind: "icon", Bounds: label.Bounds})
		}
		if label.Name != "" && !s.names.count(name == label.Name) && hit >= 0 {
			s.Misses = append(s.Misses, Miss{labels.Image, "name", label.Bounds, label.Name, name})
			if name != "" {
				s.wrongNames++
			}
		}
	}
	for _, e := range spare {
		if isFalse(e, labels) {
			s.falseIcons++
			s.Misses = append(s.Misses, Miss{Image: labels.Image, Kind: "false", Bounds: screen.BoxOf(e.Bounds)})
		}
	}
}

// isFalse reports whether an icon that matched no label repeats one, sits on words, or sits where the labels have nothing.
func isFalse(e screen.Element, labels Labels) bool {
	if e.Kind.Toggles() && slices.ContainsFunc(labels.Texts, func(t TextLabel) bool { return plain(t.Text) == plain(e.Text) }) {
		return false // A toggle with its caption is labelled as a text.
	}
	holds := func(box screen.Box) bool { return inside(e.Bounds, box) }
	return holds(labels.Window) && !slices.ContainsFunc(labels.Unlabelled, holds) ||
		slices.ContainsFunc(labels.Words, holds) ||
		slices.ContainsFunc(labels.Icons, func(icon IconLabel) bool { return holds(icon.Bounds) })
}
