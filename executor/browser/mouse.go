package browser

import (
	"context"
	"image"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
)

// Hover moves the mouse pointer to a point.
func (b *Browser) Hover(ctx context.Context, at image.Point) error {
	return b.gesture(ctx, 0, []image.Point{at}, func(ctx context.Context, t *tab, spots []spot) error {
		return t.mouse(ctx, input.DispatchMouseEventTypeMouseMoved, input.MouseButtonNone, spots[0])
	})
}

// RightClick presses the mouse's right button at a point.
func (b *Browser) RightClick(ctx context.Context, at image.Point) error {
	return b.gesture(ctx, 0, []image.Point{at}, func(ctx context.Context, t *tab, spots []spot) error {
		return t.withButton(ctx, input.MouseButtonRight, spots[0], spots[0], func() error { return nil })
	})
}

// draggable reports whether the page uses HTML drag and drop there, which a desktop browser starts only for a mouse.
func (t *tab) draggable(ctx context.Context, at spot) bool {
	var yes bool
	return t.askAt(ctx, &yes, "isDraggable", at, nil) == nil && yes
}

func (t *tab) dragAndDrop(ctx context.Context, from, to spot, duration time.Duration) error {
	move := func(at spot) error {
		return t.mouse(ctx, input.DispatchMouseEventTypeMouseMoved, input.MouseButtonLeft, at)
	}
	return t.withButton(ctx, input.MouseButtonLeft, from, to, func() error {
		if err := glide(ctx, from, to, duration, move); err != nil {
			return err
		}
		return move(to) // the move that enters a drop zone does not yet ask it to accept the drop
	})
}

// withButton presses a button at from, runs held, and releases the button at to.
func (t *tab) withButton(ctx context.Context, button input.MouseButton, from, to spot, held func() error) error {
	if err := t.mouse(ctx, input.DispatchMouseEventTypeMouseMoved, input.MouseButtonNone, from); err != nil {
		return err
	}
	if err := t.mouse(ctx, input.DispatchMouseEventTypeMousePressed, button, from); err != nil {
		return err
	}
	t.stay(ctx, shortestPress)
	return t.letGo(ctx, held(),
		func(ctx context.Context) error {
			return t.mouse(ctx, input.DispatchMouseEventTypeMouseReleased, button, to)
		},
		func(ctx context.Context) error { return send(ctx, t.session, input.CancelDragging, cdp.Empty{}) })
}

func (t *tab) mouse(ctx context.Context, kind input.DispatchMouseEventType, button input.MouseButton, at spot) error {
	params := input.DispatchMouseEventParams{Type: kind, X: at.x, Y: at.y, Button: button}
	if kind != input.DispatchMouseEventTypeMouseMoved {
		params.ClickCount = 1
	}
	return send(ctx, t.session, input.DispatchMouseEvent, params)
}
