package demo

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"mobagent/agent"
	"mobagent/agent/recording"
	"mobagent/executor/browser"
	"mobagent/flow"
	"mobagent/internal/scriptedmodel"
	"mobagent/perception"
	"mobagent/planner"
	"mobagent/planner/llm/provider"
)

var replays = flag.Int("replays", 0, "replay the recorded flow this many times, in random layouts; 0 for once on each screen, in fixed ones")

const goal = "Name the captain Ada, buy a lantern and a compass, turn the music off and set sail"

// playthrough is what the model does at each call. It strays into a note on the way, and knows elements only by their ids.
var playthrough = []string{
	"tap How to play", "tap close", "tap Play", "type Your name=Ada", "tap Start", "tap menu", "tap Shop", "tap Buy@Lantern", "tap Confirm",
	"tap search", "type =comp", "tap Buy", "tap Confirm", "read Coins", "tap back",
	"tap settings", "tap Turn off@Music", "tap close", "tap more", "tap Set sail!Safe travels, Ada",
}

var listed = regexp.MustCompile(`(?m)^\[(\d+)\] (.*) @(\d+),(\d+)$`)

// idOf finds an element in a prompt by its text or icon, on the row of another if one is named after an @.
func idOf(prompt, name string) (id, y int) {
	name, row, onRow := strings.Cut(name, "@")
	rowY := 0
	if onRow {
		_, rowY = idOf(prompt, row)
	}
	names := regexp.MustCompile(`"` + name + `"|^[^"]*\b` + name + `\b`)
	for _, line := range listed.FindAllStringSubmatch(prompt, -1) {
		if y, _ = strconv.Atoi(line[4]); names.MatchString(line[2]) && (!onRow || max(y-rowY, rowY-y) <= 2) {
			id, _ = strconv.Atoi(line[1])
			return id, y
		}
	}
	return 0, 0
}

// modelThatPlays answers each call with the next of some moves. A move that ends in !TEXT meets the goal.
func modelThatPlays(t *testing.T, moves ...string) (*planner.Options, *scriptedmodel.Server) {
	server := scriptedmodel.Serve(t, func(r scriptedmodel.Request) scriptedmodel.Answer {
		if r.Number >= len(moves) || r.Reflecting() {
			t.Errorf("call %d is not in the script:\n%s", r.Number+1, r.Prompt)
			return scriptedmodel.Answer{Text: `{"status":"give_up"}`}
		}
		move, proof, done := strings.Cut(moves[r.Number], "!")
		verb, name, _ := strings.Cut(move, " ")
		name, text, _ := strings.Cut(name, "=")
		id := 0
		if name != "" {
			id, _ = idOf(r.Prompt, name)
		}
		step := fmt.Sprintf(`{"action":%q,"id":%d,"text":%q}`, verb, id, text)
		if verb == "read" {
			step = fmt.Sprintf(`{"action":"read","id":%d,"name":"coins"}`, id+1)
		}
		status := map[bool]string{false: "continue", true: "done"}[done]
		return scriptedmodel.Answer{Text: fmt.Sprintf(`{"reason":%q,"steps":[%s],"status":%q,"expect":%q}`, move, step, status, proof)}
	})
	model, err := provider.New(provider.Config{Model: "scripted", BaseURL: server.URL})
	must(t, err)
	return &planner.Options{Model: model}, server
}

