package android

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"regexp"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"
)

// A geometry is what the device says of its displays.
type geometry struct {
	displays
	// physical and override are what `wm size` gives, in the natural orientation; zero when it gives none.
	physical, override image.Point
	outdated           bool // it is known to have changed
}

// A view relates frames to the display that they show.
type view struct {
	geometry
	// frame is the size of the latest frame; zero before the first.
	frame   image.Point
	latest  shot
	changed time.Time // when the latest frame's pixels were first seen
	dark    bool      // they are all black
	// refused says that the device has given no frame since. If it never gave one, frame is the display's size.
	refused bool
}

// survey asks which display is lit and how large it is.
func (d *Device) survey(ctx context.Context) (geometry, error) {
	var v geometry
	var sizes output
	var group errgroup.Group
	group.Go(func() (err error) {
		v.displays, err = d.findDisplays(ctx)
		return err
	})
	group.Go(func() (err error) {
		sizes, err = d.runf(ctx, "wm size")
		return err
	})
	err := group.Wait()
	// `wm size` speaks of the default display alone.
	if v.display.logical == 0 {
		v.physical, v.override = findSize(physicalSize, sizes.text()), findSize(overrideSize, sizes.text())
	}
	return v, err
}

var (
	physicalSize = regexp.MustCompile(`Physical size: *(\d{1,5})x(\d{1,5})`)
	overrideSize = regexp.MustCompile(`Override size: *(\d{1,5})x(\d{1,5})`)
)

func findSize(pattern *regexp.Regexp, text string) (size image.Point) {
	if match := pattern.FindStringSubmatch(text); match != nil {
		size.X, _ = strconv.Atoi(match[1])
		size.Y, _ = strconv.Atoi(match[2])
	}
	return size
}

func (v view) expectedFrame() image.Point { return cmp.Or(v.frame, v.physical) }

// outdatedBy reports whether a frame suggests that the device was folded or resized since the survey.
func (v view) outdatedBy(frame *image.RGBA) bool {
	size := frame.Rect.Size()
	known := sameSides(size, v.frame)
	if v.frame == (image.Point{}) {
		known = v.physical == image.Point{} || sameSides(size, v.physical) || sameSides(size, v.override)
	}
	return v.outdated || !known || v.display.panel != "" && dark(frame)
}

// tapSpace is the size in which `input` and the tree count: the override if there is one, turned as the frame is.
func (v view) tapSpace() image.Point {
	logical := cmp.Or(v.override, v.physical, v.frame)
	switch {
	case sameSides(v.frame, logical):
		return v.frame
	case landscape(v.frame) != landscape(cmp.Or(v.physical, logical)):
		return turned(logical)
	}
	return logical
}

// toDevice converts a pixel of the frame. Android takes a point off the screen without complaint, so this does not.
func (v view) toDevice(p image.Point) (image.Point, error) {
	if !p.In(image.Rectangle{Max: v.frame}) {
		return p, fmt.Errorf("the point %d,%d is outside the %dx%d screen", p.X, p.Y, v.frame.X, v.frame.Y)
	}
	space := v.tapSpace()
	// The pixel's centre is scaled, so that the result is neither biased nor past the edge.
	return image.Pt((2*p.X+1)*space.X/(2*v.frame.X), (2*p.Y+1)*space.Y/(2*v.frame.Y)), nil
}

func (d *Device) latestView() view {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.view
}

// keep stores a view, unless a capture that began later has overtaken it.
func (d *Device) keep(v view) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !v.latest.taken.Before(d.view.latest.taken) {
		d.view = v
	}
}

// currentView returns the view of the latest frame, capturing one if none has been asked for.
func (d *Device) currentView(ctx context.Context) (view, error) {
	if v := d.latestView(); v.latest.pixels != nil || v.refused {
		return v, nil
	}
	_, err := d.Capture(ctx)
	if v := d.latestView(); err == nil || v.refused {
		return v, nil
	}
	return view{}, err
}

func turned(size image.Point) image.Point { return image.Pt(size.Y, size.X) }
func landscape(size image.Point) bool     { return size.X > size.Y }
func sameSides(a, b image.Point) bool     { return a == b || a == turned(b) }
