package agent

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"mobagent/flow"
	"mobagent/internal/scriptedmodel"
	"mobagent/planner"
	"mobagent/screen"
)

var phoneApp = tour{
	"home":     {"Display>display", "Notes", "Offers>advert", "Delete account>gone", "Sign in>robot", "type>named"},
	"display":  {"[ ]Dark mode>dark", "Brightness", "back>home"},
	"dark":     {"[x]Dark mode>display", "Brightness", "back>home"},
	"advert":   {"Win a prize", "Notes are not saved", "back>home"},
	"named":    {"Hello %", "Again>home"},
	"gone":     {"Goodbye"},
	"robot":    {"I'm not a robot>home"},
	"question": {"Erase all photos?", "OK>gone"},
}

// replyOf writes an operator's reply from steps such as `tap <Display>`, `tap Dark mode` and `type tea`.
func replyOf(status, expect string, steps ...string) string {
	var actions []string
	for _, step := range steps {
		verb, operand, _ := strings.Cut(step, " ")
		field := fmt.Sprintf(`"text":%q`, operand)
		if strings.HasPrefix(operand, "<") {
			field = `"id":` + operand
		}
		actions = append(actions, fmt.Sprintf(`{"action":%q,%s}`, verb, field))
	}
	return fmt.Sprintf(`{"reason":"because","steps":[%s],"status":%q,"expect":%q}`, strings.Join(actions, ","), status, expect)
}

func confirms(evidence string) string {
	return fmt.Sprintf(`{"outcome":"as_expected","goal_met":true,"evidence":%q}`, evidence)
}

var givesUp = replyOf("give_up", "")

func goalAgent(t *testing.T, f *fake, options Options, goals planner.Options) *Agent {
	t.Helper()
	options.Looker, options.Goals, options.VisionOnly, options.Timeout = blankLooker{f}, &goals, true, 5*time.Second
	return f.agent(t, options)
}

