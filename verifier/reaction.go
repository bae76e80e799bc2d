package verifier

import (
	"image"
	"slices"
	"time"

	"mobagent/screen"
	"mobagent/verifier/pixeldiff"
)

const (
	// visibleLevel is the least difference that shows on a live screen; the faintest fills in use differ by 10.
	visibleLevel = 6
	// nearShare of the short side, about a fingertip, is how far from the target a change is still at the target.
	nearShare = 10
	// driftLeeway multiplies the rate of a motion, since it was sampled only at both ends of the wait.
	driftLeeway = 1.5
	// speckPixels is a quarter of a tile.
	speckPixels = 64
)

// A reaction is what was known when an action began, and what has happened since.
type reaction struct {
	before, earlier *screen.Frame // the last frame before the action, and the one before that
	began           time.Time
	target, near    image.Rectangle
	statusBar       bool
	ambient         []step // the motion before the action
	busy            bool   // and whether it was all over the screen
	restless        field
	jolts           *jolts
	startedMotion   bool
	// repainted says that most of the screen has changed, which may have uncovered an earlier background.
	repainted bool
}

func newReaction(h *history, target image.Rectangle, statusBar bool) *reaction {
	r := &reaction{
		before: h.frame, earlier: h.previous, began: h.now, target: target, statusBar: statusBar,
		ambient: slices.Clone(h.ambient.steps), busy: h.ambient.wide,
		restless: h.restless.allowance(h.size, h.now), jolts: newJolts(&h.ambient, target),
	}
	if !target.Empty() {
		r.near = target.Inset(-min(h.size.X, h.size.Y) / nearShare)
	}
	return r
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
	changed := r.jolts.lasting(net)
	excess := net.blank()
	for i, energy := range net.values {
		if left := energy - o.drift.values[i]; left > faintEnergy {
			excess.values[i] = left
		}
	}
	for _, tiles := range excess.clusters(1) {
		if !sweptOver(tiles, excess, o.drift, &h.grid) {
			for _, i := range tiles {
				changed.values[i] = excess.values[i]
			}
		}
	}
	for _, tiles := range changed.clusters(1) {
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
	steps := r.ambient
	if !r.startedMotion {
		steps = slices.Concat(steps, h.closingSteps())
	}
	for _, s := range steps {
		if s.presumed {
			s.energy = r.recurring(s, h.stepsSince(r.began))
		}
		drift.raise(s.energy, driftLeeway*s.stretch(h.now.Sub(r.began)))
	}
	return drift
}

// sweptOver reports whether the tiles are the flat inside of something whose edges move, such as a cloud or a ball.
func sweptOver(tiles []int, excess, drift field, net *pixeldiff.Grid) bool {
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
				// A speck is fast, but has no inside.
				bordering += drift.values[j] * min(1, float32(net.Counts[j])/speckPixels)
			}
		}
	}
	return sum <= bordering
}

// discounts reports whether a patch is something that changes without an action.
func (r *reaction) discounts(p patch, net field) bool {
	if p.isSliver() || p.isSmudge() || r.busy && p.isCrumb() && !p.bounds.In(r.target) {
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
