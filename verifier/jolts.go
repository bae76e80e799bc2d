package verifier

import (
	"image"

	"mobagent/verifier/pixeldiff"
)

// topSpeed, in tiles a second, is as fast as the things in a background are taken to move.
const topSpeed = 40

// jolts finds an action's effect where dense motion could excuse any difference: by the way that the difference came about.
// Motion creeps, a little in each frame and always from a place nearby, while an effect arrives with a jolt.
type jolts struct {
	ambient *ambient
	inside  image.Rectangle // the tiles that lie wholly within the target
	// opaque says that the motion was all around the target and never on it.
	opaque bool
	// creep sums the energy that was no jolt, and lastCreep is its latest rate.
	creep, lastCreep field
	jolted           []bool
}

func newJolts(a *ambient, target image.Rectangle) *jolts {
	j := &jolts{
		ambient: a, inside: tilesOf(target.Inset(pixeldiff.TileSize - 1)),
		creep: a.rates.blank(), lastCreep: a.rates, jolted: make([]bool, len(a.rates.values)),
	}
	within, around := a.rates.shareOf(j.inside), a.rates.shareOf(j.inside.Inset(-ambientReach))
	j.opaque = within == 0 && max(around, a.rates.share()) > 0.5
	return j
}

func (j *jolts) note(s step) {
	var peak float32
	for _, known := range j.ambient.steps {
		peak = max(peak, known.peak*known.stretch(s.span))
	}
	reach := int(topSpeed*seconds(s.span)) + 1
	creep := s.energy.blank()
	for i, energy := range s.energy.values {
		if energy == 0 {
			continue
		}
		expected := peak
		if creep.place(i).In(j.inside) {
			expected = j.expectedOnTarget(i, reach) * seconds(max(s.span, j.ambient.interval))
		}
		if energy > expected*leeway+faintEnergy {
			j.jolted[i] = true
			continue
		}
		j.creep.values[i] += energy
		creep.values[i] = energy * s.perSecond()
	}
	j.lastCreep = creep
}

// expectedOnTarget relies on nothing coming out from behind the target: motion there was close by a moment ago.
func (j *jolts) expectedOnTarget(i, reach int) (rate float32) {
	if j.opaque {
		return 0
	}
	for near := range j.lastCreep.around(i, reach) {
		rate = max(rate, j.lastCreep.values[near])
	}
	return rate
}

// lasting returns the part of net, the energy between the frames before and after, that jolts brought and did not take back.
func (j *jolts) lasting(net field) field {
	lasting := net.blank()
	// With no motion to go by, everything is a jolt.
	if len(j.ambient.steps) == 0 {
		return lasting
	}
	for i, energy := range net.values {
		if left := energy - j.creep.values[i]; j.jolted[i] && left > max(faintEnergy, energy/2) {
			lasting.values[i] = left
		}
	}
	return lasting
}
