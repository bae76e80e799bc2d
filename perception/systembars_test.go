package perception

import (
	"image"
	"testing"

	"mobagent/screen"
)

func TestSystemBarsAreToldFromAnAppsOwn(t *testing.T) {
	at := func(x, y int, name, text string) screen.Element {
		return screen.Element{Icon: name, Text: text, Bounds: image.Rect(x-18, y-18, x+18, y+18)}
	}
	bottom := func(left, middle, right string) []screen.Element {
		return []screen.Element{at(240, 2340, left, ""), at(540, 2340, middle, ""), at(840, 2340, right, "")}
	}
	for _, c := range []struct {
		name         string
		marks, lines []screen.Element
		kept         int
	}{
		{"navigation bar", append(bottom("back", "", ""), at(60, 140, "back", "")), nil, 1},
		{"a player's controls", bottom("back", "play", "forward"), nil, 3},
		{"tabs with captions", bottom("menu", "", ""), []screen.Element{at(540, 2380, "", "Feed")}, 3},
		{"a lone back arrow", []screen.Element{at(240, 2340, "back", "")}, nil, 1},
		{"status bar", []screen.Element{at(900, 36, "wifi", ""), at(1020, 140, "more", "")}, []screen.Element{at(70, 36, "", "9:41")}, 1},
		{"a game's timer", []screen.Element{at(1020, 36, "pause", "")}, []screen.Element{at(540, 36, "", "2:30")}, 1},
	} {
		if kept := withoutSystemBars(c.marks, c.lines, image.Pt(1080, 2400)); len(kept) != c.kept {
			t.Errorf("%s: kept %+v", c.name, kept)
		}
	}
}
