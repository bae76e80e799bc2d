package runfolder

import (
	"image"
	"math"
	"strings"
	"testing"
	"time"

	"mobagent/agent"
	"mobagent/executor/browser"
	"mobagent/planner"
	"mobagent/planner/llm"
	"mobagent/screen"
)

func TestTheReportInChromium(t *testing.T) {
	markup := `"'></pre></title><b class=planted>` + strings.Repeat("W", 300)
	frame := noise(720, 1600)
	folder := start(t, Options{Dir: t.TempDir(), Device: markup})
	folder.Observe(agent.Notice(markup))
	folder.Observe(agent.ModelCalled{Call: planner.Call{
		Role: planner.Operating, Model: markup, System: markup, Prompt: "the prompt" + markup, Reply: markup, Reason: "the reason" + markup, Error: markup,
		MS: 900, Usage: llm.Usage{Calls: 1, Input: 1234, Output: 56, Cost: 0.0789},
	}})
	seen := &screen.Map{Elements: []screen.Element{{ID: 1, Kind: screen.Button, Text: "Begin" + markup, Bounds: image.Rect(10, 10, 90, 50)}}}
	folder.Observe(agent.StepEnded{
		StepResult: agent.StepResult{Step: markup, Status: agent.Passed, Verdict: "changed", Detail: markup, MS: 80, Bounds: screen.Box{180, 400, 540, 800}},
		Before:     frame, After: frame, Touches: []image.Point{{360, 600}}, Changed: []image.Rectangle{image.Rect(0, 800, 720, 1600)},
		Map: seen, Stages: agent.Stages{Look: 30 * time.Millisecond, Settle: 50 * time.Millisecond},
	})
	folder.Observe(agent.StepEnded{StepResult: agent.StepResult{Step: markup, Status: agent.Failed, Error: markup}, After: frame, Map: seen, Sought: `"Play"` + markup})
	folder.EndFlow(agent.Result{
		Flow: markup, Status: agent.Failed, Error: markup, Answer: markup, Variables: map[string]string{"v": markup},
		Usage: llm.Usage{Calls: 1, Input: 1234, Output: 56, Cost: 0.0789}, Repairs: []agent.Repair{{File: markup, Was: markup, Now: []string{markup}}},
	})
	finish(t, folder, agent.Failed)

	page, err := browser.Start(t.Context(), browser.Options{Viewport: browser.Phone})
	must(t, err)
	defer page.Close()
	must(t, page.Open(t.Context(), folder.Report()))
	var shown struct {
		Text                                string
		Pictures, Planted, Remote, Overflow int
		BrokenLinks                         int
		Target, Changed                     [2]float64 // centres, as shares of their pictures
	}
	must(t, page.Evaluate(t.Context(), `(async () => {
		const all = selector => [...document.querySelectorAll(selector)]
		all('details').forEach(details => details.open = true)
		await Promise.all(all('img').map(picture => (picture.loading = 'eager', picture.decode())))
		const centre = selector => {
			const mark = all(selector)[0], box = mark.getBoundingClientRect(), on = mark.closest('a').querySelector('img').getBoundingClientRect()
			return [(box.x + box.width / 2 - on.x) / on.width, (box.y + box.height / 2 - on.y) / on.height]
		}
		return {
			Text: document.body.innerText, Pictures: all('img').length, Planted: all('.planted, script').length,
			Remote: all('[src], [href]').filter(e => !(e.src || e.href).startsWith('file:')).length,
			BrokenLinks: all('a[href^="#"]').filter(a => !document.querySelector(a.hash)).length,
			Overflow: document.documentElement.scrollWidth - 360, Target: centre('.target'), Changed: centre('.changed'),
		}
	})()`, &shown))

	for _, words := range []string{markup, "the prompt", "the reason", "1234 tokens in", "cost 0.0789", "look 30 ms", "model 900 ms", "SOUGHT\n\n\"Play\"", `1 "Begin`} {
		if !strings.Contains(shown.Text, words) {
			t.Errorf("the page does not show %.40q", words)
		}
	}
	near := func(got [2]float64, x, y float64) bool { return math.Hypot(got[0]-x, got[1]-y) < 0.01 }
	if shown.Text = ""; shown.Pictures != 6 || shown.Planted+shown.Remote+shown.BrokenLinks > 0 || shown.Overflow > 0 ||
		!near(shown.Target, 0.5, 0.375) || !near(shown.Changed, 0.5, 0.75) {
		t.Errorf("got %+v", shown)
	}
}
