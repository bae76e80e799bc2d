package fuse

import (
	"image"
	"slices"

	"mobagent/screen"
)

const (
	// leastShowing is the share of a view that must be left for it to be a target.
	leastShowing = 0.2
	// wholly is the share from which one box counts as lying all inside another.
	wholly = 0.9
	// samePanel is the overlap from which a view is a panel that a coarse survey found.
	samePanel = 0.7
	// blackPeak is the brightness of a secure window in a capture, with room for compression.
	blackPeak = 6
)

// clipToModals cuts from each view what the keyboard, the system's bars and open drawers hide.
func (l *layout) clipToModals(keyboard image.Rectangle) {
	const most = 16 // No screen has more; a tree that claims to would cost its square.
	for _, modal := range l.modals[max(0, len(l.modals)-most):] {
		cover, isBar := modal.box, l.isBar(modal)
		if modal.parent == nil && !isBar {
			cover = l.contentOf(modal) // A window can be mostly clear.
		}
		first := 0
		if modal.parent != nil {
			first = modal.parent.order + 1
		}
		for _, v := range l.views[first:modal.order] {
			v.box = uncovered(v.box, cover)
		}
	}
	for _, v := range l.views {
		if !v.key {
			v.box = uncovered(v.box, keyboard)
		}
	}
}

// uncovered returns the largest part of box that lies clear of cover, or nothing when too little does.
// A box whose middle is clear of a cover that does not cut across it stays whole.
func uncovered(box, cover image.Rectangle) image.Rectangle {
	if !box.Overlaps(cover) {
		return box
	}
	hidden := box.Intersect(cover)
	if hidden.Dx() < box.Dx() && hidden.Dy() < box.Dy() && !screen.Center(box).In(cover) {
		return box
	}
	var best image.Rectangle
	for _, part := range []image.Rectangle{
		{Min: box.Min, Max: image.Pt(hidden.Min.X, box.Max.Y)}, {Min: box.Min, Max: image.Pt(box.Max.X, hidden.Min.Y)},
		{Min: image.Pt(hidden.Max.X, box.Min.Y), Max: box.Max}, {Min: image.Pt(box.Min.X, hidden.Max.Y), Max: box.Max},
	} {
		if screen.Area(part) > screen.Area(best) {
			best = part
		}
	}
	if screen.Covered(box, best) < leastShowing {
		return image.Rectangle{}
	}
	return best
}

// clipToPanel hides what lies under a dialog or sheet that is drawn in the app's own window, which only its veil gives away.
func (l *layout) clipToPanel(panel image.Rectangle) {
	panel = panel.Intersect(l.frame)
	shownBefore := make([]int, len(l.views)+1)
	for i, v := range l.views {
		shownBefore[i+1] = shownBefore[i]
		if len(v.text) > 0 && screen.Center(v.text[0].Bounds).In(panel) {
			shownBefore[i+1]++
		}
	}
	shown := shownBefore[len(l.views)]
	// The panel's view is the one nearest its shape that holds all the text confirmed on it.
	var front *view
	best := samePanel
	for _, v := range l.views {
		if overlap := screen.IoU(v.box, panel); overlap > best && shown > 0 && shownBefore[v.end]-shownBefore[v.order] == shown {
			front, best = v, overlap
		}
	}
	if front == nil {
		return
	}
	for _, v := range l.views[:front.order] {
		if !v.holds(front) && len(v.text) == 0 {
			v.box = uncovered(v.box, front.box)
		}
	}
}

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
