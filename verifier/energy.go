package verifier

import (
	"image"
	"time"

	"mobagent/verifier/pixeldiff"
)

// energyOf sums, for each tile, how far its pixels are apart in a and b. The energy between two frames is at most
// the sum of the energies of the steps between them, so a rate of motion bounds what that motion can change.
// Tiles without a pixel beyond threshold are left at zero.
func energyOf(grid *pixeldiff.Grid, a, b *image.RGBA, threshold uint8) field {
	grid.Compare(a, b, threshold)
	energy := newField(grid.Size)
	for i, changed := range grid.Counts {
		if changed > 0 {
			energy.values[i] = float32(pixeldiff.SumIn(a, b, grid.Tile(i)))
		}
	}
	return energy
}

func rowOf(img *image.RGBA, r image.Rectangle, y int) []byte {
	return img.Pix[y*img.Stride+r.Min.X*4:][:r.Dx()*4]
}

// A step is the difference between two successive frames that are not the same.
type step struct {
	end  time.Time
	span time.Duration
	// energy is what changed in each tile; total and peak are its sum and its largest value.
	energy      field
	total, peak float32
	// presumed marks a step that was taken for ambient motion only because an action could not wait.
	presumed bool
}

func newStep(energy field, end time.Time, span time.Duration) step {
	s := step{end: end, span: span, energy: energy}
	for _, value := range energy.values {
		s.total += value
		if value > s.peak {
			s.peak = value
		}
	}
	return s
}

// perSecond turns the step's energies into rates.
func (s step) perSecond() float32 { return 1 / seconds(s.span) }

// stretch is how many times the step's energy the same motion can bring in span.
// It is never under one: what moves fast changes as much in a short time as in a long one.
func (s step) stretch(span time.Duration) float32 { return max(1, seconds(span)/seconds(s.span)) }

func seconds(d time.Duration) float32 { return float32(d.Seconds()) }

// lastSteps returns the fewest final steps that last for span, or all of them.
func lastSteps(steps []step, span time.Duration) []step {
	first := len(steps)
	for ; first > 0 && span > 0; first-- {
		span -= steps[first-1].span
	}
	return steps[first:]
}

// fastestRates returns the most energy a second that each tile showed in any of the steps.
func fastestRates(size image.Point, steps []step) field {
	rates := newField(size)
	for _, s := range steps {
		rates.raise(s.energy, s.perSecond())
	}
	return rates
}
