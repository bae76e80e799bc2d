package perception

import (
	"image"
	"regexp"
	"slices"

	"mobagent/screen"
)

// Android's own bars are left out of the map. Their shapes would pass for the app's back arrow, radio button
// and checkbox, and `press` does all that they do.

var clock = regexp.MustCompile(`(^|\D)[012]?\d:[0-5]\d($|[^\d:])`)

// withoutSystemBars returns the icons and toggles that are in neither the status bar nor the navigation bar.
func withoutSystemBars(marks, lines []screen.Element, size image.Point) []screen.Element {
	if size.X > size.Y {
		return marks // in landscape, games hide the bars and put their own icons there
	}
	status, navigation := statusBar(lines, size), navigationBar(marks, lines, size)
	return slices.DeleteFunc(marks, func(mark screen.Element) bool { return mark.Bounds.In(status) || mark.Bounds.In(navigation) })
}

// statusBar is the row of a small clock at the very top, towards one side; a game's timer is larger, lower or centred.
func statusBar(lines []screen.Element, size image.Point) image.Rectangle {
	for _, line := range lines {
		box, x := line.Bounds, screen.Center(line.Bounds).X
		if 11*box.Max.Y < size.X && 24*box.Dy() < size.X && (3*x < size.X || 3*x > 2*size.X) && clock.MatchString(line.Text) {
			return image.Rect(0, 0, size.X, box.Max.Y+box.Dy()*2/3)
		}
	}
	return image.Rectangle{}
}

// navigationBar is the last row of a screen, with no words, a ring or disc in its middle, and a small shape to either side.
func navigationBar(marks, lines []screen.Element, size image.Point) image.Rectangle {
	lowest := 0
	for _, mark := range marks {
		lowest = max(lowest, screen.Center(mark.Bounds).Y)
	}
	// Some captures have a blank strip under the bar.
	bar := image.Rect(0, lowest-size.X/28, size.X, size.Y)
	if 4*lowest < 3*size.Y || slices.ContainsFunc(lines, func(line screen.Element) bool { return line.Bounds.In(bar) && len([]rune(line.Text)) > 1 }) {
		return image.Rectangle{}
	}
	var home, sides, arrows int
	for _, mark := range marks {
		offset := float64(screen.Center(mark.Bounds).X)/float64(size.X) - 0.5
		switch offset = max(offset, -offset); {
		case !mark.Bounds.In(bar) || offset > 0.4: // the keyboard switcher sits at an end
		case 15*max(mark.Bounds.Dx(), mark.Bounds.Dy()) > size.X || !slices.Contains(navigationShapes, mark.Icon):
			return image.Rectangle{}
		case offset < 0.02 && mark.Icon == "":
			home++
		case offset > 0.15 && offset < 0.35:
			if sides++; mark.Icon == "back" || mark.Icon == "down" {
				arrows++
			}
		default:
			return image.Rectangle{}
		}
	}
	if home+sides < 2 || home > 1 || sides > 2 || home+arrows == 0 {
		return image.Rectangle{}
	}
	return bar
}

// navigationShapes are the names that its buttons get: the arrow turns down over a keyboard, and makers vary "recents".
var navigationShapes = []string{"", "back", "down", "menu", "pause"}
