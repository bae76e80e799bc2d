package ocr

import (
	"image"
	"math"
)

// The first two are the detector's published settings.
const (
	warmHeat = 0.2
	lineHeat = 0.4
	// coreGrowth is the published 1.4 less the margin that it leaves around the ink.
	coreGrowth = 0.9
)

// A heatMap holds, for each pixel, how likely it is to lie in the core of a line of text.
type heatMap struct {
	size   image.Point
	values []float32
}

// paste takes over a part's values from the middle of its overlap with the part before.
func (h heatMap) paste(part image.Rectangle, values []float32, stride int) {
	skip := image.Pt(min(part.Min.X, finderOverlap/2), min(part.Min.Y, finderOverlap/2))
	for y := skip.Y; y < part.Dy(); y++ {
		copy(h.values[(part.Min.Y+y)*h.size.X+part.Min.X+skip.X:], values[y*stride+skip.X:y*stride+part.Dx()])
	}
}

// strips returns a strip for each patch of heat, enlarged by scale. It uses the map up.
func (h heatMap) strips(scale float64) []Strip {
	var strips []Strip
	var patch []image.Point
	for i, value := range h.values {
		if value <= warmHeat {
			continue
		}
		var heat float64
		patch, heat = h.takePatch(image.Pt(i%h.size.X, i/h.size.X), patch[:0])
		if strip, ok := stripOf(patch, scale); ok && heat >= lineHeat {
			strips = append(strips, strip)
		}
	}
	return strips
}

// takePatch cools the warm pixels connected to start, and returns them with their mean heat.
func (h heatMap) takePatch(start image.Point, patch []image.Point) ([]image.Point, float64) {
	total := 0.0
	take := func(p image.Point) {
		if i := p.Y*h.size.X + p.X; p.In(image.Rectangle{Max: h.size}) && h.values[i] > warmHeat {
			total, patch = total+float64(h.values[i]), append(patch, p)
			h.values[i] = 0
		}
	}
	take(start)
	for next := 0; next < len(patch); next++ {
		for _, step := range [...]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			take(patch[next].Add(step))
		}
	}
	return patch, total / float64(len(patch))
}

// stripOf grows a line's core back to its ink, along the slope that fits it best.
func stripOf(patch []image.Point, scale float64) (Strip, bool) {
	var box image.Rectangle
	var sumX, sumY, sumXX, sumXY float64
	for _, p := range patch {
		box = box.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
		x, y := float64(p.X), float64(p.Y)
		sumX, sumY, sumXX, sumXY = sumX+x, sumY+y, sumXX+x*x, sumXY+x*y
	}
	if min(box.Dx(), box.Dy()) < 3 {
		return Strip{}, false
	}
	n, length := float64(len(patch)), float64(box.Dx())
	slope := (n*sumXY - sumX*sumY) / (n*sumXX - sumX*sumX)
	// A short patch has no direction to speak of.
	if length < 2*n/length || math.Abs(slope) > 1 {
		slope = 0
	}
	thickness := max(float64(box.Dy())-math.Abs(slope)*length, n/length)
	growth := coreGrowth * length * thickness / (2 * (length + thickness))
	rise := slope * (length + 2*growth)
	x, y := float64(box.Min.X+box.Max.X)/2, float64(box.Min.Y+box.Max.Y)/2
	halfWidth, halfHeight := length/2+growth, (thickness+math.Abs(rise))/2+growth
	return Strip{
		Bounds: image.Rect(round((x-halfWidth)*scale), round((y-halfHeight)*scale), round((x+halfWidth)*scale), round((y+halfHeight)*scale)),
		Rise:   round(rise * scale),
	}, true
}
