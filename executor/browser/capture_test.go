package browser

import (
	"bytes"
	"fmt"
	"image"
	"testing"
	"time"

	"mobagent/screen"
)

// shade names the colour at a point by which of red, green and blue are strong.
func shade(frame *screen.Frame, x, y int) string {
	c := frame.Pixels.RGBAAt(x, y)
	return fmt.Sprint(c.R/128, c.G/128, c.B/128)
}

func capture(t testing.TB, b *Browser) *screen.Frame {
	t.Helper()
	frame, err := b.Capture(t.Context())
	must(t, err)
	return frame
}

func TestFramesHaveTheViewportsPixels(t *testing.T) {
	for _, viewport := range []Viewport{Phone, {800, 360, 1}, {411, 731, 2.625}} {
		b := startOwn(t, Options{Viewport: viewport})
		must(t, b.Open(t.Context(), serve(t, map[string]string{
			"/": `<div style="position:fixed;right:0;bottom:0;width:20px;height:20px;background:blue" onclick="log.push('hit')"></div>`,
		})))
		frame := capture(t, b)
		size, inset := frame.Bounds().Size(), int(10*viewport.Scale)
		if size != viewport.FrameSize() || shade(frame, size.X-inset, size.Y-inset) != "0 0 1" || shade(frame, size.X-3*inset, size.Y-inset) != "1 1 1" {
			t.Errorf("%v: the frame is %v, or its corner is not the page's", viewport, size)
		}
		must(t, b.Tap(t.Context(), size.Sub(image.Pt(inset, inset)), 0))
		wantValue(t, b, "[log, innerWidth, devicePixelRatio]", fmt.Sprintf("hit,%d,%g", viewport.Width, viewport.Scale))
		b.Close()
	}
}

// densePage is as hard to compress as a photograph.
const densePage = `<canvas id=c width=90 height=200 style="display:block;width:100vw;height:100vh"></canvas><script>
const noise = new ImageData(90, 200)
noise.data.forEach((_, i) => noise.data[i] = i % 4 == 3 ? 255 : Math.random() * 256)
c.getContext('2d').putImageData(noise, 0, 0)</script>`

func TestStillPageSharesItsPixels(t *testing.T) {
	for _, c := range []struct{ page, format string }{{densePage, "\xff\xd8"}, {"<h1>Still</h1>", "\x89PNG"}} {
		b := show(t, c.page)
		// A starved browser may not have drawn the page by the first frame.
		eventually(t, func() string {
			first, asked := capture(t, b), time.Now()
			second := capture(t, b)
			if second.Taken.Before(asked) {
				t.Errorf("the frame was taken %v before the call", asked.Sub(second.Taken))
			}
			if first.Pixels != second.Pixels {
				return "two frames in a row never share their pixels"
			}
			return ""
		})
		if tab, _ := b.tabs.newest(); !bytes.HasPrefix(tab.camera.data, []byte(c.format)) {
			t.Errorf("the frame starts with %q, want %q", tab.camera.data[:4], c.format)
		}
	}
}

const movingPage = `<canvas id=c width=720 height=1600 style="display:block;width:100vw;height:100vh"></canvas><script>
let taps = 0
c.onpointerup = () => taps++
const g = c.getContext('2d')
!function draw() {
	g.fillStyle = taps % 2 ? 'red' : 'blue'
	g.fillRect(0, 0, 720, 1600)
	g.clearRect(performance.now() / 4 % 700, 800, 20, 20)
	requestAnimationFrame(draw)
}()</script>`

func TestCaptureShowsTheLastAction(t *testing.T) {
	for name, page := range map[string]string{
		"moving": movingPage,
		"still":  `<body style="height:100vh;background:blue" onclick="this.style.background = log.push(1) % 2 ? 'red' : 'blue'">`,
	} {
		b := show(t, page)
		for tap := 1; tap <= 20; tap++ {
			must(t, b.Tap(t.Context(), image.Pt(300, 300), 0))
			if got, want := shade(capture(t, b), 50, 50), []string{"0 0 1", "1 0 0"}[tap%2]; got != want {
				t.Errorf("%s page, after tap %d: colour %s, want %s", name, tap, got, want)
			}
		}
	}
}

func TestCaptureShowsWhatChangedUnwatched(t *testing.T) {
	b := show(t, `<body style="background:blue">`)
	capture(t, b)
	must(t, b.Evaluate(t.Context(), "void setTimeout(() => document.body.style.background = 'red', 300)", nil))
	eventually(t, func() string {
		if got := shade(capture(t, b), 50, 50); got != "1 0 0" {
			return "the colour is still " + got
		}
		return ""
	})
}

func TestCaptureOutlastsASlowBrowser(t *testing.T) {
	b := show(t, movingPage)
	tab, _ := b.tabs.newest()
	tab.camera.firstWait = time.Millisecond
	defer func() { tab.camera.firstWait = frameRetry }()
	if got := shade(capture(t, b), 50, 50); got != "0 0 1" {
		t.Errorf("the page has colour %s", got)
	}
}

func TestWebGLIsDrawn(t *testing.T) {
	b := show(t, `<canvas id=c></canvas><script>const gl = c.getContext('webgl'); gl.clearColor(0, 1, 0, 1); gl.clear(gl.COLOR_BUFFER_BIT)</script>`)
	wantValue(t, b, "gl.isContextLost()", "false")
	if got := shade(capture(t, b), 50, 50); got != "0 1 0" {
		t.Errorf("the canvas has colour %s", got)
	}
}

func TestNoFramesUnlessAsked(t *testing.T) {
	b := show(t, movingPage)
	capture(t, b)
	tab, _ := b.tabs.newest()
	tab.awaitFrames(t.Context(), 10, time.Minute)
	frames, unsubscribe := tab.session.Subscribe("Page.screencastFrame")
	defer unsubscribe()
	tab.awaitFrames(t.Context(), 10, time.Minute)
	select {
	case <-frames:
		t.Error("the screencast is still running")
	default:
	}
}

func BenchmarkCapture(b *testing.B) {
	for name, page := range map[string]string{"still": "<h1>Still</h1>", "dense": densePage, "moving": movingPage} {
		b.Run(name, func(b *testing.B) {
			browser := show(b, page)
			for b.Loop() {
				capture(b, browser)
			}
		})
	}
}

func BenchmarkTapAndCapture(b *testing.B) {
	browser := show(b, movingPage)
	for b.Loop() {
		must(b, browser.Tap(b.Context(), image.Pt(300, 300), 0))
		capture(b, browser)
	}
}
