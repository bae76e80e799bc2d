//go:build opencv

package sprite

import (
	"context"
	"image"
	"math"
	"slices"
	"sync/atomic"

	"mobagent/screen"
)

// Available says whether this build can search for sprites.
const Available = true

const (
	// scaleSteps divides each doubling of size finely enough for the rough search to see a sprite between two steps.
	scaleSteps = 6
	// patience is how many proposals in a row may fail before the worse ones that remain are dropped.
	patience = 16
	// beyondDoubt is a likeness that no other fit in the same place will better.
	beyondDoubt = 0.995
)

// A matcher has OpenCV propose places in a shrunken frame, then fits the sprite to each and compares the colours.
type matcher struct {
	pattern    *pattern
	silhouette *silhouette // nil unless the sprite is told by its outline alone
	known      atomic.Pointer[sighting]
}

// A sighting is the scale at which the sprite was last found, in frames of one size.
type sighting struct {
	frame image.Point
	scale float64
}

type match struct {
	pose
	bounds   image.Rectangle
	likeness float64
}

func newMatcher(pixels *image.RGBA, look appearance) *matcher {
	if look.spread >= plainSpread {
		return &matcher{pattern: newPattern(pixels, look, artwork)}
	}
	shape := &silhouette{ink: look.mean}
	pixels = shape.ofSprite(pixels)
	return &matcher{pattern: newPattern(pixels, appearanceOf(pixels), outline), silhouette: shape}
}

func (m *matcher) find(ctx context.Context, frame *screen.Frame) ([]screen.Element, error) {
	pixels := frame.Pixels
	if m.silhouette != nil {
		pixels = m.silhouette.ofFrame(pixels)
	}
	scene := newPyramid(pixels, m.pattern.axis)
	var matches []match
	if known := m.known.Load(); known != nil && known.frame == pixels.Rect.Size() {
		matches = m.search(scene, known.scale, nil)
	}
	if len(matches) == 0 {
		for step := -scaleSteps; step <= scaleSteps; step++ {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			matches = m.search(scene, math.Exp2(float64(step)/scaleSteps), matches)
		}
		m.remember(pixels.Rect.Size(), matches)
	}
	return elementsOf(matches), nil
}

// remember keeps the scale only when all matches share it, lest the next search report some and hide the others.
func (m *matcher) remember(frame image.Point, matches []match) {
	if len(matches) == 0 {
		return
	}
	scale := matches[0].scale
	if slices.ContainsFunc(matches, func(other match) bool { return math.Abs(math.Log2(other.scale/scale)) > 0.5/scaleSteps }) {
		m.known.Store(nil)
		return
	}
	m.known.Store(&sighting{frame, scale})
}

// search adds the matches at about one scale to those found so far.
func (m *matcher) search(scene *pyramid, scale float64, matches []match) []match {
	failures := 0
	for _, proposal := range propose(scene, m.pattern, scale) {
		bounds := proposal.around(m.pattern.size).pixels()
		if slices.ContainsFunc(matches, func(m match) bool { return m.likeness > beyondDoubt && m.overlaps(bounds) }) {
			continue
		}
		found, ok := m.pattern.fit(scene, proposal)
		if !ok {
			if failures++; failures == patience {
				break
			}
			continue
		}
		// A sprite such as a stripe also fits parts of itself, though less well.
		failures = 0
		if !slices.ContainsFunc(matches, func(m match) bool { return m.likeness >= found.likeness && m.overlaps(found.bounds) }) {
			matches = append(slices.DeleteFunc(matches, func(m match) bool { return m.overlaps(found.bounds) }), found)
		}
	}
	return matches
}

func (m match) overlaps(bounds image.Rectangle) bool {
	return max(screen.Covered(m.bounds, bounds), screen.Covered(bounds, m.bounds)) > 0.5
}

func elementsOf(matches []match) []screen.Element {
	elements := make([]screen.Element, len(matches))
	for i, m := range matches {
		elements[i] = screen.Element{Kind: screen.Image, Bounds: m.bounds, Sources: screen.FromSprite, Confidence: m.likeness}
	}
	screen.SortForReading(elements)
	return elements
}
