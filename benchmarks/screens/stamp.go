package screens

import (
	"image"
	"slices"
	"strconv"

	"mobagent/screen"
)

// Stamp returns a copy of any frame with a small label that shows n, as if a counter on it had changed.
func Stamp(frame *screen.Frame, n int) *screen.Frame {
	pixels := *frame.Pixels
	pixels.Pix = slices.Clone(pixels.Pix)
	size := pixels.Rect.Size()
	p := painter{pixels: &pixels, unit: max(1, float64(min(size.X, size.Y))/designWidth)}
	plate := image.Rect(0, 0, p.px(120), p.px(32)).Add(image.Pt(size.X/2, size.Y/2))
	p.fill(plate, dark.bar)
	p.write(p.face(largestText*p.unit), "Score "+strconv.Itoa(n), image.Pt(plate.Min.X+p.px(10), screen.Center(plate).Y), white)
	return &screen.Frame{Pixels: &pixels}
}
