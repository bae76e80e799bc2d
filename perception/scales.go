package perception

import (
	"context"
	"image"
	"math"
	"slices"

	"mobagent/perception/detect"
	"mobagent/screen"
)

// A level is one of the scales at which the detector may see a frame.
type level int

const (
	usual  level = iota
	fine         // for small print
	coarse       // for lettering taller than the detector can see across
	levels
)

// surveys holds a screen's survey at each level.
type surveys [levels]detect.Survey

const (
	// The short side at which the detector usually sees a frame. Games and desktops in landscape use smaller print.
	portraitSide, landscapeSide = 512, 576
	// greatestZoom keeps a thin strip or a small crop from being blown up to that side.
	greatestZoom = 1.25
	// mostPixels bounds the detector's work on any frame, at any level.
	mostPixels = 12_000_000
	// smallPrint is the height, as the detector sees it, under which it starts to miss lines and run them together.
	smallPrint = 9
	// thinnestFrame is the least that a legible letter or icon fits in.
	thinnestFrame = 8
)

// scale is the factor from a frame of that size to what the detector sees.
func (l level) scale(size image.Point) float64 {
	scale := portraitSide / float64(size.X)
	if size.X > size.Y {
		scale = landscapeSide / float64(size.Y)
	}
	scale = min(scale, greatestZoom) * [levels]float64{usual: 1, fine: 1.6, coarse: 0.5}[l]
	return min(scale, math.Sqrt(mostPixels/float64(size.X*size.Y)))
}

// detect returns the findings at the level that suits the frame. Looking harder, it also returns the other levels'.
func (w *Watcher) detect(ctx context.Context, pixels *image.RGBA, harder bool) (best, others []detect.Finding, err error) {
	size := pixels.Rect.Size()
	if min(size.X, size.Y) < thinnestFrame {
		return nil, nil, nil
	}
	at := func(l level) (found []detect.Finding) {
		if err == nil {
			found, err = w.engine.detector.Detect(ctx, &w.surveys[l], pixels, l.scale(size))
		}
		return found
	}
	if best = at(usual); muchSmallPrint(best, usual.scale(size)) {
		best, others = at(fine), best
	} else if harder {
		others = at(fine)
	}
	if !harder {
		return best, nil, err
	}
	others = slices.Concat(others, at(coarse))
	return best, others, err
}

// muchSmallPrint reports whether a good part of the lines are small print, as on a desktop, a tablet or a busy game.
func muchSmallPrint(findings []detect.Finding, scale float64) bool {
	lines, small := 0, 0
	for _, f := range findings {
		if f.Kind == screen.Text && f.Bounds.Dx() > 2*f.Bounds.Dy() {
			if lines++; float64(f.Bounds.Dy())*scale < smallPrint {
				small++
			}
		}
	}
	return small >= 3 && 4*small >= lines
}