func TestGoals(t *testing.T) {
	toAndFro := slices.Repeat([]string{replyOf("continue", "", "tap <Display>"), replyOf("continue", "", "back")}, 9)
	for _, test := range []struct {
		name, from, goal string
		replies          []string
		limits           planner.Options
		ending           planner.Ending
		calls, actions   int
		// told is in the last prompt.
		told string
	}{
		{name: "one call for two screens", replies: []string{replyOf("done", "Dark mode", "tap <Display>", "tap Dark mode")}, ending: planner.Done, calls: 1, actions: 2},
		{
			name: "a switch that was only come upon is in doubt", ending: planner.GaveUp, calls: 3, actions: 1, told: "not met yet: it is off",
			replies: []string{replyOf("done", "Dark mode", "tap <Display>"), `{"outcome":"as_expected","reason":"it is off"}`, givesUp},
		},
		{name: "already met", from: "dark", replies: []string{replyOf("done", "Dark mode"), confirms("Dark mode")}, ending: planner.Done, calls: 2},
		{
			name: "an unchanged screen is no success", ending: planner.GaveUp, calls: 3, actions: 1, told: `tap "Notes": nothing changed`,
			replies: []string{replyOf("done", "Notes", "tap <Notes>"), replyOf("done", "Notes"), givesUp},
		},
		{
			name: "evidence must be on the screen", ending: planner.GaveUp, calls: 3, actions: 1, told: "not shown to be met",
			replies: []string{replyOf("done", "Saved!", "tap <Display>"), confirms("All done"), givesUp},
		},
		{
			name: "words inside a line are in doubt", ending: planner.GaveUp, calls: 3, actions: 1,
			replies: []string{replyOf("done", "saved", "tap <Offers>"), `{"outcome":"wrong_screen","goal_met":true,"evidence":"saved"}`, givesUp},
		},
		{
			name: "a target that is gone ends the chain", ending: planner.GaveUp, calls: 2, actions: 1, told: "no longer on the screen",
			replies: []string{replyOf("done", "Brightness", "tap <Display>", "tap <Notes>", "back"), givesUp},
		},
		{
			name: "no effect ends the chain", ending: planner.GaveUp, calls: 2, actions: 1, told: "was not run",
			replies: []string{replyOf("continue", "", "tap <Notes>", "tap <Display>"), givesUp},
		},
		{
			name: "a wrong screen is left", ending: planner.GaveUp, calls: 3, actions: 2, told: `"Display"`,
			replies: []string{replyOf("continue", "Dark mode", "tap <Offers>"), `{"outcome":"wrong_screen","go_back":true}`, givesUp},
		},
		{name: "a cycle of two", replies: toAndFro, ending: planner.Cycle, calls: 6, actions: 6},
		{name: "a cycle of one", replies: []string{replyOf("continue", "", "tap <Notes>")}, ending: planner.Cycle, calls: 3, actions: 3},
		{name: "no progress", replies: []string{replyOf("continue", "", "remember hm")}, ending: planner.NoProgress, calls: 6},
		{name: "the step limit", replies: toAndFro, limits: planner.Options{MaxSteps: 2}, ending: planner.StepLimit, calls: 3, actions: 2},
		{name: "the token limit", replies: toAndFro, limits: planner.Options{MaxTokens: 2000}, ending: planner.TokenLimit, calls: 2, actions: 2},
		{name: "the cost limit", replies: toAndFro, limits: planner.Options{MaxCost: 0.025}, ending: planner.CostLimit, calls: 3, actions: 3},
		{name: "the time limit", replies: toAndFro, limits: planner.Options{MaxTime: 90 * time.Second}, ending: planner.TimeLimit, calls: 2, actions: 1},
		{name: "an invalid reply never finishes", replies: []string{`{"status":"done","steps":[{"action":"tap","x":"X","y":null}]}`}, ending: planner.InvalidReply, calls: 3, told: "refused"},
		{name: "a captcha", replies: []string{replyOf("done", "Notes", "tap <Sign in>", "tap I'm not a robot")}, ending: planner.NeedsPerson, calls: 1, actions: 1},
		{name: "the model wants a person", replies: []string{replyOf("needs_person", "", "tap <Display>")}, ending: planner.NeedsPerson, calls: 1},
		{name: "deleting unasked", replies: []string{replyOf("done", "Goodbye", "tap <Delete account>")}, ending: planner.NotAllowed, calls: 1},
		{name: "agreeing to it", from: "question", replies: []string{replyOf("done", "Goodbye", "tap OK")}, ending: planner.NotAllowed, calls: 1},
		{name: "deleting when asked", goal: "delete my account", replies: []string{replyOf("done", "Goodbye", "tap <Delete account>")}, ending: planner.Done, calls: 1, actions: 1},
		{name: "deleting with --yes", limits: planner.Options{AllowRisky: true}, replies: []string{replyOf("done", "Goodbye", "tap <Delete account>")}, ending: planner.Done, calls: 1, actions: 1},
	} {
		scenario(t, test.name, func(t *testing.T) {
			f, model := phoneApp.at(cmp.Or(test.from, "home")), &scriptedmodel.Script{Replies: test.replies, Delay: time.Minute}
			test.limits.Model = model
			result, err := goalAgent(t, f, Options{}, test.limits).Pursue(t.Context(), cmp.Or(test.goal, "turn on dark mode"))
			if result.Ending != test.ending || (err == nil) != (test.ending == planner.Done) || (result.Status == Passed) != (err == nil) {
				t.Fatalf("%s, %s: %v", result.Status, result.Ending, err)
			}
			if len(model.Asked) != test.calls || len(f.actions) != test.actions {
				t.Errorf("%d calls and %q", len(model.Asked), f.actions)
			}
			if last := model.Asked[len(model.Asked)-1].Prompt; !strings.Contains(last, test.told) {
				t.Errorf("the model was not told %q:\n%s", test.told, last)
			}
		})
	}
}

