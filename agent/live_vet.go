package agent

import (
	"bytes"
	"context"
	"image"
	"slices"

	"mobagent/screen"
	"mobagent/verifier"
)

// A Vet has the last word before a step touches its targets. It gets the newest frame, as a view without a map.
type Vet func(now View, found []screen.Match) error

// vetted asks the Vet in force, if there is one.
func (a *Agent) vetted(found []screen.Match) error {
	if a.vet == nil {
		return nil
	}
	return a.vet(View{seen: &view{frame: a.verifier.Frame()}}, found)
}

// Unchanged reports whether two views show the same in a region, but for noise.
func (v View) Unchanged(other View, region image.Rectangle) bool {
	return v.seen.frame.Bounds() == other.seen.frame.Bounds() && verifier.Unmoved(v.seen.frame, other.seen.frame, region)
}

// Repainted reports whether a region that matters differs between two views, and is at rest now: a new picture, and no animation.
func (l *Live) Repainted(ctx context.Context, then, now View, matters func(image.Rectangle) bool) (bool, error) {
	regions := slices.DeleteFunc(verifier.Compare(then.seen.frame, now.seen.frame).Regions, func(r image.Rectangle) bool { return !matters(r) })
	if len(regions) == 0 {
		return false, nil
	}
	if err := l.agent.verifier.Watch(ctx, glance); err != nil {
		return false, err
	}
	moving := verifier.Compare(now.seen.frame, l.agent.verifier.Frame()).Regions
	return slices.ContainsFunc(regions, func(r image.Rectangle) bool { return !slices.ContainsFunc(moving, r.Overlaps) }), nil
}

// Identical reports whether two views have the very same pixels.
func (v View) Identical(other View) bool {
	a, b := v.seen.frame.Pixels, other.seen.frame.Pixels
	return a == b || a.Rect == b.Rect && bytes.Equal(a.Pix, b.Pix)
}
