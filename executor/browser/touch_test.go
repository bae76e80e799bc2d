package browser

import (
	"context"
	"image"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"

	"mobagent/executor"
	"mobagent/screen"
)

// logging is a page that fills the screen and logs the events named.
func logging(events, entry string) string {
	return `<div style="height:100vh;touch-action:manipulation"></div><script>
for (const name of '` + events + `'.split(' ')) addEventListener(name, e => log.push(` + entry + `))</script>`
}

func TestTapIsATouch(t *testing.T) {
	b := show(t, logging("pointerdown touchstart touchend click", "e.type + (e.isTrusted ? '' : '?')")+
		`<script>onpointerdown = e => window.first = [e.pointerType, e.clientX, e.clientY, 'ontouchstart' in window]</script>`)
	must(t, b.Tap(t.Context(), image.Pt(200, 600), 0))
	wantValue(t, b, "log", "pointerdown,touchstart,touchend,click")
	wantValue(t, b, "first", "touch,100,300,true")
	wantError(t, b.Tap(t.Context(), image.Pt(900, 600), 0), "outside the 720×1600 screen")
}

func TestGameThatPollsSeesEveryPress(t *testing.T) {
	b := show(t, `<div style="height:100vh;touch-action:none"></div><script>
let down = false, was = false, presses = 0
addEventListener('touchstart', () => down = true)
addEventListener('touchend', () => down = false)
!function poll() { presses += down && !was; was = down; requestAnimationFrame(poll) }()</script>`)
	for range 5 {
		must(t, b.Tap(t.Context(), image.Pt(200, 600), 0))
	}
	must(t, b.DoubleTap(t.Context(), image.Pt(200, 600)))
	wantValue(t, b, "presses", "7")
}

func TestTapOnASlowHandlerStaysATap(t *testing.T) {
	b := show(t, logging("click contextmenu", "e.type")+`<script>
addEventListener('touchstart', () => { for (const end = Date.now() + 1500; Date.now() < end;); }, {passive: false})</script>`)
	must(t, b.Tap(t.Context(), image.Pt(200, 600), 0))
	wantValue(t, b, "log", "click")
}

func TestDoubleTap(t *testing.T) {
	b := show(t, logging("dblclick", "e.type"))
	must(t, b.DoubleTap(t.Context(), image.Pt(200, 600)))
	wantValue(t, b, "log", "dblclick")
}

func TestLongPressIsNoClick(t *testing.T) {
	b := show(t, `<a href=/other style="display:block;height:300px">Link</a><button onclick="log.push('click')">Next</button><script>
oncontextmenu = () => log.push('menu')
let start; ontouchstart = e => start = e.timeStamp; ontouchend = ontouchcancel = e => window.held ??= e.timeStamp - start</script>`)
	must(t, b.Tap(t.Context(), middle(t, b, "a"), 1500*time.Millisecond))
	tapOn(t, b, "button")
	wantValue(t, b, "[held > 1200, log]", "true,menu,click")
}

func TestInterruptedPressIsNoTap(t *testing.T) {
	b := show(t, logging("touchend touchcancel click", "e.type"))
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	wantError(t, b.Tap(ctx, image.Pt(200, 600), time.Minute), "deadline")
	wantValue(t, b, "log", "touchcancel")
}

func TestTapOnAZoomedOutAndScrolledPage(t *testing.T) {
	b := show(t, `<!doctype html><body style="height:9000px"><script>var log = []</script>
<button style="position:absolute;left:800px;top:4000px;width:100px;height:60px;background:blue" onclick="log.push('hit')"></button>`)
	must(t, b.Evaluate(t.Context(), "scrollTo(0, 3000)", nil))
	at := middle(t, b, "button")
	if got := shade(capture(t, b), at.X, at.Y); got != "0 0 1" {
		t.Errorf("the frame has %s at the button's %v", got, at)
	}
	must(t, b.Tap(t.Context(), at, 0))
	wantValue(t, b, "log", "hit")
}

func TestLongPressInAFrameSpoilsNoLaterTap(t *testing.T) {
	b := show(t, `<iframe id=own srcdoc="<body style='height:100vh' onclick='parent.log.push(1)' oncontextmenu='parent.log.push(2)'>"></iframe>
<iframe id=foreign sandbox srcdoc=Foreign></iframe><button onclick="log.push(3)">Next</button>`)
	for _, frame := range []string{"#own", "#foreign"} {
		must(t, b.Tap(t.Context(), middle(t, b, frame), 1500*time.Millisecond))
		tapOn(t, b, "button")
	}
	wantValue(t, b, "log", "2,3,3")
}

func TestTapOnAPageThatIsZoomedInOrTooWide(t *testing.T) {
	b := show(t, `<div style="width:1000px;height:5000px"></div>
<button style="position:absolute;left:800px;top:3000px;width:60px;height:40px;background:blue" onclick="log.push('hit')"></button>`)
	tab, _ := b.tabs.newest()
	for _, zoom := range []float64{1, 3} {
		must(t, send(t.Context(), tab.session, emulation.SetPageScaleFactor, emulation.SetPageScaleFactorParams{PageScaleFactor: zoom}))
		must(t, b.Operate(t.Context(), executor.Query{By: screen.ByCSS, Value: "button"}, "scroll-to", ""))
		at := middle(t, b, "button")
		if got := shade(capture(t, b), at.X, at.Y); got != "0 0 1" {
			t.Errorf("at zoom %v, the frame has %s at the button's %v", zoom, got, at)
		}
		must(t, b.Tap(t.Context(), at, 0))
	}
	wantValue(t, b, "[log, visualViewport.scale]", "hit,hit,3")
	must(t, send(t.Context(), tab.session, emulation.ResetPageScaleFactor, cdp.Empty{}))
}
