package screen

import "image"

// Center is where a tap on r goes.
func Center(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }

// Area is the number of pixels in r.
func Area(r image.Rectangle) int { return r.Dx() * r.Dy() }

// Covered is the share of r that lies inside cover, from 0 to 1.
func Covered(r, cover image.Rectangle) float64 {
	if r.Empty() {
		return 0
	}
	return float64(Area(r.Intersect(cover))) / float64(Area(r))
}

// IoU is the area that a and b share over the area that they take together, from 0 to 1.
func IoU(a, b image.Rectangle) float64 {
	shared := Area(a.Intersect(b))
	if shared == 0 {
		return 0
	}
	return float64(shared) / float64(Area(a)+Area(b)-shared)
}
