package fuse

import (
	"image"

	"mobagent/screen"
)

const (
	// leastShowing is the share of a view that must be left for it to be a target.
	leastShowing = 0.2
	// samePanel is the overlap from which a view is a panel that a coarse survey found.
	samePanel = 0.7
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
