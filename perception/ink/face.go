package ink

import (
	"image"
	"slices"

	"mobagent/verifier/pixeldiff"
)

// faceSamples bounds the work on a large key, and still keeps its strokes whole.
const faceSamples = 96

// Face returns, from the top, the separate shapes that stand in the middle of a small plate, such as a key, a badge or a tile.
func Face(pixels *image.RGBA, plate image.Rectangle) (glyphs []image.Rectangle) {
	plate = plate.Intersect(pixels.Rect)
	if plate.Dx() < 8 || plate.Dy() < 8 {
		return nil
	}
	step := (max(plate.Dx(), plate.Dy())-1)/faceSamples + 1
	size := plate.Size().Div(step)
	inked := faceInk(pixels, plate, step)
	var all image.Rectangle
	for _, shape := range shapes(inked, size) {
		// What reaches the sides is the plate's rim, or what lies around it.
		if !shape.In(image.Rectangle{Max: size}.Inset(min(size.X, size.Y)/12 + 1)) {
			continue
		}
		shape = image.Rectangle{Min: shape.Min.Mul(step), Max: shape.Max.Mul(step)}.Add(plate.Min)
		glyphs, all = append(glyphs, shape), all.Union(shape)
	}
	// The dot in a zero is part of it.
	glyphs = slices.DeleteFunc(slices.Clone(glyphs), func(g image.Rectangle) bool {
		return slices.ContainsFunc(glyphs, func(other image.Rectangle) bool { return g != other && g.In(other) })
	})
	if off := all.Min.Add(all.Max).Sub(plate.Min.Add(plate.Max)).Div(2); 6*max(off.X, -off.X) > plate.Dx() || 6*max(off.Y, -off.Y) > plate.Dy() {
		return nil
	}
	return glyphs
}

// faceInk samples a plate at every step, and says which samples differ from its fill.
func faceInk(pixels *image.RGBA, plate image.Rectangle, step int) []bool {
	size := plate.Size().Div(step)
	at := func(x, y int) []byte {
		return pixels.Pix[pixels.PixOffset(plate.Min.X+x*step, plate.Min.Y+y*step):][:3]
	}
	// The fill shows beside the lettering, also on a round key.
	var around [][]byte
	for _, p := range []image.Point{{2, 6}, {10, 6}, {6, 2}, {6, 10}, {3, 3}, {9, 3}, {3, 9}, {9, 9}, {2, 5}} {
		around = append(around, at(size.X*p.X/12, size.Y*p.Y/12))
	}
	slices.SortFunc(around, func(a, b []byte) int { return int(a[0]) + int(a[1]) + int(a[2]) - int(b[0]) - int(b[1]) - int(b[2]) })
	fill := around[len(around)/2]
	var strength uint8
	for y := size.Y / 3; y < 2*size.Y/3; y++ {
		for x := size.X / 3; x < 2*size.X/3; x++ {
			strength = max(strength, pixeldiff.Distance(at(x, y), fill))
		}
	}
	inked, threshold := make([]bool, size.X*size.Y), max(uint8(inkShare*float64(strength)), noise)
	for y := range size.Y {
		for x := range size.X {
			inked[y*size.X+x] = pixeldiff.Distance(at(x, y), fill) > threshold
		}
	}
	return inked
}

// shapes returns the box of each connected patch of ink, and uses inked up.
func shapes(inked []bool, size image.Point) (boxes []image.Rectangle) {
	var open []image.Point
	for start := range inked {
		if !inked[start] {
			continue
		}
		var box image.Rectangle
		inked[start], open = false, append(open, image.Pt(start%size.X, start/size.X))
		for len(open) > 0 {
			p := open[len(open)-1]
			open, box = open[:len(open)-1], box.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
			for y := max(p.Y-1, 0); y < min(p.Y+2, size.Y); y++ {
				for x := max(p.X-1, 0); x < min(p.X+2, size.X); x++ {
					if inked[y*size.X+x] {
						inked[y*size.X+x], open = false, append(open, image.Pt(x, y))
					}
				}
			}
		}
		boxes = append(boxes, box)
	}
	return boxes
}
