// Package executor defines a Device: something that shows frames and takes gestures at points of those frames.
package executor

import (
	"context"
	"errors"
	"image"
	"time"

	"mobagent/screen"
)

// ErrUnavailable is wrapped by every error that means that the device cannot be reached or used at all.
var ErrUnavailable = errors.New("device unavailable")

// A Device is a phone, a browser, or anything else with a screen. Points are pixels of its latest frame.
// A call of Tree may run beside any other; those come one at a time. A device never repeats a gesture.
type Device interface {
	// Capture returns the screen as it was at some moment after the call began.
	// Successive frames of a still screen may share their pixels.
	Capture(ctx context.Context) (*screen.Frame, error)
	// Tree returns the UI tree as it was at some moment after the call began, in pixels of the frame.
	Tree(ctx context.Context) (*screen.Tree, error)

	// Tap touches a point for hold; zero means an ordinary tap.
	Tap(ctx context.Context, at image.Point, hold time.Duration) error
	// DoubleTap taps twice, quickly enough to count as one gesture.
	DoubleTap(ctx context.Context, at image.Point) error
	// Swipe moves a finger across the screen.
	Swipe(ctx context.Context, stroke Stroke) error

	// CanType returns why text cannot be typed, so that a step can fail before it touches a field.
	CanType(ctx context.Context, text string) error
	// Type enters text at the caret.
	Type(ctx context.Context, text string) error
	// Clear empties the focused field, on both sides of the caret.
	Clear(ctx context.Context) error
	// Press presses and releases one of screen.Keys.
	Press(ctx context.Context, key screen.Key) error
	// Open shows a URL or deep link.
	Open(ctx context.Context, url string) error

	// Close lets go of the device.
	Close() error
}

// A Stroke is a finger's straight path across the screen.
type Stroke struct {
	From, To image.Point
	// Duration is how long the finger moves.
	Duration time.Duration
	// Hold keeps the finger at From for a long press first, which picks up what is to be dragged.
	Hold bool
}

// A Launcher is a device with apps.
type Launcher interface {
	// Launch brings an app, named by package or by its everyday name, to the front; fresh restarts it.
	Launch(ctx context.Context, app string, fresh bool) error
}

// A Foreground is a device that can say what is in front without fetching its tree.
type Foreground interface {
	// Foreground returns a package and its activity, or a page's host and path; empty when unknown.
	Foreground(ctx context.Context) (app, activity string, err error)
}

// A SoftKeyboard is a device with an on-screen keyboard.
type SoftKeyboard interface {
	// HideKeyboard closes the keyboard, and does nothing when it is not shown.
	HideKeyboard(ctx context.Context) error
}

// A Mouse is a device with a pointer.
type Mouse interface {
	Hover(ctx context.Context, at image.Point) error
	RightClick(ctx context.Context, at image.Point) error
}

// A KeyHolder is a device whose keys can be kept down.
type KeyHolder interface {
	HoldKey(ctx context.Context, key screen.Key, hold time.Duration) error
}

// A Selector is a device whose elements can be picked by CSS.
type Selector interface {
	// SelectCSS returns the visible, uncovered elements that match.
	SelectCSS(ctx context.Context, selector string) ([]screen.Element, error)
}
