package android

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"time"

	"mobagent/executor/android/adb"
	"mobagent/screen"
)

const (
	// captureTimeout is five times the slowest reported capture, a PNG.
	captureTimeout = 10 * time.Second
	// captureStall is the silence after which a transfer has died: by then the picture is made and only has to be sent.
	captureStall = 4 * time.Second
)

// Capture returns the lit display. A capture that fails is tried once more; no frame is ever made up.
func (d *Device) Capture(ctx context.Context) (*screen.Frame, error) {
	d.mu.Lock()
	v := d.view
	d.mu.Unlock()

	frame, err := d.screencap(ctx, v)
	if err != nil || v.outdatedBy(frame) {
		frame, v, err = d.captureAfresh(ctx, v, frame)
	}
	if err != nil {
		return nil, unavailable(ctx, fmt.Errorf("cannot capture the screen: %w", err))
	}
	v.frame = frame.Bounds().Size()
	d.mu.Lock()
	d.view = v
	d.mu.Unlock()
	return frame, nil
}

// captureAfresh surveys the displays again. It keeps frame, if there is one, when that shows the right display.
func (d *Device) captureAfresh(ctx context.Context, old view, frame *screen.Frame) (*screen.Frame, view, error) {
	v, err := d.survey(ctx)
	if err != nil {
		return nil, v, err
	}
	if frame == nil || v.display != old.display {
		if frame, err = d.screencap(ctx, v); err != nil {
			return nil, v, err
		}
	}
	if !Black(frame) {
		return frame, v, nil
	}
	// Where the device does not say which panel is lit, it is the one that shows something.
	for _, other := range v.candidates {
		trial := v
		trial.display = other
		if lit, err := d.screencap(ctx, trial); err == nil && !Black(lit) {
			return lit, trial, nil
		}
	}
	return frame, v, nil
}

func (d *Device) screencap(ctx context.Context, v view) (*screen.Frame, error) {
	usePNG := d.usePNG.Load()
	command := adb.Command{Line: "screencap", Binary: true, Timeout: captureTimeout, Stall: captureStall}
	if v.display.panel != "" {
		command.Line += " -d " + v.display.panel
	}
	if usePNG {
		command.Line += " -p"
	} else {
		command.Size = longHeader + 4*screen.Area(image.Rectangle{Max: v.expectedFrame()})
	}
	began := time.Now()
	out, err := d.run(ctx, command)
	if err != nil {
		return nil, err
	}

	frame := &screen.Frame{}
	if usePNG {
		frame, err = screen.Decode(bytes.NewReader(out.Stdout))
	} else {
		frame.Pixels, err = decodeRaw(out.Stdout)
	}
	switch {
	case errors.Is(err, errPixelFormat):
		// Wide-gamut and HDR panels have formats of their own, which the device can convert.
		d.usePNG.Store(true)
		frame, pngErr := d.screencap(ctx, v)
		if pngErr != nil {
			return nil, fmt.Errorf("%w, and as PNG: %w", err, pngErr)
		}
		return frame, nil
	case err != nil && len(out.Stderr) > 0:
		return nil, fmt.Errorf("%w: %.200s", err, bytes.TrimSpace(out.Stderr))
	case err != nil:
		return nil, err
	}
	frame.Taken = began
	return frame, nil
}
