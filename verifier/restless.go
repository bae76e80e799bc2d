package verifier

import (
	"image"
	"time"

	"mobagent/verifier/pixeldiff"
)

const (
	// restlessMemory outlasts the minute between two ticks of a clock.
	restlessMemory = 65 * time.Second
	// aftermath is how long after an action a change may still be its late result.
	aftermath = 1500 * time.Millisecond
	// openingSpan is how long after its first frame a screen may still be drawing its fonts, pictures and data.
	openingSpan = 700 * time.Millisecond
	// restlessReach covers the digits beside the one that was seen to tick.
	restlessReach = 2
	// restlessLeeway is how much more a tile may change than it was seen to: one digit differs more from some than from others.
	restlessLeeway = 6
	// episodeGap of rest separates two changes of a tile from one drawn-out change.
	episodeGap = 80 * time.Millisecond
)

// restless remembers the places that change by themselves now and then: a clock, a readout, an advert.
type restless struct{ tiles []restlessTile }

type restlessTile struct {
	seen   time.Time
	energy float32
	// sure is false after one change that may have been an action's late result.
	sure bool
}

func (r *restless) forget(size image.Point) {
	r.tiles = make([]restlessTile, len(newField(size).values))
}

// note records changes that came while no action was awaited. Unprompted, they are no late result of one, nor of opening the screen.
func (r *restless) note(changes field, at time.Time, unprompted bool) {
	for i, energy := range changes.values {
		if energy == 0 {
			continue
		}
		tile := &r.tiles[i]
		rest := at.Sub(tile.seen)
		if rest > restlessMemory {
			*tile = restlessTile{}
		}
		again := tile.energy > 0 && rest > episodeGap
		*tile = restlessTile{at, max(energy, tile.energy), tile.sure || again || unprompted}
	}
}

// noteClock records tiles that are known to show a clock.
func (r *restless) noteClock(tiles []int, at time.Time) {
	const anyChange = 255 * pixeldiff.TileSize * pixeldiff.TileSize
	for _, i := range tiles {
		r.tiles[i] = restlessTile{at, anyChange, true}
	}
}

// allowance is the energy by which each tile may come to differ without an action.
func (r *restless) allowance(size image.Point, now time.Time) field {
	allowed := newField(size)
	for i, tile := range r.tiles {
		if tile.sure && now.Sub(tile.seen) <= restlessMemory {
			allowed.values[i] = tile.energy * restlessLeeway
		}
	}
	return allowed.spread(restlessReach)
}

// replace forgets the tiles that an action has drawn over.
func (r *restless) replace(tiles []int) {
	for _, i := range tiles {
		r.tiles[i] = restlessTile{}
	}
}

// retract forgets the changes since t, which have turned out to be motion that never pauses.
func (r *restless) retract(t time.Time) {
	for i, tile := range r.tiles {
		if !tile.seen.Before(t) {
			r.tiles[i] = restlessTile{}
		}
	}
}
