package fuse

import (
	"image"
	"slices"

	"mobagent/screen"
)

const (
	// wholly is the share from which one box counts as lying all inside another.
	wholly = 0.9
	// blackPeak is the brightness of a secure window in a capture, with room for compression.
	blackPeak = 6
)

// A sight judges whether views that the pixels did not confirm are on the screen at all.
type sight struct {
	reader
	taps  *index[*view]
	texts *index[*view] // by their confirmed lines
	blank bool          // the frame shows no text, so it cannot speak against the tree
	shown map[*view]bool
}

func (l *layout) newSight(r reader) sight {
	body := r.body()
	s := sight{reader: r, taps: newIndex[*view](l.frame), texts: newIndex[*view](l.frame), shown: map[*view]bool{}}
	s.blank = !slices.ContainsFunc(r.lines, func(line *item) bool { return line.center().In(body) })
	for _, v := range l.views {
		if v.Flags.Has(screen.Clickable) {
			s.taps.add(v.box, v)
		}
		for _, line := range v.text {
			s.texts.add(line.Bounds, v)
			s.shown[v.window] = true
		}
	}
	return s
}

// hidden reports whether something else is drawn, or would take the tap, where a view claims to be.
func (s sight) hidden(v *view) bool {
	if s.overlaid(v) {
		return true
	}
	if isContainer(v.Kind) || v.Kind == "" || v.Kind == screen.Input {
		return false // These may draw nothing.
	}
	if !s.blank && s.isPlain(v.box) {
		secure := !s.shown[v.window] && s.at(screen.Center(v.box).X, screen.Center(v.box).Y).peak() <= blackPeak
		return !secure && (v.Text != "" || v.control != v || v.Kind != screen.Button)
	}
	if v.Text == "" && v.Kind != screen.Icon {
		return false
	}
	for other := range s.texts.overlapping(v.box) {
		if !v.holds(other) && other.order > v.order && slices.ContainsFunc(other.text, func(line *item) bool {
			return v.Text != "" && screen.Covered(line.Bounds, v.box) > 0.5 || screen.Center(v.box).In(line.Bounds)
		}) {
			return true
		}
	}
	return false
}

// overlaid reports whether a later control lies over all of a view, other than one laid over the same row to take its taps.
func (s sight) overlaid(v *view) bool {
	for other := range s.taps.at(screen.Center(v.box)) {
		if other.order < v.end {
			break
		}
		if screen.Covered(v.box, other.box) >= wholly && (other.end > other.order+1 || other.Text != "" || v.control == v) {
			return true
		}
	}
	return false
}

// reachable returns the part of a view's box whose middle no other control takes.
func (s sight) reachable(v *view, it *item) image.Rectangle {
	const tries = 4 // A row has a few controls at most.
	box := v.box
	for range tries {
		var obstacle *view
		for other := range s.taps.at(screen.Center(box)) {
			if other.order <= v.order {
				break
			}
			if screen.Covered(box, other.box) < wholly && other.result != it {
				obstacle = other
				break
			}
		}
		if obstacle == nil {
			return box
		}
		if ink := it.ink(); box == v.box && len(it.Lines) > 0 && !screen.Center(ink).In(obstacle.box) {
			box = ink
		} else if rest := uncovered(box, obstacle.box); !rest.Empty() {
			box = rest
		}
	}
	return box
}
