package browser

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"

	"mobagent/executor"
)

const (
	// shortestPress is seen by a game that polls its input 30 times a second.
	shortestPress = 35 * time.Millisecond
	// longestTap bounds the wait for a slow page to see a press, which its own clock must not take for a long one.
	longestTap = 300 * time.Millisecond
	// doubleTapGap is past Chromium's 40 ms, under which a second touch counts as a bounce.
	doubleTapGap = 50 * time.Millisecond
	// longPress is the half second after which pages and Android take a touch for a long one.
	longPress = 500 * time.Millisecond
)

// A spot is a point in CSS pixels of the visible part of the page, which is how input is addressed.
type spot struct{ x, y float64 }

// locate converts points of the frame. A page that is wider than the screen is zoomed out, as on a phone.
func (b *Browser) locate(ctx context.Context, t *tab, points ...image.Point) ([]spot, error) {
	metrics, err := cdp.Call(ctx, t.session, page.GetLayoutMetrics, cdp.Empty{})
	if err != nil {
		return nil, err
	}
	size, scale := b.options.Viewport.FrameSize(), b.options.Viewport.Scale*metrics.CSSVisualViewport.Scale
	spots := make([]spot, len(points))
	for i, point := range points {
		if point.X < 0 || point.Y < 0 || point.X > size.X || point.Y > size.Y {
			return nil, fmt.Errorf("the point %d,%d is outside the %d×%d screen", point.X, point.Y, size.X, size.Y)
		}
		spots[i] = spot{float64(min(point.X, size.X-1)) / scale, float64(min(point.Y, size.Y-1)) / scale}
	}
	return spots, nil
}

// A newPageError has the caller look and aim again.
type newPageError struct{}

func (newPageError) Error() string {
	return "another page came up just before the touch, so none was sent"
}
func (newPageError) Unwrap() error { return executor.ErrStaleFrame }

// gesture runs perform with the points converted.
func (b *Browser) gesture(ctx context.Context, lasting time.Duration, points []image.Point, perform func(context.Context, *tab, []spot) error) error {
	return b.act(ctx, lasting, func(ctx context.Context, t *tab) error {
		// While a slow link loads, the old page stays on the screen and commands wait for the new one.
		aimedAt := *cmp.Or(b.looked.Load(), new(t.document()))
		spots, err := b.locate(ctx, t, points...)
		if !b.shows(aimedAt) {
			return newPageError{}
		}
		if err != nil {
			return err
		}
		return perform(ctx, t, spots)
	})
}

// Tap touches a point for hold, and at least until the page has drawn a frame with the finger down.
func (b *Browser) Tap(ctx context.Context, at image.Point, hold time.Duration) error {
	return b.gesture(ctx, hold, []image.Point{at}, func(ctx context.Context, t *tab, spots []spot) error {
		if hold >= longPress {
			if err := t.askAt(ctx, nil, "pressLong", spots[0], longPress.Milliseconds()); err != nil {
				return err
			}
		}
		return t.tap(ctx, spots[0], hold)
	})
}

// DoubleTap taps twice, with a frame between in which the finger is up.
func (b *Browser) DoubleTap(ctx context.Context, at image.Point) error {
	return b.gesture(ctx, 0, []image.Point{at}, func(ctx context.Context, t *tab, spots []spot) error {
		if err := t.tap(ctx, spots[0], 0); err != nil {
			return err
		}
		t.stay(ctx, doubleTapGap)
		return t.tap(ctx, spots[0], 0)
	})
}

func (t *tab) tap(ctx context.Context, at spot, hold time.Duration) error {
	pressed := time.Now()
	seen, cancel := context.WithTimeout(ctx, max(hold, longestTap))
	defer cancel()
	err := t.touch(seen, input.DispatchTouchEventTypeTouchStart, at)
	if seen.Err() != nil {
		err = nil // the touch is queued, and the page will get to it
	}
	if err == nil {
		t.stay(seen, max(hold, shortestPress)-time.Since(pressed))
	}
	return t.lift(ctx, err)
}

// stay keeps fingers and keys as they are for the given time, and for a frame of the page.
func (t *tab) stay(ctx context.Context, duration time.Duration) {
	until := time.Now().Add(duration)
	t.awaitFrames(ctx, 1, longestTap)
	holdUntil(ctx, until)
}

// lift ends a touch. After a failure or an interruption it cancels the touch instead, so that the page sees no tap.
func (t *tab) lift(ctx context.Context, err error) error {
	return t.letGo(ctx, err,
		func(ctx context.Context) error { return t.touch(ctx, input.DispatchTouchEventTypeTouchEnd) },
		func(ctx context.Context) error { return t.touch(ctx, input.DispatchTouchEventTypeTouchCancel) })
}

// letGo finishes a press, or abandons it after a failure or an interruption: what stays down would spoil the next step.
func (t *tab) letGo(ctx context.Context, err error, finish, abandon func(context.Context) error) error {
	if err = cmp.Or(err, ctx.Err()); err == nil {
		return finish(ctx)
	}
	abandoning, cancel := context.WithTimeout(t.alive, longestTap)
	defer cancel()
	_ = abandon(abandoning) // the failure to report is the first
	return err
}

func (t *tab) touch(ctx context.Context, kind input.DispatchTouchEventType, fingers ...spot) error {
	params := input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{}}
	for _, finger := range fingers {
		params.TouchPoints = append(params.TouchPoints, &input.TouchPoint{X: finger.x, Y: finger.y})
	}
	return send(ctx, t.session, input.DispatchTouchEvent, params)
}
