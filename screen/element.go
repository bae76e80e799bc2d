package screen

import "image"

// An Element is one thing on the screen, whether the pixels showed it, the tree listed it, or both.
type Element struct {
	ID    int // from 1, in reading order
	Kind  Kind
	Label string // the best name for it
	Text  string // the visible text, a wrapped paragraph as one block
	// Lines holds each line of Text that was seen in the pixels.
	Lines []Line
	// ExactText says that Text came from the tree, so that matching forgives it no look-alike glyph.
	ExactText  bool
	Icon       string // what the icon looks like; empty when unsure
	Bounds     image.Rectangle
	Sources    Sources
	Confidence float64 // 0 to 1
	Flags      Flags
	Class      string // the tree's class or tag
	ResourceID string // the tree's id, which `id:` matches
	// Color names the element's main colour: its fill where it has one of its own, otherwise its ink.
	Color string
	// Unlabelled says that Label is only our name for the icon, and no word of the app's.
	Unlabelled bool
	// Fragment marks words of a longer line that the tree lists apart, such as a span with an id. They are no whole label.
	Fragment bool
	// Behind marks what is dimmed or blurred under a dialog or drawer.
	Behind bool
	// Key marks a key of the on-screen keyboard.
	Key bool
}

// A Line is one row of text.
type Line struct {
	Text   string
	Bounds image.Rectangle
	// Edges holds the x at which each rune of Text starts, then the x at which the last ends; nil when unknown.
	Edges []int
}

// A Kind says what an element is for.
type Kind string

// The kinds of element.
const (
	Text      Kind = "text"
	Button    Kind = "button"
	Icon      Kind = "icon"
	Image     Kind = "image"
	Input     Kind = "input"
	Checkbox  Kind = "checkbox"
	Radio     Kind = "radio"
	Switch    Kind = "switch"
	Slider    Kind = "slider"
	Select    Kind = "select"
	Link      Kind = "link"
	List      Kind = "list"
	Scroll    Kind = "scroll"
	Pager     Kind = "pager"
	Toolbar   Kind = "toolbar"
	Tabs      Kind = "tabs"
	BottomNav Kind = "bottom_nav"
	Drawer    Kind = "drawer"
	Progress  Kind = "progress"
	Rating    Kind = "rating"
	WebView   Kind = "webview"
	Picker    Kind = "picker"
)

// Toggles reports whether elements of this kind are either checked or unchecked.
func (k Kind) Toggles() bool { return k == Checkbox || k == Radio || k == Switch }

// Flags is a set of states and abilities.
type Flags uint16

// The flags of an element.
const (
	Clickable Flags = 1 << iota
	LongClickable
	Editable
	Scrollable
	Checked
	Selected
	Focused
	Disabled
	Password
)

// Has reports whether every flag of want is set.
func (f Flags) Has(want Flags) bool { return f&want == want }

// Sources is the set of stages that saw an element.
type Sources uint8

// The sources of an element.
const (
	FromOCR Sources = 1 << iota
	FromDetector
	FromTree
	FromSprite
)

// Has reports whether every source of want is set.
func (s Sources) Has(want Sources) bool { return s&want == want }
