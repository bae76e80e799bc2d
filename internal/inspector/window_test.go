package inspector

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"mobagent/executor/browser"
)

// A window is the page in Chromium, worked with a mouse and a keyboard.
type window struct {
	*desk
	ctx context.Context
}

func openWindow(d *desk) *window {
	d.t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(must(browser.Find(""))), chromedp.WindowSize(1280, 900),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.DisableGPU, chromedp.Flag("disable-component-update", true))
	allocator, stop := chromedp.NewExecAllocator(context.WithoutCancel(d.t.Context()), options...)
	d.t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(allocator)
	d.t.Cleanup(closeTab)
	w := &window{d, ctx}
	d.t.Cleanup(func() {
		if d.t.Failed() {
			d.t.Logf("the page shows:\n%s", w.js(`document.body.innerText`))
		}
	})
	w.do(chromedp.Navigate(d.ticket()))
	w.loaded()
	return w
}

// loaded waits for the page, and has it collect its errors and whatever the policy refuses.
func (w *window) loaded() {
	w.t.Helper()
	w.await(`$('device-name').textContent != 'connecting…'`)
	w.js(`window.troubles = [], ['error', 'unhandledrejection', 'securitypolicyviolation'].forEach(name =>
		addEventListener(name, e => troubles.push(name + ' ' + (e.message ?? e.reason ?? e.violatedDirective))))`)
}

func (w *window) untroubled() {
	w.t.Helper()
	if troubles := w.js(`troubles.join()`); troubles != "" {
		w.t.Errorf("the page had troubles: %s", troubles)
	}
}

func (w *window) do(actions ...chromedp.Action[chromedp.Void]) {
	w.t.Helper()
	if err := chromedp.Do(w.ctx, actions...); err != nil {
		w.t.Fatal(err)
	}
}

// js returns an expression's value as text. It can use the page's own $, state, elements and inWindow.
func (w *window) js(expression string) string {
	w.t.Helper()
	value, err := chromedp.Run(w.ctx, chromedp.Evaluate[string](`(async () => {
		const {$} = await import('./page/dom.js'), {state, elements} = await import('./page/state.js'), {inWindow} = await import('./page/screen.js')
		return String((`+expression+`) ?? '')})()`, chromedp.EvalAwaitPromise))
	if err != nil {
		w.t.Fatalf("%s: %v", expression, err)
	}
	return value
}

func (w *window) await(condition string) {
	w.t.Helper()
	eventually(w.t, condition, func() bool { return w.js("Boolean("+condition+")") == "true" })
}

func (w *window) awaitText(id, want string) {
	w.t.Helper()
	w.await(fmt.Sprintf(`($(%q).value ?? $(%[1]q).textContent).includes(%s)`, id, must(json.Marshal(want))))
}

type rectangle struct{ Left, Top, Right, Bottom float64 }

func (r rectangle) centre() (x, y float64) { return (r.Left + r.Right) / 2, (r.Top + r.Bottom) / 2 }

// where waits for an element of the device's screen, and for a person's time to react to it.
func (w *window) where(label string) (box rectangle) {
	w.t.Helper()
	find := fmt.Sprintf(`!state.status.busy && state.view?.tree != 'pending' && elements().find(e => e.label == %s && !e.behind)`, must(json.Marshal(label)))
	eventually(w.t, label+" on the screen", func() bool {
		w.await(find)
		time.Sleep(300 * time.Millisecond)
		found := w.js(`(found => found ? JSON.stringify(inWindow(found.bounds)) : '')(` + find + `)`)
		return json.Unmarshal([]byte(found), &box) == nil
	})
	return box
}

func (w *window) hover(label string) (x, y float64) {
	w.t.Helper()
	x, y = w.where(label).centre()
	w.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
	return x, y
}

func (w *window) click(label string) {
	w.t.Helper()
	w.do(chromedp.MouseClickXY(w.hover(label)))
}

// press clicks a control of the page, once it is there and the device is free.
func (w *window) press(selector string) {
	w.t.Helper()
	control := fmt.Sprintf(`document.querySelector(%q)`, selector)
	w.await(control + `?.checkVisibility() && (!state.status.busy || ` + control + ` == $('stop'))`)
	w.do(chromedp.MouseClickXY(decoded[rectangle]([]byte(w.js(`JSON.stringify(` + control + `.getBoundingClientRect())`))).centre()))
}

func (w *window) keys(keys string, modifiers ...chromedp.Modifier) {
	w.t.Helper()
	w.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

// answer types into the dialog, once that is up.
func (w *window) answer(keys string) {
	w.t.Helper()
	w.await(`$('prompt').open`)
	w.keys(keys)
}

// records does something that must add a step. Like a person, it tries again if the screen had just changed.
func (w *window) records(step string, gesture func()) {
	w.t.Helper()
	eventually(w.t, step, func() bool {
		w.js(`$('outcome').className = ''`)
		gesture()
		w.await(`!state.status.busy && ['passed', 'failed', 'warned'].includes($('outcome').className) && !$('outcome').textContent.startsWith('Cut')`)
		said := w.js(`$('outcome').textContent`)
		if w.js(`$('outcome').textContent.includes('nothing was touched')`) == "true" {
			w.t.Log(said)
			return false
		}
		if w.js(`$('outcome').className`) != "passed" || !strings.HasSuffix(w.text(), step+"\n") {
			w.t.Fatalf("wanted %s; the page says %q, and the flow is:\n%s", step, said, w.text())
		}
		return true
	})
	w.awaitText("text", w.text())
}
