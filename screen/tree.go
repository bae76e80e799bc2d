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
}
