package android

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"mobagent/executor"
	"mobagent/executor/android/adb"
	"mobagent/screen"
)

// Capture returns the lit display. A capture that fails is tried once more; no frame is ever made up.
// Where the device refuses to give one, the error wraps executor.ErrSecure, ErrAsleep or ErrLocked.
func (d *Device) Capture(ctx context.Context) (*screen.Frame, error) {
	v := d.latestView()
	taken, err := d.grab(ctx, v)
	gone := errors.Is(err, executor.ErrUnavailable) && !errors.Is(err, adb.ErrSilent)
	if !gone && (err != nil || v.outdatedBy(taken.pixels)) {
		taken, v, err = d.captureAfresh(ctx, v, taken)
	}
	if errors.Is(err, errRefused) {
		v.refused, v.frame = true, cmp.Or(v.frame, v.override, v.physical)
		d.keep(v)
		if obstacle := d.Obstacle(ctx); obstacle != nil {
			return nil, fmt.Errorf("cannot capture the screen: %w", obstacle)
		}
	}
	if err != nil {
		return nil, unavailable(ctx, fmt.Errorf("cannot capture the screen: %w", err))
	}
	if v.changed.IsZero() || taken.pixels != v.latest.pixels {
		v.changed, v.dark = taken.taken, dark(taken.pixels)
	}
	v.latest, v.frame, v.refused = taken, taken.pixels.Rect.Size(), false
	d.keep(v)
	return &screen.Frame{Pixels: taken.pixels, Taken: taken.taken}, nil
}

// LastCapture says where the time of the latest capture went.
func (d *Device) LastCapture() executor.CaptureCost { return d.latestView().latest.cost }

// captureAfresh surveys the displays again. It keeps taken, if there is one, when that shows the right display.
func (d *Device) captureAfresh(ctx context.Context, old view, taken shot) (shot, view, error) {
	v := old
	var err error
	if v.geometry, err = d.survey(ctx); err != nil {
		return taken, v, err
	}
	if taken.pixels == nil || v.display != old.display {
		if taken, err = d.grab(ctx, v); err != nil {
			return taken, v, err
		}
	}
	if len(v.candidates) == 0 || !dark(taken.pixels) {
		return taken, v, nil
	}
	// Where the device does not say which panel is lit, it is the one that shows something.
	for _, other := range v.candidates {
		trial := v
		trial.display = other
		if lit, err := d.grab(ctx, trial); err == nil && !dark(lit.pixels) {
			return lit, trial, nil
		}
	}
	return taken, v, nil
}