func TestGoalsInTime(t *testing.T) {
	scenario(t, "a loading screen is waited for", func(t *testing.T) {
		f := showing()
		f.shown = phoneApp.at("home").shown
		ready := time.Now().Add(time.Hour)
		f.react = func(string) { ready = time.Now().Add(4 * time.Second) }
		f.show = func() []screen.Element {
			if len(f.actions) == 0 {
				return all(label("Play", 100, 100))
			} else if time.Now().Before(ready) {
				return all(label("Loading", 100, 200))
			}
			return all(label("Level 1", 100, 50))
		}
		model := scriptedmodel.Say(replyOf("done", "Level 1", "tap Play"), `{"outcome":"loading"}`)
		result, err := goalAgent(t, f, Options{}, planner.Options{Model: model}).Pursue(t.Context(), "start")
		if err != nil || result.ModelCalls != 2 || len(f.actions) != 1 {
			t.Fatal(err, result.ModelCalls, f.actions)
		}
	})
	scenario(t, "a reply that gets nowhere brings a harder look", func(t *testing.T) {
		f, model := showing(classed(faint, label("Skip", 100, 100))), scriptedmodel.Say(replyOf("continue", "", "wait 1s"), replyOf("continue", "", "scroll down"), givesUp)
		f.shown = phoneApp.at("home").shown
		_, _ = goalAgent(t, f, Options{}, planner.Options{Model: model}).Pursue(t.Context(), "get past the advert")
		if first, last := model.Asked[0].Prompt, model.Asked[2].Prompt; strings.Contains(first, "Skip") || !strings.Contains(last, "Skip") {
			t.Fatal(first, last)
		}
	})
	scenario(t, "the screen moves on while the model thinks", func(t *testing.T) {
		rope, lamp := label("Rope", 100, 100), label("Lamp", 100, 100)
		rope.ID, lamp.ID = 1, 1
		f := changing(5*time.Second, all(rope), all(lamp))
		f.shown = phoneApp.at("home").shown
		model := &scriptedmodel.Script{Replies: []string{replyOf("continue", "", "tap <Rope>"), givesUp}, Delay: 10 * time.Second}
		if _, _ = goalAgent(t, f, Options{}, planner.Options{Model: model}).Pursue(t.Context(), "get the rope"); len(f.actions) > 0 {
			t.Fatal(f.actions)
		}
	})
}

func TestTheUserIsAskedBeforeADeletion(t *testing.T) {
	for _, consent := range []bool{false, true} {
		scenario(t, fmt.Sprint(consent), func(t *testing.T) {
			f, asked := phoneApp.at("home"), ""
			options := Options{Confirm: func(_ context.Context, what string) bool { asked = what; return consent }}
			model := scriptedmodel.Say(replyOf("done", "Goodbye", "tap <Delete account>"))
			_, err := goalAgent(t, f, options, planner.Options{Model: model}).Pursue(t.Context(), "tidy up")
			if (err == nil) != consent || (len(f.actions) == 1) != consent || !strings.Contains(asked, `tap "Delete account"`) {
				t.Fatal(err, f.actions, asked)
			}
		})
	}
}

func TestASecretIsTypedAndNeverPrompted(t *testing.T) {
	scenario(t, "echoed", func(t *testing.T) {
		const secret = "hunter2-xyzzy"
		f, model := phoneApp.at("home"), scriptedmodel.Say(replyOf("continue", "", "type ${PW}"), replyOf("done", "Again"), confirms("Again"))
		result, err := goalAgent(t, f, Options{Secrets: map[string]string{"PW": secret}}, planner.Options{Model: model, Hints: []string{"it is " + secret}}).Pursue(t.Context(), "enter ${PW}")
		if err != nil || !slices.Equal(f.actions, []string{"type " + secret}) {
			t.Fatal(err, f.actions)
		}
		if said := fmt.Sprint(model.Asked, result); strings.Contains(said, "xyzzy") || !strings.Contains(said, "enter ${PW}") {
			t.Error(said)
		}
	})
}

func TestDoAndMemory(t *testing.T) {
	scenario(t, "two runs", func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "memory.json")
		run := func(source string, model *scriptedmodel.Script) *Result {
			memory, err := planner.LoadMemory(path)
			steps, fault := flow.Parse("a.flow", []byte(source))
			if err != nil || fault != nil {
				t.Fatal(err, fault)
			}
			result, _ := goalAgent(t, phoneApp.at("home"), Options{}, planner.Options{Model: model, Memory: memory}).Run(t.Context(), steps)
			return result
		}
		first := run("do \"name the first entry\" as found\nexpect \"Brightness\"", scriptedmodel.Say(
			`{"steps":[{"action":"read","id":<Display>,"name":"entry"},{"action":"remember","text":"offers are adverts"},{"action":"tap","id":<Display>}],`+
				`"status":"done","expect":"Brightness","answer":"It is ${entry}"}`))
		if first.Status != Passed || first.Variables["found"] != "It is Display" || first.Answer != "It is Display" || first.ModelCalls != 1 {
			t.Fatalf("%+v", first)
		}
		model := scriptedmodel.Say(givesUp)
		if second := run("do \"name it again\"\ntap \"Display\"", model); second.Status != Failed || !strings.Contains(second.Error, "a.flow:1") {
			t.Fatalf("%+v", second)
		}
		for _, known := range []string{"offers are adverts", `${entry} = "Display"`, `"name the first entry": read "Display" as entry; tap "Display"`} {
			if !strings.Contains(model.Asked[0].Prompt, known) {
				t.Errorf("no %q in:\n%s", known, model.Asked[0].Prompt)
			}
		}
	})
}
