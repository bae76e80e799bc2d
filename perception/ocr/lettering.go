//go:build tesseract

package ocr

import (
	"encoding/binary"
	"image"
)

const (
	// letteringHeight keeps a thin outline unbroken.
	letteringHeight = 60
	// letteringMargin, in heights of the ink, shows the ground but little of the next line.
	letteringMargin = 0.12
)

// lettering is a line in shades of grey, from which its ink is to be told.
type lettering struct {
	window window // where it lies in the line's picture
	size   image.Point
	ink    image.Rectangle
	grey   []uint8
	// The shades of its darkest and lightest parts and of its border, and how much the last varies.
	darkest, lightest, ground int
	groundSpread              int
}

func newLettering(s *sampler, l line) *lettering {
	w := around(l.ink, letteringMargin, letteringMargin)
	scale := float64(letteringHeight) / w.height
	t := &lettering{window: w, size: image.Pt(max(round(w.width*scale), 3), letteringHeight)}
	t.ink = image.Rectangle{Max: t.size}.Inset(round(letteringMargin * float64(l.ink.Dy()) * scale))
	t.grey = shades(s.sample(l.pixels, w, t.size.X, t.size.Y))

	var inner, border histogram
	for y := range t.size.Y {
		for x, shade := range t.grey[y*t.size.X:][:t.size.X] {
			if image.Pt(x, y).In(t.ink) {
				inner[shade]++
			} else {
				border[shade]++
			}
		}
	}
	t.darkest, t.lightest = inner.quantile(0.02), inner.quantile(0.98)
	t.ground, t.groundSpread = border.quantile(0.5), border.quantile(0.85)-border.quantile(0.15)
	return t
}

// printings lists the ways to print it, the likeliest first.
func (t *lettering) printings() []printing {
	above, below, span := t.lightest-t.ground, t.ground-t.darkest, float64(t.lightest-t.darkest)
	light := above > below
	plain, fill := printing{lightInk: light}, printing{lightInk: !light, enclosed: true}
	roomy := func(p printing) printing {
		p.roomy = true
		return p
	}
	const ringing, mottling = 0.14, 0.3 // the shares of the span that JPEG and a gradient leave on a plain ground
	if float64(min(above, below)) < ringing*span && float64(t.groundSpread) < mottling*span {
		return []printing{plain, roomy(plain), fill}
	}
	// There are shades on both sides of the ground's, so the letters are outlined or lie on artwork. Light fills are commoner.
	fill.lightInk = 2*energy(t.strength(true, true)) > energy(t.strength(false, true))
	other := fill
	other.lightInk = !fill.lightInk
	return []printing{fill, roomy(fill), plain, other}
}

// strength says how much each pixel stands out as ink of that shade.
func (t *lettering) strength(lightInk, enclosed bool) []uint8 {
	strength, ground := make([]uint8, len(t.grey)), t.ground
	flip := uint8(0)
	if !lightInk {
		flip, ground = 255, 255-ground
	}
	for i, shade := range t.grey {
		strength[i] = shade ^ flip
	}
	if enclosed {
		return islands(strength, t.size.X)
	}
	for i, shade := range strength {
		strength[i] = uint8(max(int(shade)-ground, 0))
	}
	return strength
}

// print draws black on white, and returns where the ink came to lie.
func (t *lettering) print(p printing) (sheet *image.RGBA, ink image.Rectangle) {
	strength := t.strength(p.lightInk, p.enclosed)
	var counts histogram
	for _, s := range strength {
		counts[s]++
	}
	// Paper turns to ink between two shares of the full strength.
	full, from, to := float64(max(counts.quantile(0.985), noiseContrast)), 0.15, 1.0
	if p.enclosed {
		from, to = 0.5, 0.9 // the ground that shows through an O must go too
	}
	var tones [256]uint32
	for s := range tones {
		tones[s] = 0x01010101 * uint32(255*min(max((to-float64(s)/full)/(to-from), 0), 1))
	}
	// A white frame, which the sampler repeats as far as any margin needs.
	sheet = image.NewRGBA(image.Rectangle{Max: t.size}.Inset(-1))
	for i := range sheet.Pix {
		sheet.Pix[i] = 0xff
	}
	for y := range t.size.Y {
		row := sheet.Pix[sheet.PixOffset(0, y):]
		for x, s := range strength[y*t.size.X:][:t.size.X] {
			binary.LittleEndian.PutUint32(row[4*x:], tones[s])
		}
	}
	if ink = fitInk(sheet, t.ink); ink.Empty() {
		ink = sheet.Rect
	}
	return sheet, ink
}
