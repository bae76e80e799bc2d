package verifier

import (
	"image"
	"time"

	"mobagent/screen"
)

const (
	// visibleLevel is the least difference that shows on a live screen; the faintest fills in use differ by 10.
	visibleLevel = 6
	// nearShare of the short side, about a fingertip, is how far from the target a change is still at the target.
	nearShare = 10
	// driftLeeway multiplies the rate of a motion, since it was sampled only at both ends of the wait.
	driftLeeway = 1.5
)

// A reaction is what was known when an action began, and what has happened since.
type reaction struct {
	before, earlier *screen.Frame // the last frame before the action, and the one before that
	began           time.Time
	target, near    image.Rectangle
	statusBar       bool
	rates           field // of the ambient motion before the action
	restless        field
	// jolts holds the most energy that an event brought to each tile.
	jolts         field
	startedMotion bool
}

func newReaction(h *history, target image.Rectangle, statusBar bool) *reaction {
	r := &reaction{
		before: h.frame, earlier: h.previous, began: h.now, target: target, statusBar: statusBar,
		rates: h.ambient.rates, restless: h.restless.allowance(h.size, h.now), jolts: newField(h.size),
	}
	if !target.Empty() {
		r.near = target.Inset(-min(h.size.X, h.size.Y) / nearShare)
	}
	return r
}

func (r *reaction) noteEvent(foreign field) {
	if foreign.cols == r.jolts.cols && foreign.rows == r.jolts.rows {
		r.jolts.raise(foreign, 1)
	}
}

// closingSteps is the motion that is still going on now that the screen is quiet.
func (h *history) closingSteps() []step {
	if h.stopped() {
		return nil
	}
	return lastSteps(h.stepsSince(h.lastEvent), quietSpan-frameInterval)
}

// assess finds where the latest frame differs from the one before the action by more than the screen's own motion explains.
func (r *reaction) assess(h *history) *Outcome {
	o := &Outcome{Before: r.before, Frame: h.frame, reaction: r, penultimate: h.previous}
	if o.resized = r.before.Bounds() != h.frame.Bounds(); o.resized {
		return o
	}
	o.drift = r.drift(h)
	net := energyOf(&h.grid, r.before.Pixels, h.frame.Pixels, visibleLevel)
	excess, jolted := net.blank(), net.blank()
	joltFloor := 2 * leeway * h.ambient.peak * seconds(h.ambient.interval)
	for i, energy := range net.values {
		if left := energy - o.drift.values[i]; left > faintEnergy {
			excess.values[i] = left
		}
		// Under dense motion drift excuses everything, but a jolt far beyond that motion, which then stays, is still a change.
		if jolt := r.jolts.values[i]; jolt > joltFloor && energy > jolt/2 && o.drift.values[i] > 0 && !net.place(i).In(tilesOf(r.near)) {
			jolted.values[i] = energy
		}
	}
	var changed [][]int
	for _, tiles := range excess.clusters(1) {
		if !sweptOver(tiles, excess, o.drift) {
			changed = append(changed, tiles)
		}
	}
	if len(changed) == 0 && !r.startedMotion {
		changed = jolted.clusters(1)
	}
	for _, tiles := range changed {
		p := newPatch(&h.grid, r.before.Pixels, h.frame.Pixels, tiles, visibleLevel)
		if !r.discounts(p, net) {
			p.tint = p.isTint(r.target, h.frame.Bounds())
			o.patches = append(o.patches, p)
		}
	}
	return o
}

// drift is the energy that the screen's own motion can have brought to each tile since the action began.
func (r *reaction) drift(h *history) field {
	drift := newField(h.size)
	if h.stopped() {
		// Whatever moved before the action was stopped by it.
		return drift
	}
	elapsed := driftLeeway * seconds(h.now.Sub(r.began))
	drift.raise(r.rates, elapsed)
	if !r.startedMotion {
		drift.raise(fastestRates(h.size, h.closingSteps()), elapsed)
	}
	return drift
}

// sweptOver reports whether the tiles are the flat inside of something whose edges move, such as a cloud or a ball.
func sweptOver(tiles []int, excess, drift field) bool {
	var sum, bordering float32
	for _, i := range tiles {
		sum += excess.values[i]
	}
	// A slow shift of colour is everywhere, and sweeps nothing along.
	weakest := sum / float32(len(tiles)) / 4
	counted := map[int]bool{}
	for _, i := range tiles {
		for j := range drift.around(i, 1) {
			if drift.values[j] >= weakest && !counted[j] {
				counted[j] = true
				bordering += drift.values[j]
			}
		}
	}
	return sum <= bordering
}

// discounts reports whether a patch is something that changes without an action.
func (r *reaction) discounts(p patch, net field) bool {
	if p.isSliver() {
		return true
	}
	if p.bounds.Overlaps(r.target) {
		return false
	}
	if r.inStatusBar(p.bounds) {
		return true
	}
	const mostly = 0.8
	known := 0
	for _, i := range p.tiles {
		if net.values[i] <= r.restless.values[i] {
			known++
		}
	}
	return float64(known) >= mostly*float64(len(p.tiles))
}

func (r *reaction) inStatusBar(bounds image.Rectangle) bool {
	return r.statusBar && bounds.In(statusBarOf(r.before.Bounds()))
}

// statusBarOf is where a phone shows its clock and signal. Sideways it is left out: that is mostly a game, with its score there.
func statusBarOf(frame image.Rectangle) image.Rectangle {
	const share = 22 // 109 of 2400 pixels, enough for the text beside a camera cut-out
	if frame.Dx() > frame.Dy() {
		return image.Rectangle{}
	}
	return image.Rect(0, 0, frame.Dx(), frame.Dy()/share)
}
