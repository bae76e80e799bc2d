package fuse

import (
	"image"
	"slices"

	"mobagent/screen"
)

const (
	// lightestVeil is what is left of the brightness under the thinnest usual veil, Material's 32% black, with room for noise.
	lightestVeil = 0.72
	// heavyVeil leaves less brightness than the secondary text of a dark theme has.
	heavyVeil = 0.5
	// litPeak is the brightness that something in front has at least.
	litPeak = 190
	// darkPaper is the brightness below which paper may be a dark theme's rather than dimmed.
	darkPaper = 64
	// blurred is the sharpness, as a share of that in front, below which a mark is out of focus.
	blurred = 0.5
	// mostlyDim is the share of the screen around a panel that a veil dims; a close button or a glow may lie over it.
	mostlyDim = 0.93
	// toolbarShare of the screen may stay lit above a drawer.
	toolbarShare = 0.1
	// barShare of the height at the top, and twice that at the bottom, may be the system's bars, which no veil dims.
	barShare = 0.04
)

// A veil is what sets the rest of the screen back from a dialog, sheet or drawer. The zero value is none.
type veil struct {
	panel image.Rectangle
	// peak and sharpness are the most that anything under the veil has; 0 where it does not dim, or does not blur.
	peak      int
	sharpness float64
}

func (v veil) covers(s shade) bool { return s.peak() <= v.peak && v.peak > 0 || v.blurs(s) }

func (v veil) blurs(s shade) bool { return s.sharpness < v.sharpness }

func (s *scene) isBehind(it *item) bool {
	if s.veil.panel.Empty() || it.Key || screen.Covered(it.ink(), s.veil.panel) > 0.5 {
		return false
	}
	if it.shade == (shade{}) {
		return s.veil.covers(s.shadeOf(it.Bounds))
	}
	return s.veil.covers(it.shade)
}

// body is the part of the screen that a veil would cover.
func (s *scene) body() image.Rectangle {
	bar := int(barShare * float64(s.Rect.Dy()))
	body := image.Rect(0, bar, s.Rect.Max.X, s.Rect.Max.Y-2*bar)
	if !s.keyboard.Empty() {
		body.Max.Y = max(min(body.Max.Y, s.keyboard.Min.Y), body.Min.Y)
	}
	return body
}

// findVeil looks for a panel that is lit while what is around it is dim or blurred. The tree may name some panels.
func (s *scene) findVeil(named []image.Rectangle) veil {
	body := s.body()
	marks := slices.DeleteFunc(slices.Concat(s.lines, s.things), func(it *item) bool {
		return !it.center().In(body) || it.Kind == screen.Button || it.Kind == screen.Input || it.shade.contrast() < faintest
	})
	faded := veil{peak: dimmed(255, lightestVeil), sharpness: blurred}
	if len(named) == 0 && !slices.ContainsFunc(marks, func(it *item) bool { return faded.covers(it.shade) }) {
		return veil{}
	}
	survey := s.survey(body)
	for _, panel := range named {
		if v := judge(panel, marks, survey, true); v != (veil{}) {
			return v
		}
	}
	// The true panel leaves the most that is faded outside it, and next to nothing that is lit.
	var best veil
	most := 0
	for _, panel := range survey.panels() {
		if v := judge(panel, marks, survey, false); v != (veil{}) && v.explains(marks) > most {
			best, most = v, v.explains(marks)
		}
	}
	if most > 0 {
		return best
	}
	return veilWithoutPanel(marks, survey)
}

func (v veil) explains(marks []*item) (score int) {
	for _, it := range marks {
		switch {
		case screen.Covered(it.Bounds, v.panel) > 0.5:
		case v.covers(it.shade):
			score++
		default:
			score -= 2
		}
	}
	return score
}

// judge returns the veil around a panel, if there is one. A panel that the tree named needs less proof.
func judge(panel image.Rectangle, marks []*item, survey *survey, named bool) veil {
	var outside []*item
	peak, sharpness, texts := 0, 0.0, 0
	for _, it := range marks {
		if screen.Covered(it.Bounds, panel) <= 0.5 {
			outside = append(outside, it)
			continue
		}
		peak, sharpness = max(peak, it.shade.peak()), max(sharpness, min(it.shade.sharpness, 1))
		if it.Kind == screen.Text {
			texts++
		}
	}
	if texts == 0 {
		return veil{}
	}
	share := func(test func(shade) bool) float64 { return shareOf(outside, test) }
	found := veil{panel: panel}
	if blur := (veil{sharpness: blurred * sharpness}); len(outside) >= 2 && share(blur.blurs) >= 0.7 {
		found.sharpness = blur.sharpness
	}
	dim := veil{peak: dimmed(peak, lightestVeil)}
	needed := mostlyDim
	if named || panel.Dy() >= survey.area.Dy() {
		needed -= toolbarShare
	}
	if peak >= litPeak && survey.shareOutside(panel, dim.peak) >= needed {
		// Dark marks on grey paper are plainly dimmed. Grey marks on dark paper may be a dark theme's lesser text.
		plainly := share(func(s shade) bool {
			return dim.covers(s) && (s.paper.peak() >= darkPaper || s.peak() <= dimmed(peak, heavyVeil))
		})
		all := share(dim.covers)
		// Faint dots or ornaments around a card prove nothing while the only words out there are lit.
		words := slices.DeleteFunc(slices.Clone(outside), func(it *item) bool { return len(it.Text) < 2 })
		if len(words) > 0 && shareOf(words, dim.covers) == 0 {
			all = 0
		}
		if named && (len(outside) == 0 || all >= 0.5) || all >= 0.7 && plainly >= 0.6 || all == 1 && len(outside) >= 4 && survey.isModal(panel) {
			found.peak = dim.peak
		}
	}
	if found == (veil{panel: panel}) {
		return veil{}
	}
	return found
}

// veilWithoutPanel handles a game's reward or pause screen: lit words in the middle, straight on a veil over the rest.
func veilWithoutPanel(marks []*item, survey *survey) veil {
	for _, v := range []veil{{peak: dimmed(255, 0.9*heavyVeil)}, {sharpness: 0.8 * blurred}} {
		var faded image.Rectangle
		count, lit := 0, false
		for _, it := range marks {
			if v.covers(it.shade) {
				faded, count = faded.Union(it.Bounds), count+1
			} else {
				v.panel, lit = v.panel.Union(it.Bounds), lit || it.Kind == screen.Text && it.shade.peak() >= litPeak
			}
		}
		among := shareOf(slices.DeleteFunc(slices.Clone(marks), func(it *item) bool { return !it.center().In(v.panel) }), v.covers)
		surrounded := faded.Min.Y < v.panel.Min.Y && faded.Max.Y > v.panel.Max.Y
		if lit && count >= 3 && surrounded && among < 0.2 && (v.peak == 0 || survey.shareOutside(v.panel, v.peak) >= mostlyDim) {
			return v
		}
	}
	return veil{}
}

func shareOf(items []*item, test func(shade) bool) float64 {
	count := 0
	for _, it := range items {
		if test(it.shade) {
			count++
		}
	}
	return float64(count) / float64(max(len(items), 1))
}

func dimmed(peak int, share float64) int { return int(float64(peak) * share) }
