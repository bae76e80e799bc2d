package screen

// A Key is a key that a step can press: one of Keys, or a single lower-case letter or digit.
type Key string

// Keys lists the keys that have names.
var Keys = []Key{
	"back", "home", "recents", "menu", "search", "power", "wake", "volume-up", "volume-down",
	"enter", "tab", "space", "backspace", "delete", "escape",
	"up", "down", "left", "right", "page-up", "page-down",
}
