package executor

import (
	"context"
	"errors"
	"time"
)

// What can keep a phone's screen from use. None wraps ErrUnavailable: a flow can wake or unlock a phone, or leave a window.
var (
	ErrAsleep = errors.New("the screen is off")
	ErrLocked = errors.New("the screen is locked")
	ErrSecure = errors.New("the window in front forbids captures")
)

// ErrUncertain is wrapped by the error of an action that was sent and never confirmed. It may have taken effect, so
// it must not be repeated. The error wraps ErrUnavailable too if the device did not come back.
var ErrUncertain = errors.New("the action may or may not have happened, and was not repeated")

// ErrStaleFrame is wrapped by the error of a gesture that was not sent, because the screen has turned, folded,
// changed its size or loaded another page since the latest frame. Capture another, and aim again.
var ErrStaleFrame = errors.New("the screen has turned or changed its size since it was captured")

// A Lockable is a device whose screen can be off, locked or hidden from captures.
type Lockable interface {
	// Obstacle returns an error that wraps ErrAsleep, ErrLocked or ErrSecure and gives the remedy, or nil if none
	// holds or the device does not say. It takes a round trip, so it is for explaining a step that has failed.
	Obstacle(ctx context.Context) error
}

// An AppManager is a device whose apps can be given a clean start. An app is named as for Launch.
type AppManager interface {
	// Stop ends an app and all that it runs in the background.
	Stop(ctx context.Context, app string) error
	// ClearData stops an app and deletes all that it has stored. It refuses a name that it would have to guess at.
	ClearData(ctx context.Context, app string) error
	// Grant gives an app permissions, each named in full, as "CAMERA", or by a word such as "location".
	// With none, it gives all those that the app would have to ask the user for.
	Grant(ctx context.Context, app string, permissions ...string) error
	// Install installs the APK at a path of this machine. An app that is there already keeps its data.
	Install(ctx context.Context, path string) error
}

// A Filler is a device that does better at replacing a field's text than Clear followed by Type.
type Filler interface {
	// Fill makes text all that the focused field holds. It deletes nothing until it is ready to type.
	Fill(ctx context.Context, text string) error
}

// Info says what a device is. What it does not tell is zero.
type Info struct {
	Maker   string `json:"maker,omitempty"`
	Model   string `json:"model,omitempty"`
	Android string `json:"android,omitempty"` // the version, such as "14"
	API     int    `json:"api,omitempty"`
	// SerialNumber is the maker's, which is adb's serial over a cable. It is left out of reports that users share.
	SerialNumber string `json:"-"`
}

// A Describer is a device that can say what it is and how warm it runs.
type Describer interface {
	Describe(ctx context.Context) (Info, error)
	// Temperature returns the battery's, in degrees Celsius, or zero if the device does not say.
	Temperature(ctx context.Context) (float64, error)
}

// A CaptureCost says where the time of one capture went.
type CaptureCost struct {
	// Encoding is how the picture travelled: "raw", "gzip" or "png".
	Encoding string
	// Bytes is its size on the link.
	Bytes int
	// Device is the time to the first byte. Transfer is the wait for the rest, which includes any compressing that
	// the device does as it sends. Decode is this machine's own work.
	Device, Transfer, Decode time.Duration
}

// Total is the whole time of the capture.
func (c CaptureCost) Total() time.Duration { return c.Device + c.Transfer + c.Decode }

// A CaptureTimer is a device that times its captures.
type CaptureTimer interface {
	// LastCapture returns the cost of the latest capture that succeeded; zero before the first.
	LastCapture() CaptureCost
}
