package fuse

import (
	"image"
	"math"
	"strings"

	"mobagent/screen"
)

// A view is a node of the tree, in its place in the order of drawing.
type view struct {
	*screen.Node
	order, end int // its descendants are the views after order and before end
	parent     *view
	window     *view
	// control is the nearest view at or above this one that takes taps.
	control *view
	// box is the part of the node that shows.
	box image.Rectangle
	key bool // it is part of the keyboard

	// quoted says that its text is part of an ancestor's, as a link's is of its paragraph's.
	quoted bool
	// ownLine says that the pixels show a quoted text on a line of its own.
	ownLine bool

	// What the pixels show of it.
	text   []*item
	thing  *item
	result *item
}

func (v *view) holds(other *view) bool { return v.order <= other.order && other.order < v.end }

// A layout is a tree as a list in the order of drawing.
type layout struct {
	frame    image.Rectangle
	views    []*view
	modals   []*view // open drawers, and windows over the first
	keyboard image.Rectangle
	typing   bool
}

func newLayout(tree *screen.Tree, frame image.Rectangle) *layout {
	l := &layout{frame: frame}
	if tree == nil {
		return l
	}
	l.typing = tree.Keyboard
	for _, root := range fitted(tree, frame.Size()).Roots {
		window := l.add(root, nil, frame)
		switch {
		case root.Keyboard:
			l.keyboard, l.typing = l.keyboard.Union(l.contentOf(window)), true
		case window.order > 0 && !l.contentOf(window).Empty():
			l.modals = append(l.modals, window)
		}
	}
	return l
}

// fitted scales the tree of a whole screen to a screenshot that was saved at another size.
func fitted(tree *screen.Tree, size image.Point) *screen.Tree {
	extent := tree.Extent()
	if extent.Empty() || extent.Min != (image.Point{}) || extent.Dx() == size.X || extent.Dy() == size.Y {
		return tree
	}
	// The app's window may stop short of a bar, at the bottom or at the side.
	x, y := float64(size.X)/float64(extent.Dx()), float64(size.Y)/float64(extent.Dy())
	if scale := min(x, y); max(x, y) < 1.15*scale && math.Abs(scale-1) > 0.15 {
		return tree.Scaled(image.Pt(int(float64(size.X)/scale+0.5), int(float64(size.Y)/scale+0.5)), size)
	}
	return tree
}

func (l *layout) add(node *screen.Node, parent *view, clip image.Rectangle) *view {
	v := &view{Node: node, order: len(l.views), parent: parent, box: node.Bounds.Intersect(clip), key: node.Keyboard}
	v.window = v
	if parent != nil {
		v.window, v.control, v.key = parent.window, parent.control, v.key || parent.key
	}
	// A backdrop that closes a dialog, or a list that reports its rows' taps, does not make its texts buttons.
	if node.Flags&(screen.Clickable|screen.LongClickable) != 0 && !isContainer(node.Kind) && !l.isLarge(v.box) {
		v.control = v
	}
	v.quoted = v.isQuoted()
	l.views = append(l.views, v)
	if node.Kind == screen.List || node.Kind == screen.Scroll || node.Kind == screen.Pager {
		clip = v.box
	}
	for i, child := range node.Children {
		if added := l.add(child, v, clip); i > 0 && node.Kind == screen.Drawer && l.isOpenDrawer(added) {
			l.modals = append(l.modals, added)
		}
	}
	v.end = len(l.views)
	return v
}

func (v *view) isQuoted() bool {
	const levels = 4 // as in a bold word in a link in a paragraph
	text := v.shownText()
	for above, i := v.parent, 0; above != nil && i < levels && text != ""; above, i = above.parent, i+1 {
		if whole := above.shownText(); len(whole) > len(text) && strings.Contains(whole, text) {
			return true
		}
	}
	return false
}

func (l *layout) isLarge(box image.Rectangle) bool { return 2*screen.Area(box) > screen.Area(l.frame) }

func (l *layout) isOpenDrawer(v *view) bool {
	whole := v.parent.box
	atSide := v.box.Min.X == whole.Min.X || v.box.Max.X == whole.Max.X
	return atSide && 3*v.box.Dy() > 2*whole.Dy() && 5*v.box.Dx() > whole.Dx() && v.box.Dx() < whole.Dx() && !l.contentOf(v).Empty()
}

// contentOf is the box of what can be read or tapped in a view. Overlays that draw nothing have none.
func (l *layout) contentOf(v *view) (box image.Rectangle) {
	for _, inner := range l.views[v.order:v.end] {
		if inner.control == inner || strings.TrimSpace(inner.Text+inner.Description) != "" {
			box = box.Union(inner.box)
		}
	}
	if !box.Empty() && !l.isLarge(v.box) {
		return v.box
	}
	return box
}

// panels lists what the tree shows to be a drawer or a dialog. The dump of a dialog often holds nothing else.
func (l *layout) panels() (panels []image.Rectangle) {
	for _, modal := range l.modals {
		if !l.isBar(modal) {
			panels = append(panels, modal.box)
		}
	}
	if len(l.views) > 0 && screen.Covered(l.frame, l.views[0].box) < 0.8 && !l.isBar(l.views[0]) {
		panels = append(panels, l.views[0].box)
	}
	return panels
}

// isBar reports whether a window is a strip along an edge of the screen, as the system's bars are.
func (l *layout) isBar(v *view) bool {
	return v.box.Dx() == l.frame.Dx() && 8*v.box.Dy() < l.frame.Dy() || v.box.Dy() == l.frame.Dy() && 8*v.box.Dx() < l.frame.Dx()
}

// isContainer reports whether elements of a kind hold others rather than show anything themselves.
func isContainer(kind screen.Kind) bool {
	switch kind {
	case screen.List, screen.Scroll, screen.Pager, screen.Toolbar, screen.Tabs, screen.BottomNav, screen.Drawer, screen.WebView, screen.Picker:
		return true
	default:
		return false
	}
}
