package browser

import (
	"context"
	"sync/atomic"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// A tab is one page of the browser.
type tab struct {
	id      target.ID
	ready   chan struct{} // closed once session can be used
	session cdp.Session

	alive context.Context // its cause says why the tab ended
	end   context.CancelCauseFunc

	documents atomic.Int64 // how many the tab has shown
	// changes counts actions and documents, and drawn is its value when the page last caught up.
	changes, drawn atomic.Int64
	loading        loadState
	camera         camera
}

func newTab(root context.Context, id target.ID) *tab {
	t := &tab{id: id, ready: make(chan struct{}), camera: newCamera()}
	t.alive, t.end = context.WithCancelCause(root)
	t.changes.Add(1)
	return t
}

// mainFrame is the tab's top frame, which shares its id.
func (t *tab) mainFrame() cdp.FrameID { return cdp.FrameID(t.id) }

// send runs a command whose result is of no interest.
func send[P, R any](ctx context.Context, session cdp.Session, command cdp.Command[P, R], params P) error {
	return session.Call(ctx, command.Method, params, nil)
}

// adopt sets a tab up, lets it go on by leaving the session that holds it, and stays until the tab ends.
func (b *Browser) adopt(root context.Context, t *tab, holder target.SessionID) {
	attached, detach := chromedp.NewContext(root, chromedp.WithTargetID(t.id), chromedp.WithRuntimeDisabled(), chromedp.WithDetachOnCancel(),
		chromedp.WithListener(func(event any) { b.hear(t, event) }))
	defer detach()
	err := chromedp.Do(attached, chromedp.Func(func(ctx context.Context, session *chromedp.Target) error {
		t.session = session
		return t.setUp(ctx, b.options.Viewport)
	}))
	_ = send(root, b.session, target.DetachFromTarget, target.DetachFromTargetParams{SessionID: holder}) // fails only if the tab is gone
	if err != nil {
		b.tabs.remove(t.id)
		return
	}
	close(t.ready)
	<-t.alive.Done()
}

func (t *tab) setUp(ctx context.Context, viewport Viewport) error {
	orientation := emulation.ScreenOrientation{Type: emulation.ScreenOrientationTypePortraitPrimary}
	if viewport.Width > viewport.Height {
		orientation = emulation.ScreenOrientation{Type: emulation.ScreenOrientationTypeLandscapePrimary, Angle: 90}
	}
	for _, command := range []struct {
		method string
		params any
	}{
		// chromedp turns these on, and a busy page would flood us with their events.
		{css.CommandDisable, nil}, {dom.CommandDisable, nil}, {log.CommandDisable, nil}, {network.CommandDisable, nil},
		{emulation.CommandSetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{
			Width: int64(viewport.Width), Height: int64(viewport.Height), DeviceScaleFactor: viewport.Scale,
			Mobile: true, ScreenOrientation: &orientation,
		}},
		{emulation.CommandSetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true, MaxTouchPoints: 5}},
		// Games pause when their window loses the focus.
		{emulation.CommandSetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}},
		// The system's file chooser would hold the page, unseen.
		{page.CommandSetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true}},
	} {
		if err := t.session.Call(ctx, command.method, command.params, nil); err != nil {
			return err
		}
	}
	return nil
}

// hear takes the tab's events in order. It must not block.
func (b *Browser) hear(t *tab, event any) {
	switch event := event.(type) {
	case *page.EventScreencastFrame:
		t.camera.receive(event)
	case *page.EventJavascriptDialogOpening:
		b.inBackground(func() { b.answer(t, event) })
	case *page.EventFrameStartedLoading:
		if event.FrameID == t.mainFrame() {
			t.loading.start()
		}
	case *page.EventFrameStoppedLoading:
		if event.FrameID == t.mainFrame() {
			t.loading.stop()
		}
	case *page.EventFrameNavigated:
		if event.Frame.ID == t.mainFrame() {
			t.documents.Add(1)
			t.changes.Add(1)
		}
	case *inspector.EventTargetCrashed:
		t.end(errCrashed)
	}
}
