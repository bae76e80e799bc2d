package testphone

import (
	"image"
	"time"
)

// A Profile is a make of phone. The zero value is a well-behaved one with Android 14, which answers at once.
type Profile struct {
	// Maker and Model are "Example" and "Test Phone" if empty.
	Maker, Model string
	// SerialNumber is ro.serialno; one of its own if empty.
	SerialNumber string
	// API is the Android version's number, 34 if zero. Older ones lack the shell protocol (before 24), `cmd` (24),
	// draganddrop (26), the 16-byte capture header (27), motionevent (29), get-displays (30) and keycombination (31).
	API int
	// Size is the panel's, 720x1600 if zero. Override is a size set with `wm size`, in which taps and the tree count.
	Size, Override image.Point
	// Format is the pixel format of raw captures, 1 (RGBA) if zero. Beyond 5, it is one that only a PNG can convey.
	Format int
	// Foldable gives the phone a second panel, which is lit while it is not Folded. The default panel is then dark.
	Foldable bool
	// HasADBKeyboard installs that keyboard, not yet enabled.
	HasADBKeyboard bool

	Unauthorized     bool // never accepts the server's key
	RefusesInput     bool // and permissions and installs, as Xiaomi's do by default
	IgnoresModifiers bool // types "a" for Ctrl+A, as Huawei's do
	LosesTerminal    bool // writes no dump to /dev/tty
	HidesFocus       bool // names the foreground only in `dumpsys activity`
	CrashesOnEmoji   bool // in a dump, as old serializers do
	LacksGzip        bool
	// ShortestPress is how long a finger must stay for the apps to notice it, as in a game that polls for touches.
	ShortestPress time.Duration

	// No source settles these. See Unconfirmed.
	CapturesPanel   bool   // frames are as large as the panel despite an Override
	CapturesUpright bool   // frames keep the panel's natural orientation
	RefusesCapture  bool   // of a secure window or a dark screen, printing only Refusal, and exiting 0
	Refusal         string // such as "Status: -1"
	HidesSecureTree bool   // a secure window has no root node
	OmitsNewer      bool   // nodes lack hint and drawing-order, and `input` lacks draganddrop and motionevent
	Terse           bool   // dumpsys tells nothing of the display's size, window flags, the caret or the keyboard's service

	Delays Delays
	// KeyboardDelay is how long after a tap on the field the keyboard comes up.
	KeyboardDelay time.Duration
	// DumpDelay holds back a dump that is already made, so that it can be out of date when it arrives.
	DumpDelay time.Duration
}

// Delays is how long a phone takes. They are waits, and cost no CPU.
type Delays struct {
	// Command is the start of any tool, and Input that of `input` beyond it. Key is one key event.
	// With Input set, a gesture also lasts as long as it says.
	Command, Input, Key time.Duration
	// Capture is the grab of a frame. PNG and Gzip are what encoding it adds, for each megapixel.
	Capture, PNG, Gzip time.Duration
	// Bandwidth is the link's, in bytes a second; zero has no limit.
	Bandwidth int
	// Dump is the time of a dump on a still screen. Half of it is a wait for quiet, which any input starts again,
	// and after five times as long it fails.
	Dump time.Duration
}

// Realistic is a phone on USB 2. Input, Dump and PNG are single public reports, and Capture with Bandwidth comes near
// those of a raw capture. Command, Key and Gzip are guesses.
var Realistic = Delays{
	Command: 15 * time.Millisecond, Input: 210 * time.Millisecond, Key: 2 * time.Millisecond,
	Capture: 60 * time.Millisecond, PNG: 250 * time.Millisecond, Gzip: 50 * time.Millisecond,
	Bandwidth: 40 << 20, Dump: 2200 * time.Millisecond,
}

// Profiles holds makes of phone by name. Each joins quirks that were reported of its kind; none is a recording of a device.
var Profiles = map[string]Profile{
	"android7": {
		Model: "Test Seven", API: 24, Size: image.Pt(720, 1280), Format: 4, CrashesOnEmoji: true, LacksGzip: true,
	},
	"android11": {
		Model: "Test Eleven", API: 30, Size: image.Pt(1080, 2340), Override: image.Pt(720, 1560), Format: 2, HasADBKeyboard: true,
	},
	"android15": {Model: "Test Fifteen", API: 35, Size: image.Pt(1080, 2400), HidesFocus: true, HasADBKeyboard: true},
	"foldable":  {Model: "Test Fold", Size: image.Pt(904, 2000), Foldable: true},
	"xiaomi":    {Maker: "Xiaomi", Model: "Test Mi", Size: image.Pt(1080, 2400), RefusesInput: true},
	"emulator":  {Model: "Test Emulator", API: 31, Size: image.Pt(1600, 900), Format: 5, IgnoresModifiers: true},
}

// Unconfirmed holds the other side of each behaviour that no source settles. A plain profile takes one side only
// because it must take one, so the product has to be safe with both.
var Unconfirmed = map[string]func(*Profile){
	"captures ignore the override":    func(p *Profile) { p.CapturesPanel = true },
	"captures ignore the rotation":    func(p *Profile) { p.CapturesUpright = true },
	"a secure capture is empty":       func(p *Profile) { p.RefusesCapture = true },
	"a secure capture is a status":    func(p *Profile) { p.RefusesCapture, p.Refusal = true, "Status: -1\n" },
	"a secure window has no tree":     func(p *Profile) { p.HidesSecureTree = true },
	"newer features come later":       func(p *Profile) { p.OmitsNewer, p.IgnoresModifiers = true, true },
	"dumpsys lacks the optional part": func(p *Profile) { p.Terse = true },
}
