// Package screen holds what every stage passes along: frames, UI trees, element maps and the targets matched in them.
// All coordinates are pixels of the captured frame.
package screen

import (
	"image"
	"time"
)

// A Frame is one picture of a screen. Stages share frames, so nothing writes to one after it is made.
type Frame struct {
	// Pixels is opaque, starts at (0,0) and has no padding between rows.
	Pixels *image.RGBA
	// Taken is a moment at which the screen looked like this; zero for a picture from a file.
	Taken time.Time
}

// Bounds is the whole frame.
func (f *Frame) Bounds() image.Rectangle { return f.Pixels.Rect }
