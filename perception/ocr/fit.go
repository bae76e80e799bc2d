package ocr

import "image"

// noiseContrast is more than JPEG leaves on a plain background, and less than the faintest legible text.
const noiseContrast = 16

// fitInk moves each side of box to where the ink ends, if a plain row or column nearby shows that.
// So a line reads the same, and hits the cache, however its box wavers from frame to frame.
func fitInk(picture *image.RGBA, box image.Rectangle) image.Rectangle {
	middle := (box.Min.Y + box.Max.Y) / 2
	// Rows near the middle cross every letter, and tell how strong the ink is.
	strength := 0
	for _, y := range []int{middle - box.Dy()/6, middle, middle + box.Dy()/6} {
		strength = max(strength, contrast(picture, image.Rect(box.Min.X, y, box.Max.X, y+1)))
	}
	threshold, reach := max(strength/4, noiseContrast), box.Dy()/4+1
	if strength <= threshold {
		return box
	}
	inkInRow := func(y int) bool { return contrast(picture, image.Rect(box.Min.X-1, y, box.Max.X+1, y+1)) > threshold }
	inkInColumn := func(x int) bool { return contrast(picture, image.Rect(x, box.Min.Y-1, x+1, box.Max.Y+1)) > threshold }
	box.Min.Y = lastInk(box.Min.Y, -1, reach, box.Dy()/3, inkInRow)
	box.Max.Y = lastInk(box.Max.Y-1, +1, reach, box.Dy()/2, inkInRow) + 1
	box.Min.X = lastInk(box.Min.X, -1, reach, box.Dx()/2, inkInColumn)
	box.Max.X = lastInk(box.Max.X-1, +1, reach, box.Dx()/2, inkInColumn) + 1
	return box
}

// lastInk returns the outermost inked position, searching up to grow steps outward or shrink steps inward; failing that, start.
func lastInk(start, outward, grow, shrink int, inked func(int) bool) int {
	if inked(start) {
		for step := 1; step <= grow; step++ {
			if !inked(start + step*outward) {
				return start + (step-1)*outward
			}
		}
		return start
	}
	for step := 1; step <= shrink; step++ {
		if inked(start - step*outward) {
			return start - step*outward
		}
	}
	return start
}

// contrast is the span of brightness in area; 0 outside the picture.
func contrast(picture *image.RGBA, area image.Rectangle) int {
	area = area.Intersect(picture.Rect)
	darkest, lightest := 255, 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for row := picture.Pix[picture.PixOffset(area.Min.X, y):][:4*area.Dx()]; len(row) >= 4; row = row[4:] {
			level := (int(row[0]) + 2*int(row[1]) + int(row[2])) / 4
			darkest, lightest = min(darkest, level), max(lightest, level)
		}
	}
	return max(lightest-darkest, 0)
}
