package browser

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/storage"

	"mobagent/screen"
)

// maxPagePixels is the side of the largest picture that Chromium draws in one piece.
const maxPagePixels = 16384

// maxPageArea, in pixels, keeps the picture of a page that is wide as well to 160 MB, which screen.Decode accepts.
const maxPageArea = 40e6

// Address returns the front page's URL and title.
func (b *Browser) Address(ctx context.Context) (url, title string, err error) {
	var both [2]string
	err = b.observe(ctx, func(ctx context.Context, t *tab) error {
		return t.call(ctx, &both, `() => [location.href, document.title.toWellFormed()]`)
	})
	return both[0], both[1], err
}

// Reload loads the front page again.
func (b *Browser) Reload(ctx context.Context) error {
	return b.act(ctx, 0, func(ctx context.Context, t *tab) error {
		t.loading.start() // its event may come after the reply, when the old page would pass for the new
		return send(ctx, t.session, page.Reload, page.ReloadParams{})
	})
}

// Forward undoes a step back.
func (b *Browser) Forward(ctx context.Context) error {
	return b.act(ctx, 0, func(ctx context.Context, t *tab) error {
		history, err := cdp.Call(ctx, t.session, page.GetNavigationHistory, cdp.Empty{})
		if err != nil {
			return err
		}
		next := int(history.CurrentIndex) + 1
		if next == len(history.Entries) {
			return errors.New("there is no later page in this tab's history")
		}
		return send(ctx, t.session, page.NavigateToHistoryEntry, page.NavigateToHistoryEntryParams{EntryID: history.Entries[next].ID})
	})
}

const forgetScript = `async () => {
	if (origin == 'null' && location.protocol != 'file:') return ''
	localStorage.clear()
	sessionStorage.clear()
	return location.origin
}`

// Forget clears "cookies" or the "cache" of every site, or the "storage" of the page's own.
func (b *Browser) Forget(ctx context.Context, what string) error {
	return b.observe(ctx, func(ctx context.Context, t *tab) error {
		switch what {
		case "cookies":
			return send(ctx, b.session, storage.ClearCookies, storage.ClearCookiesParams{})
		case "cache":
			return send(ctx, t.session, network.ClearBrowserCache, cdp.Empty{})
		}
		var origin string
		if err := t.call(ctx, &origin, forgetScript); err != nil || origin == "" {
			return err
		}
		const kinds = "indexeddb,cache_storage,service_workers,file_systems"
		return send(ctx, t.session, storage.ClearDataForOrigin, storage.ClearDataForOriginParams{Origin: origin, StorageTypes: kinds})
	})
}

// CapturePage returns the whole page, beyond the screen too.
func (b *Browser) CapturePage(ctx context.Context) (frame *screen.Frame, err error) {
	err = b.observe(ctx, func(ctx context.Context, t *tab) error {
		defer t.changes.Add(1) // the page is laid out anew for the picture
		metrics, err := cdp.Call(ctx, t.session, page.GetLayoutMetrics, cdp.Empty{})
		if err != nil {
			return err
		}
		size, scale := metrics.CSSContentSize, b.options.Viewport.Scale
		// A page too long for one picture is drawn smaller, while its text stays legible.
		zoom := min(metrics.CSSVisualViewport.Scale, maxPagePixels/(scale*max(size.Width, size.Height)), math.Sqrt(maxPageArea/(size.Width*size.Height))/scale)
		if zoom < metrics.CSSVisualViewport.Scale/4 {
			return fmt.Errorf("the page is %.0f×%.0f CSS pixels, too large for one picture; scroll, and take several", size.Width, size.Height)
		}
		shot, err := cdp.Call(ctx, t.session, page.CaptureScreenshot, page.CaptureScreenshotParams{
			Clip: &page.Viewport{Width: size.Width, Height: size.Height, Scale: zoom}, CaptureBeyondViewport: new(true), OptimizeForSpeed: new(true),
		})
		if err == nil {
			frame, err = screen.Decode(bytes.NewReader(shot.Data))
		}
		return err
	})
	return frame, err
}
