package testphone

import (
	"cmp"
	"fmt"
	"image"
)

// The classes of view.
const (
	frameClass    = "android.widget.FrameLayout"
	textClass     = "android.widget.TextView"
	buttonClass   = "android.widget.Button"
	fieldClass    = "android.widget.EditText"
	checkboxClass = "android.widget.CheckBox"
	backClass     = "android.widget.ImageButton"
	listClass     = "androidx.recyclerview.widget.RecyclerView"
)

// Lengths in dp, of which the screen's short side has 360.
const (
	shortSide = 360
	statusBar = 24
	margin    = 16
	rowHeight = 56
)

const archiveRows = 40

// A view is what both the picture and the tree are made from.
type view struct {
	class, id, text, hint, description string

	bounds           image.Rectangle
	checked, focused bool
	overflow         int // how far a list can scroll
	tap              func(*State)
	children         []*view
}

// at returns the deepest view under a point that is wanted.
func (v *view) at(p image.Point, wanted func(*view) bool) *view {
	if !p.In(v.bounds) {
		return nil
	}
	for _, child := range v.children {
		if found := child.at(p, wanted); found != nil {
			return found
		}
	}
	if wanted(v) {
		return v
	}
	return nil
}

// Bounds returns where the view with this text, hint or description is, in the phone's tap space; empty if it is not shown.
func (p *Phone) Bounds(label string) image.Rectangle { return p.State().layout().find(label) }

func (v *view) find(label string) image.Rectangle {
	if v.text == label || v.hint == label || v.description == label {
		return v.bounds
	}
	for _, child := range v.children {
		if bounds := child.find(label).Intersect(v.bounds); !bounds.Empty() {
			return bounds
		}
	}
	return image.Rectangle{}
}

func (s State) dp(length int) int { return length * min(s.space().X, s.space().Y) / shortSide }

// row is the box of the nth row under the status bar, from 0.
func (s State) row(n int) image.Rectangle {
	const gap = 4
	top := s.dp(statusBar + n*rowHeight)
	return image.Rect(s.dp(margin), top+s.dp(gap), s.space().X-s.dp(margin), top+s.dp(rowHeight-gap))
}

// halves splits a row in two, with a margin between.
func (s State) halves(row image.Rectangle) (left, right image.Rectangle) {
	left, right = row, row
	left.Max.X, right.Min.X = (s.space().X-s.dp(margin))/2, (s.space().X+s.dp(margin))/2
	return left, right
}

func (s State) keyboardBounds() image.Rectangle {
	if !s.KeyboardShown() {
		return image.Rectangle{}
	}
	size := s.space()
	return image.Rect(0, size.Y*3/4, size.X, size.Y)
}

func (s State) layout() *view {
	window := &view{class: frameClass, bounds: image.Rectangle{Max: s.space()}}
	heading := func(text string) *view { return &view{class: textClass, id: "heading", text: text, bounds: s.row(0)} }
	switch {
	case s.Locked:
		window.children = []*view{heading("Saturday"), {class: textClass, id: "indication", text: "Swipe up to open", bounds: s.row(4)}}
	case s.App == Launcher:
		left, right := s.halves(s.row(2))
		window.children = []*view{
			heading("Home"),
			{class: buttonClass, id: "notes", text: "Notes", bounds: left, tap: func(s *State) { s.show(Notes) }},
			{class: buttonClass, id: "settings", text: "Settings", bounds: right, tap: func(s *State) { s.show(Settings) }},
		}
	case s.App == Settings:
		window.children = s.settings(heading(cmp.Or(s.SettingsPage, "Settings")))
	case s.InArchive:
		window.children = s.archive(heading(cmp.Or(prefixed("Opened ", s.Opened), "All notes")))
	default:
		window.children = append([]*view{heading("New note")}, s.editor()...)
	}
	return window
}

func (s State) editor() []*view {
	status := "Nothing saved yet"
	if len(s.Saved) > 0 {
		status = "Saved"
	}
	left, right := s.halves(s.row(3))
	return []*view{
		{class: fieldClass, id: "title", text: s.Title, hint: "Title", focused: s.Focused, bounds: s.row(1), tap: (*State).focus},
		{class: checkboxClass, id: "pinned", text: "Pinned", checked: s.Pinned, bounds: s.row(2), tap: func(s *State) { s.Pinned = !s.Pinned }},
		{class: buttonClass, id: "save", text: "Save", bounds: left, tap: (*State).save},
		{class: buttonClass, id: "archive", text: "Archive", bounds: right, tap: func(s *State) { s.blur(); s.InArchive = true }},
		{class: textClass, id: "status", text: status, bounds: s.row(4)},
	}
}

func (s State) archive(heading *view) []*view {
	var rows []*view
	for n := 1; n <= archiveRows; n++ {
		name := fmt.Sprint("Note ", n)
		rows = append(rows, &view{class: textClass, id: "row", text: name, tap: func(s *State) { s.Opened = name }})
	}
	return []*view{s.backButton(heading, func(s *State) { s.InArchive = false }), heading, s.list(rows, s.Scroll)}
}

// backButton moves the heading aside.
func (s State) backButton(heading *view, tap func(*State)) *view {
	back := &view{class: backClass, description: "Navigate up", bounds: s.row(0), tap: tap}
	back.bounds.Max.X = back.bounds.Min.X + back.bounds.Dy()
	heading.bounds.Min.X = back.bounds.Max.X + s.dp(margin)
	return back
}

// list lays rows out under the heading, moved up by scroll pixels.
func (s State) list(rows []*view, scroll int) *view {
	list := &view{class: listClass, id: "list", bounds: image.Rectangle{Min: image.Pt(0, s.dp(statusBar+rowHeight)), Max: s.space()}}
	list.overflow = len(rows)*s.dp(rowHeight) - list.bounds.Dy()
	for i, row := range rows {
		if row.bounds = s.row(i + 1).Sub(image.Pt(0, scroll)); row.bounds.Overlaps(list.bounds) {
			list.children = append(list.children, row)
		}
	}
	return list
}

func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}
