package fuse

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"golang.org/x/image/draw"
)

func page(paper, ink color.Color) *sketch {
	s := newSketch(paper)
	for _, baseline := range []int{130, 230, 1020, 1120} {
		s.write("Delete", 40, baseline, 28, ink)
		s.icon("more", 660, baseline-28, ink)
	}
	return s
}

// frontOf lists what is not behind.
func frontOf(s *sketch) (labels []string) {
	for _, e := range s.fuse() {
		if !e.Behind {
			labels = append(labels, e.Label)
		}
	}
	return labels
}

func TestWhatIsDimmedAroundAPanelIsBehind(t *testing.T) {
	panels := map[string]image.Rectangle{
		"dialog": image.Rect(60, 480, 660, 800), "sheet": image.Rect(0, 600, 720, 1280),
		"drawer": image.Rect(0, 0, 560, 1280), "band": image.Rect(0, 480, 720, 800),
	}
	themes := map[string][3]color.Color{"light": {white, black, white}, "dark": {hex(0x121212), white, hex(0x383838)}}
	for panelName, panel := range panels {
		for themeName, theme := range themes {
			for _, share := range []float64{0.32, 0.6, 0.8} {
				s := page(theme[0], theme[1])
				s.dim(share)
				s.panel(panel, theme[2])
				s.write("Sure?", 100, 660, 28, theme[1])
				s.write("Cancel", 100, 760, 28, grey)
				if got := frontOf(s); !slices.Equal(got, []string{"Sure?", "Cancel"}) {
					t.Errorf("%s %s under %v: in front %q", themeName, panelName, share, got)
				}
			}
		}
	}
}

func TestWhatIsBlurredIsBehind(t *testing.T) {
	s := page(white, black)
	small := image.NewRGBA(image.Rect(0, 0, 120, 213))
	draw.BiLinear.Scale(small, small.Rect, s, s.Rect, draw.Src, nil)
	draw.BiLinear.Scale(s, s.Rect, small, small.Rect, draw.Src, nil)
	s.text("Sure?", 100, 660)
	if got := frontOf(s); !slices.Equal(got, []string{"Sure?"}) {
		t.Errorf("in front %q", got)
	}
}

func TestALitButtonOutsideTheDialogStaysInFront(t *testing.T) {
	s := page(hex(0x66aaee), white)
	s.dim(0.6)
	s.panel(image.Rect(60, 480, 660, 800), hex(0xf5deb3))
	s.text("Daily bonus", 100, 660)
	s.icon("close", 340, 860, white)
	if got := frontOf(s); !slices.Equal(got, []string{"Daily bonus", "close"}) {
		t.Errorf("in front %q", got)
	}
}

func TestADarkThemeIsNotBehind(t *testing.T) {
	s := page(hex(0x121212), hex(0x9e9e9e))
	s.write("Account", 200, 130, 36, white)
	s.panel(image.Rect(60, 480, 660, 800), hex(0x2c2c2c))
	s.write("Balance", 100, 660, 28, white)
	if got := frontOf(s); len(got) != len(s.fuse()) {
		t.Errorf("in front only %q", got)
	}
}
