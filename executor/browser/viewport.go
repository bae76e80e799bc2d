package browser

import (
	"fmt"
	"image"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// A Viewport is the screen that a page is shown on.
type Viewport struct {
	Width, Height int     // in CSS pixels
	Scale         float64 // frame pixels per CSS pixel
}

// Phone is the default viewport, whose frames are 720×1600.
var Phone = Viewport{Width: 360, Height: 800, Scale: 2}

const (
	// minSide, in CSS pixels, is smaller than a watch face.
	minSide = 100
	// maxFrameSide admits 4K. Past it a frame takes over 64 MB.
	maxFrameSide = 4096
	// Chromium draws no screen below minScale, and no phone goes past maxScale.
	minScale, maxScale = 0.5, 4
)

var viewportSyntax = regexp.MustCompile(`^(\d{1,6})[x×*,](\d{1,6})(?:@(\d+(?:\.\d+)?)x?)?$`)

// ParseViewport reads WIDTHxHEIGHT or WIDTHxHEIGHT@SCALE, in CSS pixels. The empty text is Phone.
// Without a scale it is 2, or 1 where that would make the frame too large.
func ParseViewport(text string) (Viewport, error) {
	compact := strings.ToLower(strings.Join(strings.Fields(text), ""))
	if compact == "" {
		return Phone, nil
	}
	parts := viewportSyntax.FindStringSubmatch(compact)
	if parts == nil {
		return Viewport{}, fmt.Errorf("viewport %q: write WIDTHxHEIGHT or WIDTHxHEIGHT@SCALE, such as 800x360 or 1280x720@1", text)
	}
	// The pattern admits only numbers, and check refuses one that overflowed.
	v := Viewport{Scale: Phone.Scale}
	v.Width, _ = strconv.Atoi(parts[1])
	v.Height, _ = strconv.Atoi(parts[2])
	if parts[3] != "" {
		v.Scale, _ = strconv.ParseFloat(parts[3], 64)
	} else if v.tooLarge() {
		v.Scale = 1
	}
	return v, v.check()
}

// String writes the viewport as ParseViewport reads it.
func (v Viewport) String() string { return fmt.Sprintf("%dx%d@%g", v.Width, v.Height, v.Scale) }

// FrameSize is the size of a captured frame.
func (v Viewport) FrameSize() image.Point {
	return image.Pt(int(math.Round(float64(v.Width)*v.Scale)), int(math.Round(float64(v.Height)*v.Scale)))
}

func (v Viewport) tooLarge() bool {
	size := v.FrameSize()
	return max(size.X, size.Y) > maxFrameSide
}

func (v Viewport) check() error {
	switch {
	case min(v.Width, v.Height) < minSide:
		return fmt.Errorf("viewport %s: each side must be at least %d", v, minSide)
	case !(v.Scale >= minScale && v.Scale <= maxScale):
		return fmt.Errorf("viewport %s: the scale must be from %v to %v", v, minScale, maxScale)
	case v.tooLarge():
		return fmt.Errorf("viewport %s: a frame may be at most %d pixels a side; lower the size or the scale", v, maxFrameSide)
	}
	return nil
}