func TestARecordedFlowReplaysAndHeals(t *testing.T) {
	game, path := serve(t), filepath.Join(t.TempDir(), "shop.flow")
	engine, err := perception.New(t.Context(), perception.Options{OCR: "ppocr", ModelDir: os.Getenv("MOBAGENT_MODELS")})
	must(t, err)
	defer engine.Close()
	// on opens the game anew, and returns an agent that knows nothing of it.
	on := func(t *testing.T, page *browser.Browser, seed int, options agent.Options) *agent.Agent {
		must(t, page.Open(t.Context(), game.URL(seed)))
		options.VisionOnly, options.Timeout, options.Looker = true, 30*time.Second, engine.Watch()
		bot, err := agent.New(t.Context(), page, options)
		must(t, err)
		return bot
	}
	replay := func(t *testing.T, page *browser.Browser, bot *agent.Agent) (*agent.Result, error) {
		steps, err := flow.Load(path)
		must(t, err)
		result, err := bot.Run(t.Context(), steps)
		if err != nil {
			return result, err
		}
		state, err := ReadState(t.Context(), page)
		must(t, err)
		return result, state.Judge(result.Variables)
	}

	recorded := t.Run("record", func(t *testing.T) {
		model, server := modelThatPlays(t, playthrough...)
		_, recorded, err := on(t, open(t, browser.Phone, "about:blank"), 1, agent.Options{Goals: model}).Record(t.Context(), goal)
		must(t, err)
		must(t, recorded.Save(path, false))
		t.Logf("recorded:\n%s", recorded)
		if text := recorded.String(); strings.Contains(text, "How to play") || strings.Contains(text, "at:") || !strings.HasSuffix(text, "expect \"Safe travels, ${your_name}\"\n") {
			t.Errorf("it should have no dead end and no coordinates, and end with the outcome; around the dead end, the model saw\n%s\n%s",
				server.Requests()[0].Prompt, server.Requests()[2].Prompt)
		}
	})
	if !recorded {
		return
	}

	screens := []browser.Viewport{browser.Phone, {Width: 640, Height: 360, Scale: 2}, {Width: 768, Height: 1024, Scale: 1}}
	for i, size := range screens {
		t.Run(fmt.Sprintf("replay/%dx%d", size.Width, size.Height), func(t *testing.T) {
			page, passed, runs := open(t, size, "about:blank"), 0, 0
			model, server := modelThatPlays(t)
			for n := i; n < max(*replays, len(screens)); n += len(screens) {
				seed := 2 + n
				if runs++; *replays > 0 {
					seed = 2 + rand.IntN(1_000_000)
				}
				if _, err := replay(t, page, on(t, page, seed, agent.Options{Goals: model})); err != nil {
					t.Errorf("layout %d: %v", seed, err)
				} else {
					passed++
				}
			}
			t.Logf("%d of %d passed with no wrong tap, after %d model calls", passed, runs, len(server.Requests()))
		})
	}

	t.Run("heal", func(t *testing.T) {
		page := open(t, browser.Phone, "about:blank")
		renamed := func(options agent.Options) *agent.Agent {
			bot := on(t, page, 7, options)
			must(t, page.Evaluate(t.Context(), `{
				const canvas = OffscreenCanvasRenderingContext2D.prototype, fillText = canvas.fillText
				canvas.fillText = function(words, ...rest) { fillText.call(this, words == 'Start' ? 'Embark' : words, ...rest) }
			}`, nil))
			return bot
		}
		source, err := os.ReadFile(path)
		must(t, err)
		must(t, os.WriteFile(path, []byte(strings.Replace(string(source), `tap "Start"`, `tap "Start" timeout 1s`, 1)), 0o644))
		if _, err := replay(t, page, renamed(agent.Options{})); err == nil || !strings.Contains(err.Error(), `"Embark"`) {
			t.Fatalf("without healing: %v", err)
		}
		model, _ := modelThatPlays(t, "tap Embark!Welcome, Ada")
		result, err := replay(t, page, renamed(agent.Options{Goals: model, Heal: true}))
		must(t, err)
		_, err = recording.WriteRepairs(result.Repairs)
		must(t, err)
		if source, _ := os.ReadFile(path); result.ModelCalls != 1 || !strings.Contains(string(source), "\ntap \"Embark\" timeout 1s\n") {
			t.Errorf("after %d calls, the flow is:\n%s", result.ModelCalls, source)
		}
	})
}
