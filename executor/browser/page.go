package browser

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/chromedp/chromedp"

	"mobagent/executor"
)

// onPage runs act on the front tab, within the browser's patience, and explains a failure.
func (b *Browser) onPage(ctx context.Context, extra time.Duration, act func(context.Context, *tab) error) error {
	bounded, cancel := context.WithTimeout(ctx, b.patience+extra)
	defer cancel()
	t, err := b.tabs.front(bounded)
	if err == nil {
		defer context.AfterFunc(t.alive, cancel)()
		if err = act(bounded, t); err == nil {
			return nil
		}
	}
	select {
	case <-b.gone:
		return fmt.Errorf("%w: the browser has exited", executor.ErrUnavailable)
	default:
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case t != nil && t.alive.Err() != nil:
		return context.Cause(t.alive)
	case errors.Is(err, chromedp.ErrTargetDetached):
		return errTabClosed
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("%w: the page has not answered for %v; a script of its own may be stuck", executor.ErrUnavailable, b.patience)
	}
	return err
}

// act runs a gesture that is meant to last for the given time. It is no fault if the gesture closes its own tab.
func (b *Browser) act(ctx context.Context, lasting time.Duration, gesture func(context.Context, *tab) error) error {
	began := false
	err := b.onPage(ctx, lasting, func(ctx context.Context, t *tab) error {
		began = true
		defer t.changes.Add(1)
		defer b.looked.Store(nil)
		if t.changes.Load() != t.drawn.Load() {
			t.stay(ctx, 0) // a game that polls must see the last gesture end
		}
		return gesture(ctx, t)
	})
	if began && errors.Is(err, errTabClosed) {
		return nil
	}
	return err
}

// observe runs read on a page that has drawn what the last action did, and again if another page takes its place meanwhile.
func (b *Browser) observe(ctx context.Context, read func(context.Context, *tab) error) error {
	// attempts outlasts a chain of redirects, but not a page that reloads for ever.
	const attempts = 10
	var err error
	for range attempts {
		replaced := false
		err = b.onPage(ctx, 0, func(ctx context.Context, t *tab) error {
			t.catchUp(ctx)
			began := t.document()
			err := read(ctx, t)
			replaced = !b.shows(began) || lostDocument(err)
			return err
		})
		if errors.Is(err, executor.ErrUnavailable) || ctx.Err() != nil || !replaced && !errors.Is(err, errTabClosed) {
			break
		}
	}
	return err
}

// look is observe for a frame or a tree, by which the next touch is aimed.
func (b *Browser) look(ctx context.Context, read func(context.Context, *tab) error) error {
	return b.observe(ctx, func(ctx context.Context, t *tab) error {
		b.looked.Store(new(t.document()))
		return read(ctx, t)
	})
}

func (b *Browser) shows(d document) bool { return b.tabs.inFront(d.tab) && d.tab.document() == d }
