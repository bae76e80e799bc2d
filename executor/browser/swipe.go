package browser

import (
	"context"
	"image"
	"time"

	"github.com/chromedp/cdproto/input"

	"mobagent/executor"
)

const (
	// pickUpHold is safely past longPress.
	pickUpHold = 700 * time.Millisecond
	// dropRest lets a finger come to a stop, so that what it drags is not flung.
	dropRest = 100 * time.Millisecond
	// moveInterval is a touch screen's 60 reports a second.
	moveInterval = time.Second / 60
	// fewestMoves makes even the quickest stroke a movement rather than a jump.
	fewestMoves = 4
)

// Swipe moves a finger at an even speed. One that holds first also rests before it lets go; any other may fling.
func (b *Browser) Swipe(ctx context.Context, stroke executor.Stroke) error {
	return b.gesture(ctx, stroke.Duration, []image.Point{stroke.From, stroke.To}, func(ctx context.Context, t *tab, spots []spot) error {
		from, to := spots[0], spots[1]
		if stroke.Hold && t.draggable(ctx, from) {
			return t.dragAndDrop(ctx, from, to, stroke.Duration)
		}
		if err := t.touch(ctx, input.DispatchTouchEventTypeTouchStart, from); err != nil {
			return t.lift(ctx, err)
		}
		var first, last time.Duration
		if stroke.Hold {
			first, last = pickUpHold, dropRest
		}
		t.stay(ctx, first)
		err := glide(ctx, from, to, stroke.Duration, func(at spot) error {
			return t.touch(ctx, input.DispatchTouchEventTypeTouchMove, at)
		})
		if err == nil {
			t.stay(ctx, last)
		}
		return t.lift(ctx, err)
	})
}

// glide reports the places along a line at the times that an even speed reaches them. A slow page gets fewer.
func glide(ctx context.Context, from, to spot, duration time.Duration, move func(spot) error) error {
	start := time.Now()
	for share := 0.0; share < 1; {
		holdUntil(ctx, start.Add(time.Duration(share*float64(duration))+moveInterval))
		share = min(float64(time.Since(start))/float64(max(duration, 1)), share+1.0/fewestMoves, 1)
		if err := move(spot{from.x + (to.x-from.x)*share, from.y + (to.y-from.y)*share}); err != nil {
			return err
		}
	}
	return nil
}
