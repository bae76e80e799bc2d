package verifier

import (
	"image"
	"slices"
	"time"

	"mobagent/screen"
	"mobagent/verifier/pixeldiff"
)

const (
	// quietSpan without an event means settled: three refreshes, so that a dropped frame does not end a transition.
	quietSpan = 50 * time.Millisecond
	// stoppedSpan without any change means that ambient motion has stopped, and is not just drawn at a low rate.
	stoppedSpan = 300 * time.Millisecond
	// steadySpan of even motion is longer than a transition, so it will not end.
	steadySpan = 700 * time.Millisecond
	// endlessSpan of any motion is waited for no longer.
	endlessSpan = 2 * time.Second
	// newScreenShare of the tiles changing at once is another screen, not a restless part of this one.
	newScreenShare = 0.4
)

// history is what the frames so far have taught.
type history struct {
	grid            pixeldiff.Grid
	frame, previous *screen.Frame
	size            image.Point
	first, now      time.Time // when the first and the latest frame of this size were taken
	moved           time.Time // when a frame last differed from the one before
	acted           time.Time // when the last action ended
	recent          []step    // the last steadySpan of steps, whatever caused them
	// An event is a step that the ambient motion does not explain. Events with no quiet between them make a run.
	runStart, lastEvent time.Time
	ambient             ambient
	// liveliest is the strongest moving background so far, which a dialog may be dimming now.
	liveliest ambient
	restless  restless
	// reaction is set while an action's effect is awaited.
	reaction *reaction
}

func (h *history) add(frame *screen.Frame, taken time.Time) {
	if h.frame == nil || frame.Bounds().Size() != h.size {
		h.restart(frame, taken)
		return
	}
	wasQuiet := h.quietFor() >= quietSpan
	span := max(taken.Sub(h.now), frameInterval)
	if stalled := taken.Sub(h.moved); stalled < stoppedSpan {
		// A frame that was drawn late holds the motion of those that were skipped.
		span = max(span, stalled)
	}
	s := newStep(energyOf(&h.grid, h.frame.Pixels, frame.Pixels, 0), taken, span)
	if s.total == 0 && frame.Pixels != h.frame.Pixels {
		// All who hold a frame of a still screen then hold one buffer, and can tell by the pointer.
		frame = &screen.Frame{Pixels: h.frame.Pixels, Taken: frame.Taken}
	}
	h.previous, h.frame, h.now = h.frame, frame, taken
	if s.total == 0 {
		if h.stopped() && len(h.ambient.steps) > 0 {
			h.ambient.forget(h.size)
		}
		return
	}
	h.moved = taken
	h.recent = append(h.recent, s)
	h.recent = slices.Delete(h.recent, 0, len(h.recent)-len(lastSteps(h.recent, steadySpan)))
	if !h.classify(s) {
		return
	}
	if wasQuiet || h.runStart.IsZero() {
		h.runStart = taken
	}
	h.lastEvent = taken
	if run := taken.Sub(h.runStart); run >= endlessSpan || run >= steadySpan && h.steady() {
		h.acceptEndlessMotion()
	}
}

func (h *history) restart(frame *screen.Frame, taken time.Time) {
	*h = history{
		frame: frame, previous: frame, size: frame.Bounds().Size(),
		first: taken, now: taken, lastEvent: taken, acted: h.acted, reaction: h.reaction,
	}
	h.ambient.forget(h.size)
	h.liveliest.forget(h.size)
	h.restless.forget(h.size)
}

// rememberBackground keeps the ambient motion if it is wide and the strongest yet, or if the strongest is long past.
func (h *history) rememberBackground() {
	if !h.ambient.wide {
		return
	}
	is, _ := h.ambient.expected(h.ambient.interval)
	was, _ := h.liveliest.expected(h.ambient.interval)
	if is >= was || h.now.Sub(h.liveliest.steps[0].end) > restlessMemory {
		h.liveliest = h.ambient
		h.liveliest.steps = slices.Clone(h.ambient.steps)
	}
}

// classify learns from a step and reports whether it is an event.
func (h *history) classify(s step) bool {
	if h.reaction != nil {
		_, event := h.ambient.explain(s, tilesOf(h.reaction.target))
		if event && h.reaction.repainted {
			_, event = h.liveliest.explain(s, image.Rectangle{})
		}
		h.reaction.repainted = h.reaction.repainted || event && s.energy.share() > newScreenShare
		if h.size == h.reaction.before.Bounds().Size() {
			h.reaction.jolts.note(s)
		}
		return event
	}
	foreign, event := h.ambient.explain(s, image.Rectangle{})
	if foreign.share() > newScreenShare {
		h.restless.forget(h.size)
	} else {
		h.restless.note(foreign, s.end, s.end.Sub(h.acted) > aftermath && s.end.Sub(h.first) > openingSpan)
	}
	if !event {
		h.ambient.learn(h.size, s)
	}
	return event
}

// steady reports whether the recent motion keeps its strength and its place, as a slide, a fade or a fling does not.
func (h *history) steady() bool {
	const slowdown, samePlace = 0.7, 0.8
	half := len(h.recent) / 2
	if half == 0 {
		return false
	}
	var early, late ambient
	early.learn(h.size, h.recent[:half]...)
	late.learn(h.size, h.recent[half:]...)
	var known, all float32
	for i, rate := range late.rates.values {
		all += rate
		if early.nearby.values[i] > 0 {
			known += rate
		}
	}
	span := max(early.interval, late.interval)
	was, _ := early.expected(span)
	is, _ := late.expected(span)
	return min(was, is) >= max(was, is)*slowdown && known >= all*samePlace
}

func (h *history) acceptEndlessMotion() {
	old := h.ambient
	h.ambient = ambient{}
	h.ambient.learn(h.size, lastSteps(h.recent, steadySpan/2)...)
	was, _ := old.expected(h.ambient.interval)
	is, _ := h.ambient.expected(h.ambient.interval)
	h.restless.retract(h.runStart)
	h.runStart, h.lastEvent = time.Time{}, h.now.Add(-steadySpan)
	// Much the same amount as before is the old motion in a new place.
	if h.reaction != nil && is > was*leeway {
		h.reaction.startedMotion = true
	}
}

func (h *history) quietFor() time.Duration { return h.now.Sub(h.lastEvent) }

func (h *history) stopped() bool { return h.now.Sub(h.moved) >= stoppedSpan }

// stepsSince returns the recent steps that ended after t.
func (h *history) stepsSince(t time.Time) []step {
	first := slices.IndexFunc(h.recent, func(s step) bool { return s.end.After(t) })
	if first < 0 {
		return nil
	}
	return h.recent[first:]
}
