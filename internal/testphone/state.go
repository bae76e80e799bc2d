package testphone

import (
	"cmp"
	"image"
	"time"
)

// The packages on the phone.
const (
	Launcher = "com.android.launcher3"
	Notes    = "org.example.notes"
	Settings = "com.android.settings"
)

// The keyboards that the phone can have.
const (
	StockKeyboard = "com.android.inputmethod.latin/.LatinIME"
	ADBKeyboard   = "com.android.adbkeyboard/.AdbIME"
)

// A DumpFault is a way in which uiautomator fails.
type DumpFault string

// The ways, as what it prints.
const (
	NeverIdle DumpFault = "ERROR: could not get idle state."
	NoRoot    DumpFault = "ERROR: null root node returned by UiTestAutomationBridge."
	Taken     DumpFault = "java.lang.IllegalStateException: UiAutomationService android.accessibilityservice.IAccessibilityServiceClient$Stub$Proxy@1already registered!"
)

// A Touch is a gesture as the phone received it.
type Touch struct {
	Gesture  string // tap, swipe or draganddrop
	From, To image.Point
	Duration time.Duration
}

// State is everything about a phone that can change.
type State struct {
	Profile

	// App is the package in front.
	App string
	// Title is the text of the field, and Caret the number of characters before the caret.
	Title string
	Caret int
	// Focused says that the field takes keys.
	Focused bool
	Pinned  bool
	// Saved holds the title at each tap on Save.
	Saved []string
	// InArchive says that Notes shows its list, moved up by Scroll pixels. Opened is the row last tapped.
	InArchive bool
	Scroll    int
	Opened    string
	// SettingsPage is the page that Settings shows, or empty for its first.
	SettingsPage string
	DarkMode     bool
	// URL is the latest one opened.
	URL string

	Rotation               int // in quarter turns
	AutoRotate             bool
	Folded                 bool
	Asleep, Locked, Secure bool
	// Temperature is the battery's, in degrees Celsius.
	Temperature float64
	// Keyboard is the chosen one.
	Keyboard           string
	ADBKeyboardEnabled bool

	// Installed and Cleared hold packages, and Granted the permissions that Notes has been given.
	Installed, Cleared, Granted []string
	// InstallFault makes every install fail with this code, and StorageFull every push.
	InstallFault string
	StorageFull  bool

	// DropCableAt breaks the link, once, when a line that starts so has run and before it answers. The server then reconnects.
	DropCableAt string
	// HangAt makes every line that starts so wait for ever, without running.
	HangAt string
	// DeadADBKeyboard makes that keyboard one that can be chosen and never starts.
	DeadADBKeyboard bool
	// DumpFault makes every dump fail.
	DumpFault DumpFault
	// StallCaptures and CutCaptures are how many of the next captures fall silent, or lose their link, partway.
	StallCaptures, CutCaptures int

	// Commands holds each line that the shell was given, and Calls the words of each tool that it then ran.
	Commands []string
	Calls    [][]string
	// Touches and Keys hold what reached the lit display; a key is named as KEYCODE_BACK is.
	Touches []Touch
	Keys    []string
	// Overlaps counts the dumps that began during another.
	Overlaps int

	debugProperties map[string]string

	settingsScroll int
	selected       bool      // the whole title is selected
	keyboardAt     time.Time // when the keyboard comes up; zero while it stays down
	switchedAt     time.Time // when Keyboard was chosen
	inputAt        time.Time // when `input` last ran
	fingerDown     Touch     // what motionevent has begun
}

func newState(profile Profile) State {
	profile.API, profile.Format = cmp.Or(profile.API, 34), cmp.Or(profile.Format, 1)
	profile.Size = cmp.Or(profile.Size, image.Pt(720, 1600))
	profile.Maker, profile.Model = cmp.Or(profile.Maker, "Example"), cmp.Or(profile.Model, "Test Phone")
	return State{Profile: profile, App: Launcher, Keyboard: StockKeyboard, debugProperties: map[string]string{}, Temperature: 29.5}
}

// bindTime is how long a keyboard that has just been chosen misses broadcasts.
const bindTime = 300 * time.Millisecond

func (s State) keyboardBound() bool {
	return s.Keyboard != ADBKeyboard || !s.DeadADBKeyboard && time.Since(s.switchedAt) >= bindTime
}

// KeyboardShown reports whether an on-screen keyboard is up.
func (s State) KeyboardShown() bool { return s.keyboardAsked() && s.Keyboard == StockKeyboard }

func (s State) keyboardAsked() bool {
	return !s.keyboardAt.IsZero() && !time.Now().Before(s.keyboardAt)
}

// panel is the natural size of the lit panel. Unfolded, it is half as wide again.
func (s State) panel() image.Point {
	if s.Foldable && !s.Folded {
		return image.Pt(s.Size.X*3/2, s.Size.Y)
	}
	return s.Size
}

// space is the size in which taps and the tree count.
func (s State) space() image.Point { return s.rotated(cmp.Or(s.Override, s.panel())) }

func (s State) rotated(size image.Point) image.Point {
	if s.Rotation%2 == 1 {
		return image.Pt(size.Y, size.X)
	}
	return size
}

// litDisplay is the logical id of the display that shows the apps.
func (s State) litDisplay() int {
	if s.Foldable && !s.Folded {
		return 1
	}
	return 0
}
