package perception

import (
	"image"
	"slices"

	"mobagent/perception/detect"
	"mobagent/screen"
	"mobagent/verifier/pixeldiff"
)

const (
	// surePlate is the score from which a button, field or slider is believed.
	surePlate = 0.6
	// faintestEdge is the least difference in level that a field's border or fill makes.
	faintestEdge = 6
)

// isPlate reports whether a finding is a slider, or a button or a field that ends where it is said to. The detector
// sees only so far, and any blank stretch over a long edge looks like the middle of an empty field.
func isPlate(pixels *image.RGBA, f detect.Finding) bool {
	if f.Kind == screen.Text || f.Kind == screen.Icon || f.Score < surePlate {
		return false
	}
	box, reach := f.Bounds, f.Bounds.Dy()/2
	if f.Kind == screen.Button {
		return !goesOn(pixels, box, box.Min.X+reach, -1) && !goesOn(pixels, box, box.Max.X-1-reach, +1)
	}
	return f.Kind != screen.Input || box.Dx() > 3*reach &&
		columnsDiffer(pixels, box.Min.X+reach, box.Min.X-reach/2, box) && columnsDiffer(pixels, box.Max.X-1-reach, box.Max.X+reach/2, box)
}

// goesOn reports whether a plate's fill, with its upper edge, runs from inside the box to well beyond one side.
// The box is then only a part of a card or a bar.
func goesOn(pixels *image.RGBA, box image.Rectangle, x, direction int) bool {
	height := box.Dy()
	inside, above, end := box.Min.Y+height/7, box.Min.Y-height/7, x+direction*3*height/2
	if !image.Pt(end, above).In(pixels.Rect) || !image.Pt(x, inside).In(pixels.Rect) {
		return false
	}
	differ := func(x1, y1, x2, y2 int) bool {
		return pixeldiff.Distance(pixels.Pix[pixels.PixOffset(x1, y1):], pixels.Pix[pixels.PixOffset(x2, y2):]) >= faintestEdge
	}
	for ; x != end; x += direction {
		if differ(x, inside, x+direction, inside) || !differ(x, inside, x, above) {
			return false
		}
	}
	return true
}

// columnsDiffer compares two columns from the middle of box to just under it, where a border or an underline is.
func columnsDiffer(pixels *image.RGBA, inside, outside int, box image.Rectangle) bool {
	if outside < 0 || outside >= pixels.Rect.Max.X {
		return true // it may run to the screen's edge
	}
	for y := screen.Center(box).Y; y < min(box.Max.Y+box.Dy()/6, pixels.Rect.Max.Y); y++ {
		if pixeldiff.Distance(pixels.Pix[pixels.PixOffset(inside, y):], pixels.Pix[pixels.PixOffset(outside, y):]) >= faintestEdge {
			return true
		}
	}
	return false
}

// cutsALine reports whether a side of the box runs through the middle of a line of text, which no real plate's does.
func cutsALine(box image.Rectangle, lines []screen.Element) bool {
	return slices.ContainsFunc(lines, func(line screen.Element) bool {
		inside, letters := line.Bounds.Intersect(box), 3*line.Bounds.Dy()
		return inside.Dy() == line.Bounds.Dy() && inside.Dx() > letters && line.Bounds.Dx()-inside.Dx() > max(letters, inside.Dx()/2)
	})
}
