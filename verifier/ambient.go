package verifier

import (
	"image"
	"slices"
	"time"
)

const (
	// ambientSpan is how much motion is remembered: about one turn of a spinner, yet only a short trail of what roams.
	ambientSpan = 600 * time.Millisecond
	// ambientReach is how many tiles from where it was seen a motion is still expected.
	ambientReach = 3
	// leeway is how much stronger than learned a motion may be: frames are unevenly spaced, and animations ease.
	leeway = 2.5
	// faintEnergy is the least that counts in a tile: a level on each pixel, which is rounding, is below it.
	faintEnergy = 300
	// wideShare of the screen within reach of motion means a moving background, not a moving part.
	wideShare = 0.3
)

// ambient is the motion that goes on by itself all the time: a spinner, a video, a game's background.
type ambient struct {
	steps []step
	// rates is the energy a second in each tile, and nearby the most within reach of it.
	rates, nearby field
	interval      time.Duration // the usual span of a step
	wide          bool
}

// learn adds steps that no action caused.
func (a *ambient) learn(size image.Point, steps ...step) {
	for _, s := range steps {
		if len(a.steps) == 0 || s.end.After(a.steps[len(a.steps)-1].end) {
			a.steps = append(a.steps, s)
		}
	}
	// Two steps are kept however slow the captures are.
	keep := max(len(lastSteps(a.steps, ambientSpan)), min(2, len(a.steps)))
	a.steps = slices.Delete(a.steps, 0, len(a.steps)-keep)
	a.rates = fastestRates(size, a.steps)
	a.nearby = a.rates.spread(ambientReach)
	a.wide = a.nearby.share() > wideShare
	a.interval = time.Duration(a.median(func(s step) float32 { return float32(s.span) }))
}

func (a *ambient) forget(size image.Point) {
	a.steps = nil
	a.learn(size)
}

// expected is the energy that the motion brings in a step of span: in all, and to the busiest tile.
// Both are medians, so that one late repaint does not excuse a whole transition.
func (a *ambient) expected(span time.Duration) (total, peak float32) {
	return a.median(func(s step) float32 { return s.total * s.stretch(span) }), a.median(func(s step) float32 { return s.peak * s.stretch(span) })
}

func (a *ambient) median(of func(step) float32) float32 {
	if len(a.steps) == 0 {
		return 0
	}
	values := make([]float32, len(a.steps))
	for i, s := range a.steps {
		values[i] = of(s)
	}
	slices.Sort(values)
	return values[(len(values)-1)/2]
}

// explain returns the energy of s that is not the known motion's, and whether s is an event: more than that motion
// could make by turning up elsewhere, or anything new in the guarded tiles. A moving background may turn up anywhere.
func (a *ambient) explain(s step, guarded image.Rectangle) (foreign field, event bool) {
	scale := leeway * seconds(max(s.span, a.interval))
	usualTotal, usualPeak := a.expected(s.span)
	foreign = s.energy.blank()
	var total float32
	for i, energy := range s.energy.values {
		if energy <= a.nearby.values[i]*scale+faintEnergy {
			continue
		}
		total += energy
		strong := energy > usualPeak*leeway
		if strong || !a.wide {
			foreign.values[i] = energy
			event = event || strong || foreign.place(i).In(guarded)
		}
	}
	return foreign, event || total > usualTotal*leeway
}
