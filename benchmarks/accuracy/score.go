package accuracy

import (
	"cmp"
	"fmt"
	"image"

	"mobagent/screen"
)

// A Score adds up how well screens were seen. The zero value has seen none.
type Score struct {
	Misses []Miss

	texts, spaces, numbers, names, icons tally
	wrongNames, falseIcons               int
}

type tally struct{ right, all int }

func (t *tally) count(right bool) bool {
	if t.all++; right {
		t.right++
	}
	return right
}

// A Miss is one mistake.
type Miss struct {
	Image string `json:"image"`
	// Kind is text, spaces, number, icon (not found), name or false (an icon where there is none).
	Kind   string     `json:"kind"`
	Bounds screen.Box `json:"bounds"`
	Want   string     `json:"want,omitempty"`
	Got    string     `json:"got,omitempty"`
}

func (m Miss) String() string {
	line := fmt.Sprintf("%s\t%s\t%v", m.Image, m.Kind, m.Bounds)
	if m.Want != "" {
		line += fmt.Sprintf("\t%q, not %q", m.Want, m.Got)
	}
	return line
}

// A Figure is a share of something that was counted.
type Figure struct {
	Name, Meaning string
	Part, Whole   int
}

// Share is from 0 to 1, and 0 when there was nothing to count.
func (f Figure) Share() float64 { return float64(f.Part) / float64(max(f.Whole, 1)) }

// Add scores the map of one screen.
func (s *Score) Add(labels Labels, seen *screen.Map) {
	labels.Window = cmp.Or(labels.Window, screen.Box{0, 0, seen.Width, seen.Height})
	s.addTexts(labels, seen.Elements)
	s.addIcons(labels, seen.Elements)
}

// Figures lists the results so far.
func (s *Score) Figures() []Figure {
	found := s.icons.right
	return []Figure{
		{"text", "texts read in place, letter case, spacing and punctuation aside", s.texts.right, s.texts.all},
		{"spaces", "of those, texts of several words with every space in its place", s.spaces.right, s.spaces.all},
		{"numbers", "texts with digits whose numbers have exact separators and signs", s.numbers.right, s.numbers.all},
		{"icons", "F1 of icons and toggles", 2 * found, s.icons.all + found + s.falseIcons},
		{"icon_recall", "labelled icons that were found", found, s.icons.all},
		{"icon_precision", "found icons that are labelled", found, found + s.falseIcons},
		{"names", "named icons that were found and given that name", s.names.right, s.names.all},
		{"wrong_names", "named icons that were given another name", s.wrongNames, s.names.all},
	}
}

// Share returns the figure of a name, or 0 if there is none.
func (s *Score) Share(name string) float64 {
	for _, figure := range s.Figures() {
		if figure.Name == name {
			return figure.Share()
		}
	}
	return 0
}

// inside reports whether the exact middle of box lies in outer or on its edge.
func inside(box image.Rectangle, outer screen.Box) bool {
	x, y := box.Min.X+box.Max.X, box.Min.Y+box.Max.Y
	return 2*outer[0] <= x && x <= 2*outer[2] && 2*outer[1] <= y && y <= 2*outer[3]
}
