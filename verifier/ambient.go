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
	// All of these are energy a second.
	rates, nearby field // in each tile, and within reach of it
	total, peak   float32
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
	// Medians, so that one late repaint does not excuse a whole transition.
	a.total = a.median(func(s step) float32 { return s.total * s.perSecond() })
	a.peak = a.median(func(s step) float32 { return s.peak * s.perSecond() })
	a.interval = time.Duration(a.median(func(s step) float32 { return float32(s.span) }))
}

func (a *ambient) forget(size image.Point) {
	a.steps = nil
	a.learn(size)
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

// explain returns the energy of s in the tiles where no such motion was seen nearby, and whether that is an event:
// more than the known motion could make by turning up elsewhere, or anything at all in the guarded tiles.
func (a *ambient) explain(s step, guarded image.Rectangle) (foreign field, event bool) {
	// Fast motion changes as much in a short step as in a long one.
	scale := leeway * seconds(max(s.span, a.interval))
	foreign = s.energy.blank()
	var total float32
	for i, energy := range s.energy.values {
		if energy <= a.nearby.values[i]*scale+faintEnergy {
			continue
		}
		foreign.values[i] = energy
		total += energy
		event = event || energy > a.peak*scale || !a.wide && foreign.place(i).In(guarded)
	}
	return foreign, event || total > a.total*scale
}
