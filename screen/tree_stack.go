package screen

import (
	"cmp"
	"slices"
	"strings"
)

// The layers of windows, from the back.
const (
	appLayer = iota
	keyboardLayer
	systemLayer
)

// arrangeWindows stacks the windows, which dumps list in any order: apps, their dialogs, the keyboard, the system's bars.
func arrangeWindows(windows []view) *Tree {
	slices.SortStableFunc(windows, func(a, b view) int {
		return cmp.Or(cmp.Compare(a.layer(), b.layer()), cmp.Compare(Area(b.Bounds), Area(a.Bounds)))
	})
	tree := &Tree{}
	for _, window := range windows {
		tree.Roots = append(tree.Roots, window.Node)
		tree.App = cmp.Or(tree.App, window.app)
		window.Keyboard = window.layer() == keyboardLayer
		tree.Keyboard = tree.Keyboard || window.Keyboard
	}
	return tree
}

// keyboardPackages are parts of the package names of common keyboards.
var keyboardPackages = []string{"inputmethod", "keyboard", "honeyboard", "swiftkey", ".ime.", "baidu.input", "wetype"}

func (v view) layer() int {
	if v.app == "com.android.systemui" {
		return systemLayer
	}
	// A keyboard's own settings are an app like any other: they start at the top of the screen.
	low := v.Bounds.Min.Y > v.Bounds.Max.Y/4
	if low && slices.ContainsFunc(keyboardPackages, func(part string) bool { return strings.Contains(v.app, part) }) {
		return keyboardLayer
	}
	return appLayer
}
