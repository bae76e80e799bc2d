package demo

import (
	"image"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"mobagent/agent"
	"mobagent/executor/browser"
	"mobagent/flow"
	"mobagent/perception"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func serve(t testing.TB) *Server {
	server, err := Serve(t.Context(), 0)
	must(t, err)
	t.Cleanup(func() { server.Close() })
	return server
}

func open(t testing.TB, viewport browser.Viewport, address string) *browser.Browser {
	page, err := browser.Start(t.Context(), browser.Options{Viewport: viewport})
	must(t, err)
	t.Cleanup(func() { page.Close() })
	must(t, page.Open(t.Context(), address))
	return page
}

// play runs the flow from pixels alone, and has the game judge it.
func play(t testing.TB, page *browser.Browser, engine string) *agent.Result {
	models := os.Getenv("MOBAGENT_MODELS")
	if models == "" {
		t.Fatal("MOBAGENT_MODELS is not set; run `make test`")
	}
	steps, err := flow.Parse(FlowName, Flow)
	must(t, err)
	bot, err := agent.New(t.Context(), page, agent.Options{
		VisionOnly: true, Timeout: 30 * time.Second, Perception: perception.Options{OCR: engine, ModelDir: models},
	})
	must(t, err)
	defer bot.Close()
	result, err := bot.Run(t.Context(), steps)
	must(t, err)
	state, err := ReadState(t.Context(), page)
	must(t, err)
	must(t, state.Judge(result.Variables))
	return result
}

func TestOneFlowPlaysBothGames(t *testing.T) {
	server := serve(t)
	for _, engine := range engines {
		for _, game := range []struct {
			name, address string
			viewport      browser.Viewport
		}{
			{"harbor", server.URL(1), browser.Phone},
			{"harbor-wide", server.URL(2), browser.Viewport{Width: 640, Height: 360, Scale: 2}},
			{"ledger", "testdata/ledger.html?seed=3", browser.Phone},
		} {
			t.Run(game.name+"/"+engine, func(t *testing.T) {
				result := play(t, open(t, game.viewport, game.address), engine)
				if result.OCR != engine {
					t.Errorf("%s read the text", result.OCR)
				}
				for _, step := range result.Steps {
					if step.Verdict == "unchanged" {
						t.Errorf("%s changed the screen, but its verdict is unchanged", step.Step)
					}
				}
			})
		}
	}
}

func TestGameHasNoTreeAndCountsStrayTaps(t *testing.T) {
	page := open(t, browser.Phone, serve(t).URL(5))
	tree, err := page.Tree(t.Context())
	must(t, err)
	if nodes := tree.Roots[0].Children; len(nodes) != 1 || nodes[0].Class != "canvas" || nodes[0].Kind != "" || nodes[0].Children != nil {
		t.Errorf("the tree has more than a bare canvas: %+v", nodes)
	}
	must(t, page.Evaluate(t.Context(), "import('./main.js').then(() => 0)", nil)) // it listens once its font has loaded
	must(t, page.Tap(t.Context(), image.Pt(10, 1590), 0))
	state, err := ReadState(t.Context(), page)
	must(t, err)
	if state.Seed != 5 || !slices.Equal(state.Taps, []string{"stray"}) || state.Judge(nil) == nil {
		t.Errorf("after a tap on nothing, the state is %+v", state)
	}
}

// BenchmarkVerifiedTap reports the median of the flow's tap steps: finding the target, tapping, settling and the verdict.
func BenchmarkVerifiedTap(b *testing.B) {
	server := serve(b)
	for _, engine := range engines {
		b.Run(engine, func(b *testing.B) {
			page := open(b, browser.Phone, "about:blank")
			var times []int64
			for seed := 1; b.Loop(); seed++ {
				must(b, page.Open(b.Context(), server.URL(seed)))
				for _, step := range play(b, page, engine).Steps {
					if strings.HasPrefix(step.Step, "tap ") {
						times = append(times, step.MS)
					}
				}
			}
			slices.Sort(times)
			b.ReportMetric(float64(times[len(times)/2]), "p50-ms/tap")
			b.ReportMetric(float64(times[len(times)*95/100]), "p95-ms/tap")
		})
	}
}
