package android

import (
	"context"
	"fmt"
	"image"
	"regexp"
	"strings"

	"mobagent/executor"
)

// currentSize is in `dumpsys window displays`: the size in which taps count, turned as the display is.
var currentSize = regexp.MustCompile(`\bcur=(\d{1,5})x(\d{1,5})`)

// viewToTouch returns the view that a gesture's points are in, unless they would now land elsewhere or nowhere.
func (d *Device) viewToTouch(ctx context.Context) (view, error) {
	v, err := d.currentView(ctx)
	if err == nil {
		err = d.checkAwake(ctx)
	}
	if err != nil || d.hidSize.Load() && !d.toldSize.Load() {
		return v, err
	}
	// A frame is hundreds of milliseconds old by now, and this answer only tens.
	out, err := d.runf(ctx, "dumpsys window displays")
	if err != nil {
		return v, err
	}
	size := displaySize(out.text(), v.display.logical)
	switch size {
	case v.tapSpace():
		d.toldSize.Store(true)
		return v, nil
	case image.Point{}:
		d.hidSize.Store(true)
		return v, nil
	}
	return v, d.confirmStale(ctx, v, size)
}

func displaySize(dump string, logical int) image.Point {
	for _, section := range strings.Split(dump, "Display: mDisplayId=")[1:] {
		var id int
		if _, err := fmt.Sscan(section, &id); err == nil && id == logical {
			return findSize(currentSize, section)
		}
	}
	return image.Point{}
}

// confirmStale takes a display of another size than the view's for a hint, since dumpsys is no interface, and looks again.
func (d *Device) confirmStale(ctx context.Context, v view, size image.Point) error {
	taken, now, err := d.captureAfresh(ctx, v, shot{})
	switch {
	case err != nil && !v.refused:
		return unavailable(ctx, err)
	case err != nil:
		// With no frame to be had, the display's own size is all that there is to go by.
		now.frame = size
		d.keep(now)
		return executor.ErrStaleFrame
	}
	if now.frame = taken.pixels.Rect.Size(); now.frame != v.frame || now.display != v.display || now.tapSpace() != v.tapSpace() {
		v.outdated = true
		d.keep(v)
		return executor.ErrStaleFrame
	}
	if upright := landscape(v.frame) == landscape(v.physical); upright && landscape(size) != landscape(v.frame) {
		return staleError("the screen has turned and its captures have not, so a touch would land elsewhere\n  Turn the device upright")
	}
	d.hidSize.Store(true)
	return nil
}

// stillLinked fails once the device has been away since the view's frame, as it may show anything by now.
func (d *Device) stillLinked(v view) error {
	if !v.refused && d.link.outageCount() != v.latest.outages {
		return staleError("the device was out of reach after the screen was captured, so the touch was not sent")
	}
	return nil
}

// A staleError is an executor.ErrStaleFrame in other words.
type staleError string

func (e staleError) Error() string { return string(e) }
func (staleError) Unwrap() error   { return executor.ErrStaleFrame }
