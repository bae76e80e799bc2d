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
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// A tab is one page of the browser.
type tab struct {
	id      target.ID
	number  int           // in the order of opening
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

// A document is one page that a tab has loaded.
type document struct {
	tab    *tab
	number int64
}

func (t *tab) document() document { return document{t, t.documents.Load()} }

// mainFrame is the tab's top frame, which shares its id.
func (t *tab) mainFrame() cdp.FrameID { return cdp.FrameID(t.id) }

// A caller takes protocol commands.
type caller interface {
	Call(ctx context.Context, method string, params, result any) error
}

// send runs a command whose result is of no interest.
func send[P, R any](ctx context.Context, session caller, command cdp.Command[P, R], params P) error {
	return session.Call(ctx, command.Method, params, nil)
}

// adopt prepares a tab, lets it go on, and stays until the tab ends.
func (b *Browser) adopt(root context.Context, t *tab) {
	settings := tabSettings(b.options.Viewport)
	primed := b.prime(t, settings) == nil
	// Only the session that holds a tab could release it alone, and chromedp cannot address that one.
	// These fail only if the browser is gone.
	_ = b.holdNewTabs(root, false)
	_ = b.holdNewTabs(root, true)

	attached, detach := chromedp.NewContext(root, chromedp.WithTargetID(t.id), chromedp.WithRuntimeDisabled(), chromedp.WithDetachOnCancel(),
		chromedp.WithListener(t.hear))
	defer detach()
	err := chromedp.Do(attached, chromedp.Func(func(ctx context.Context, session *chromedp.Target) error {
		t.session = session
		// chromedp turns these on, and a busy page would flood us with their events.
		commands := []command{{Method: css.CommandDisable}, {Method: dom.CommandDisable}, {Method: log.CommandDisable}, {Method: network.CommandDisable}}
		if !primed {
			commands = append(commands, settings...)
			if err := chromedp.Listen(attached, b.dialogListener(t, session)); err != nil {
				return err
			}
		}
		for _, c := range commands {
			if err := session.Call(ctx, c.Method, c.Params, nil); err != nil {
				return err
			}
		}
		return nil
	}))
	if err != nil {
		b.tabs.remove(t.id)
		return
	}
	close(t.ready)
	<-t.alive.Done()
}

// tabSettings make a tab a touch screen whose page nothing can hold up.
func tabSettings(viewport Viewport) []command {
	orientation := emulation.ScreenOrientation{Type: emulation.ScreenOrientationTypePortraitPrimary}
	if viewport.Width > viewport.Height {
		orientation = emulation.ScreenOrientation{Type: emulation.ScreenOrientationTypeLandscapePrimary, Angle: 90}
	}
	return []command{
		{Method: page.CommandEnable},
		{Method: emulation.CommandSetDeviceMetricsOverride, Params: emulation.SetDeviceMetricsOverrideParams{
			Width: int64(viewport.Width), Height: int64(viewport.Height), DeviceScaleFactor: viewport.Scale,
			Mobile: true, ScreenOrientation: &orientation,
		}},
		{Method: emulation.CommandSetTouchEmulationEnabled, Params: emulation.SetTouchEmulationEnabledParams{Enabled: true, MaxTouchPoints: 5}},
		// Games pause when their window loses the focus.
		{Method: emulation.CommandSetFocusEmulationEnabled, Params: emulation.SetFocusEmulationEnabledParams{Enabled: true}},
		// The system's file chooser would hold the page, unseen.
		{Method: page.CommandSetInterceptFileChooserDialog, Params: page.SetInterceptFileChooserDialogParams{Enabled: true}},
		{Method: page.CommandAddScriptToEvaluateOnNewDocument, Params: page.AddScriptToEvaluateOnNewDocumentParams{Source: confineScript, WorldName: worldName}},
		// A tab that a script opened is held by its opener's process too.
		{Method: runtime.CommandRunIfWaitingForDebugger},
	}
}

// hear takes the tab's events in order. It must not block.
func (t *tab) hear(event any) {
	switch event := event.(type) {
	case *page.EventScreencastFrame:
		t.camera.receive(event)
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
