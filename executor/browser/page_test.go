package browser

import (
	"image"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
)

func TestStuckPageIsAnErrorButStillShows(t *testing.T) {
	b := startOwn(t, Options{})
	must(t, b.Open(t.Context(), serve(t, map[string]string{"/": `<body style="background:blue;height:100vh" onclick="requestAnimationFrame(() => { for (;;); })">`})))
	must(t, b.Tap(t.Context(), image.Pt(100, 100), 0))
	if got := shade(capture(t, b), 300, 300); got != "0 0 1" {
		t.Errorf("the stuck page has colour %s", got)
	}
	b.patience = time.Second
	_, err := b.Tree(t.Context())
	wantUnavailable(t, err, "has not answered")
}

func TestCrashedPageIsAnError(t *testing.T) {
	b := startOwn(t, Options{})
	tab, _ := b.tabs.newest()
	_ = send(tab.alive, tab.session, page.Crash, cdp.Empty{})
	_, err := b.Capture(t.Context())
	wantUnavailable(t, err, "crashed")
}

func TestLookingThroughRedirects(t *testing.T) {
	b := show(t, `<script>
const hop = +location.search.slice(1)
if (hop < 5) onload = () => setTimeout(() => location.search = hop + 1, 10 * hop); else document.write('<p>Arrived')</script>`)
	eventually(t, func() string {
		capture(t, b)
		matches, err := b.SelectCSS(t.Context(), "p")
		must(t, err)
		if len(matches) == 0 {
			return "the last page never showed"
		}
		return ""
	})
}
