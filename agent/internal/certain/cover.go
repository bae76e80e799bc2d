package certain

import (
	"image"
	"slices"

	"mobagent/screen"
)

const (
	// leastContrast is more than Android leaves to what is disabled (38% of 255), and less than a placeholder's grey has.
	leastContrast = 100
	// leastLight is the share of the brightest text's light that a target must have. A veil of 12% black takes more.
	leastLight = 0.88
)

// inTheClear reports whether nothing lies on an element's ink: no other element, and no veil too thin to have been noticed.
func (l Look) inTheClear(e screen.Element, ink image.Rectangle) bool {
	light, contrast := Tones(l.Frame, ink)
	return contrast >= leastContrast && !slices.ContainsFunc(l.Map.Elements, func(other screen.Element) bool {
		if other.ID == e.ID || other.Behind || other.Key {
			return false
		}
		if covered := screen.Covered(ink, other.Bounds); covered > 0.1 && covered < 0.9 {
			return true
		}
		if len(other.Lines) == 0 || other.Bounds.Max.Y < l.Frame.Bounds().Dy()/statusBarShare {
			return false
		}
		brighter, _ := Tones(l.Frame, other.Lines[0].Bounds)
		return float64(light) < leastLight*float64(brighter)
	})
}

// statusBarShare is how many status bars fit on an upright screen. No veil dims them.
const statusBarShare = 20

// Tones returns the highest level of any channel in a box, and the widest range that one has there.
func Tones(frame *screen.Frame, box image.Rectangle) (light, contrast uint8) {
	pixels := frame.Pixels
	box = box.Intersect(pixels.Rect)
	low, high := [3]uint8{255, 255, 255}, [3]uint8{}
	for y := box.Min.Y; y < box.Max.Y; y += 2 {
		for row := pixels.Pix[pixels.PixOffset(box.Min.X, y):pixels.PixOffset(box.Max.X, y)]; len(row) > 0; row = row[4:] {
			for c, level := range row[:3] {
				low[c], high[c] = min(low[c], level), max(high[c], level)
			}
		}
	}
	for c := range high {
		light, contrast = max(light, high[c]), max(contrast, high[c]-min(low[c], high[c]))
	}
	return light, contrast
}
