package screen

import "image"

// A Tree is what a UI says about itself: a UIAutomator dump, or a page's DOM.
type Tree struct {
	App, Activity string
	Keyboard      bool    // the device says that an on-screen keyboard is up
	Roots         []*Node // a root per window, the frontmost last
}

// A Node is one view of a tree. Later siblings are drawn over earlier ones.
type Node struct {
	Kind        Kind // empty for a plain container
	Class       string
	ResourceID  string
	Text        string // what the view shows; for a field, its value
	Description string // content-desc, or the accessible name
	Hint        string // a field's placeholder
	Bounds      image.Rectangle
	Flags       Flags
	Children    []*Node
	Keyboard    bool // the node and all inside it are the on-screen keyboard
}

// Extent is the smallest rectangle that holds every window. A dialog's dump covers only part of the screen.
func (t *Tree) Extent() image.Rectangle {
	var extent image.Rectangle
	for _, root := range t.Roots {
		extent = extent.Union(root.Bounds)
	}
	return extent
}

// Scaled returns the tree of a screen of size from, in the pixels of a frame of size to. It leaves t as it is.
func (t *Tree) Scaled(from, to image.Point) *Tree {
	if from == to || from.X <= 0 || from.Y <= 0 {
		return t
	}
	scale := func(p image.Point) image.Point {
		return image.Pt((p.X*to.X+from.X/2)/from.X, (p.Y*to.Y+from.Y/2)/from.Y)
	}
	scaled := *t
	scaled.Roots = scaleNodes(t.Roots, scale)
	return &scaled
}

func scaleNodes(nodes []*Node, scale func(image.Point) image.Point) []*Node {
	var scaled []*Node
	for _, node := range nodes {
		twin := *node
		twin.Bounds = image.Rectangle{Min: scale(node.Bounds.Min), Max: scale(node.Bounds.Max)}
		twin.Children = scaleNodes(node.Children, scale)
		scaled = append(scaled, &twin)
	}
	return scaled
}
