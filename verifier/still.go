package verifier

import (
	"context"
	"image"
	"time"

	"mobagent/screen"
	"mobagent/verifier/pixeldiff"
)

const (
	// stillSpan is two refreshes, so that two frames of a slide are never the same drawing.
	stillSpan = 2 * frameInterval
	// keptAlone is the share of its edges that a region keeps when nothing around it moves; one digit in a label is more than the rest.
	keptAlone = 0.98
	// keptOnMotion is the share that it keeps over a moving background. A slide of two pixels keeps under a third.
	keptOnMotion = 0.5
	// keptByOtherText is the most that one text has in common with another by chance.
	keptByOtherText = 0.3
	// weakestEdge is above what dithering and compression leave on a flat area.
	weakestEdge = 16
)

// Still captures a frame and reports whether what region showed in seen, an earlier frame, is still there and has not moved.
// A background that moves behind it does not matter. When the answer is no, look for the target again in [Verifier.Frame].
func (v *Verifier) Still(ctx context.Context, seen *screen.Frame, region image.Rectangle) (bool, error) {
	var since time.Time
	if seen == v.frame && (v.previous == seen || !Unmoved(v.previous, seen, region) || v.quietFor() < stillSpan) {
		since = v.now
	}
	for {
		frame, err := v.Capture(ctx)
		if err != nil || !Unmoved(seen, frame, region) {
			return false, err
		}
		if v.now.Sub(since) >= stillSpan {
			return true, nil
		}
	}
}

// Endless reports whether region lies in motion that has gone on for longer than a transition would, as on a pulsing button.
// Waiting for it to be still is then futile.
func (v *Verifier) Endless(region image.Rectangle) bool {
	if v.now.Sub(v.first) < steadySpan || v.now.Sub(v.acted) < steadySpan || v.quietFor() < quietSpan {
		return false
	}
	return v.ambient.rates.any(region)
}

// Unmoved reports whether region shows the same thing at the same place in both frames, whatever moves behind it.
func Unmoved(a, b *screen.Frame, region image.Rectangle) bool {
	if a.Bounds() != b.Bounds() {
		return false
	}
	// A tight box would miss the edges of what fills it.
	region = region.Inset(-2).Intersect(a.Bounds())
	inside := changedPixels(a, b, region)
	if inside == 0 {
		return true
	}
	kept := keptEdges(a.Pixels, b.Pixels, region)
	return kept >= keptAlone || kept >= keptOnMotion && changedPixels(a, b, region.Inset(-ambientReach*pixeldiff.TileSize)) > inside+inside/4
}

func changedPixels(a, b *screen.Frame, region image.Rectangle) int {
	var grid pixeldiff.Grid
	grid.Compare(crop(a.Pixels, region), crop(b.Pixels, region), visibleLevel)
	return grid.Changed
}

func crop(img *image.RGBA, r image.Rectangle) *image.RGBA {
	part, _ := img.SubImage(r).(*image.RGBA)
	return part
}

// keptEdges is the share of the strong edges in region that are alike in a and b, in the direction that keeps fewer:
// a slide along one axis keeps the edges that run along it.
func keptEdges(a, b *image.RGBA, region image.Rectangle) float64 {
	kept := 1.0
	for _, direction := range []image.Point{{X: 1}, {Y: 1}} {
		inA, inB := edgesOf(a, region, direction), edgesOf(b, region, direction)
		strongest := 0
		for i := range inA {
			strongest = max(strongest, abs(inA[i]), abs(inB[i]))
		}
		strong, alike, all := max(weakestEdge, strongest/3), 0, 0
		for i, p := range inA {
			q := inB[i]
			if larger := max(abs(p), abs(q)); larger >= strong {
				all++
				if 5*abs(p-q) <= 2*larger {
					alike++
				}
			}
		}
		if all > 0 {
			kept = min(kept, float64(alike)/float64(all))
		}
	}
	return kept
}

// edgesOf returns, for each pixel, its largest signed difference in any channel from its neighbour in the direction.
func edgesOf(img *image.RGBA, region image.Rectangle, direction image.Point) []int {
	region.Max = region.Max.Sub(direction)
	edges := make([]int, 0, max(0, screen.Area(region)))
	for y := region.Min.Y; y < region.Max.Y; y++ {
		here, next := rowOf(img, region, y), rowOf(img, region.Add(direction), y+direction.Y)
		for x := 0; x < len(here); x += 4 {
			edge := 0
			for c := x; c < x+3; c++ {
				if d := int(next[c]) - int(here[c]); abs(d) > abs(edge) {
					edge = d
				}
			}
			edges = append(edges, edge)
		}
	}
	return edges
}

func abs(n int) int { return max(n, -n) }
