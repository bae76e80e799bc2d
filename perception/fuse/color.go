package fuse

import (
	"image"
	"math"

	"mobagent/screen"
)

const (
	// greyChroma is how far from grey, in levels, a colour can be and still look grey.
	greyChroma = 28
	// legible is the contrast ratio that designs keep for live text and give up for disabled text (WCAG's, for large text).
	legible = 3.0
	// A coloured button at half its opacity has less chroma and contrast than these. Live white on amber has the chroma.
	fadedChroma, fadedContrast = 125, 2.4
)

// addColors names each item's colour, and marks the buttons that are greyed out.
func (s *scene) addColors(items []*item) {
	var grey []*item
	vivid := map[string]bool{}
	for _, it := range items {
		if it.shade == (shade{}) {
			continue
		}
		if it.Kind == screen.Text && it.plate.Empty() && len(it.Lines) > 0 {
			it.plate = s.plateAround(it.ink(), it.Lines[0].Bounds.Dy(), it.shade.paper)
		}
		main, filled := it.shade.ink, false
		if !it.plate.Empty() {
			fill := s.fillOf(it)
			if filled = fill.distance(s.around(it.plate, it.plate.Dy()/8)) >= faintest; filled || it.shade.contrast() < faintest {
				main = fill
			}
		}
		it.Color = main.name()
		if it.inTree() || it.Behind || it.Key || it.Text == "" || it.Kind != screen.Button {
			continue
		}
		if filled && main.chroma() < fadedChroma && it.shade.ink.chroma() < fadedChroma && contrastRatio(it.shade.ink, it.shade.paper) < fadedContrast {
			it.Flags |= screen.Disabled
		} else if it.shade.paper.chroma() >= greyChroma || it.shade.ink.chroma() >= greyChroma {
			vivid[it.Text] = vivid[it.Text] || filled && main.chroma() >= 2*greyChroma
		} else if contrastRatio(it.shade.ink, it.shade.paper) < legible {
			it.Flags |= screen.Disabled
		} else if it.Color == "gray" && filled {
			grey = append(grey, it)
		}
	}
	// Games grey out a button without fading its text, which shows only beside one that is live.
	for _, it := range grey {
		if vivid[it.Text] && contrastRatio(it.shade.ink, it.shade.paper) < 2*legible {
			it.Flags |= screen.Disabled
		}
	}
}

// fillOf is the usual colour of a plate, away from its rim and from what is written on it.
func (p picture) fillOf(it *item) rgb {
	const side = 7
	inner, ink := it.plate.Inset(min(it.plate.Dx(), it.plate.Dy())/8), it.ink()
	colors := make([]rgb, 0, side*side)
	for i := range side * side {
		at := inner.Min.Add(image.Pt(inner.Dx()*(i%side)/(side-1), inner.Dy()*(i/side)/(side-1)))
		if len(it.Lines) == 0 || !at.In(ink) {
			colors = append(colors, p.at(at.X, at.Y))
		}
	}
	if len(colors) < side {
		return it.shade.paper
	}
	return median(colors)
}

// plateAround finds a plate that the detector missed: paper that ends soon on every side of the text.
func (p picture) plateAround(text image.Rectangle, height int, paper rgb) image.Rectangle {
	middle, step := screen.Center(text), max(1, height/10)
	// reach walks until the colour jumps or has drifted far, so that a gradient is still one plate.
	reach := func(from, direction image.Point, limit int) (int, bool) {
		last := paper
		for walked := 2 * step; walked <= limit; walked += step {
			at := from.Add(direction.Mul(walked))
			c := p.at(at.X, at.Y)
			if walked > 2*step && c.distance(last) >= faintest || c.distance(paper) > 5*faintest {
				return walked, true
			}
			last = c
		}
		return 0, false
	}
	top, above := reach(image.Pt(middle.X, text.Min.Y), image.Pt(0, -1), 5*height/2)
	if !above {
		return image.Rectangle{}
	}
	bottom, below := reach(image.Pt(middle.X, text.Max.Y), image.Pt(0, 1), 5*height/2)
	if !below || abs(top-bottom) > height {
		return image.Rectangle{}
	}
	// The walk along the top of the text passes over an icon beside it.
	y := text.Min.Y - top/3
	left, before := reach(image.Pt(text.Min.X, y), image.Pt(-1, 0), text.Min.X)
	right, after := reach(image.Pt(text.Max.X, y), image.Pt(1, 0), p.Rect.Max.X-text.Max.X)
	plate := image.Rect(text.Min.X-left, text.Min.Y-top, text.Max.X+right, text.Max.Y+bottom)
	// The text must be about in the middle, and the walks must have met edges rather than other text.
	if !before || !after || abs(left-right) > 3*height || p.around(plate, height/3).distance(paper) < faintest {
		return image.Rectangle{}
	}
	return plate
}

// hues gives the angle at which each name ends.
var hues = []struct {
	end  float64
	name string
}{{14, "red"}, {43, "orange"}, {68, "yellow"}, {162, "green"}, {190, "teal"}, {255, "blue"}, {305, "purple"}, {345, "pink"}, {360, "red"}}

// name returns the one of screen.Colors that a person would call the colour.
func (c rgb) name() string {
	peak, chroma := c.peak(), c.chroma()
	saturation := float64(chroma) / float64(max(peak, 1))
	switch {
	case peak < 48 || peak < 64 && chroma < greyChroma:
		return "black"
	case peak > 232 && chroma < greyChroma:
		return "white"
	case chroma < greyChroma || saturation < 0.32 && peak < 190 && c.b == uint8(peak): // Designs tint their greys blue.
		return "gray"
	}
	name, hue := "", c.hue()
	for _, band := range hues {
		if name = band.name; hue < band.end {
			break
		}
	}
	switch {
	case name == "orange" && (peak < 175 || peak < 200 && saturation < 0.55), name == "red" && hue < 14 && peak < 160 && saturation < 0.5:
		return "brown"
	case name == "red" && peak > 220 && saturation < 0.42:
		return "pink"
	case name == "pink" && hue < 325 && peak < 150:
		return "purple"
	}
	return name
}

// hue is in degrees, from red through green and blue.
func (c rgb) hue() float64 {
	r, g, b, chroma := float64(c.r), float64(c.g), float64(c.b), float64(c.chroma())
	switch uint8(c.peak()) {
	case c.r:
		return math.Mod(60*(g-b)/chroma+360, 360)
	case c.g:
		return 60*(b-r)/chroma + 120
	}
	return 60*(r-g)/chroma + 240
}

func contrastRatio(a, b rgb) float64 {
	luminance := func(c rgb) float64 {
		linear := func(level uint8) float64 { return math.Pow(float64(level)/255, 2.2) }
		return 0.2126*linear(c.r) + 0.7152*linear(c.g) + 0.0722*linear(c.b) + 0.05
	}
	x, y := luminance(a), luminance(b)
	return max(x, y) / min(x, y)
}
