package agent

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"mobagent/flow"
	"mobagent/planner/llm"
)

func TestHealing(t *testing.T) {
	app := tour{
		"home":  {"Begin>level", "Nickname", "Gold", "570", "type>named"},
		"named": {"Hello %"},
		"level": {"Level 1", "Again>home"},
		"off":   {"[ ]Dark>on"},
		"on":    {"[x]Dark"},
		"offer": {"An offer", "Not now>home"},
	}
	for _, test := range []struct {
		name, from, source string
		steps              []string
		// calls is how often the operator is asked.
		calls            int
		statuses, repair string
		failure          string
	}{
		{
			name: "a renamed button", source: "tap \"Play\" timeout 1s\nexpect \"Level 1\"", steps: []string{"tap 1!Level 1"},
			calls: 1, statuses: "healed passed", repair: `tap "Begin" timeout 1s`,
		},
		{
			name: "a field keeps its variable", source: "type \"${name}\" into \"Name\"", steps: []string{"type 2 Al!Hello Al"},
			calls: 1, statuses: "healed", repair: `type "${name}" into "Nickname"`,
		},
		{
			name: "a pop-up in the way", from: "offer", source: "type \"Al\" into \"Nickname\"\nexpect \"Hello Al\"", steps: []string{"tap 2!Begin"},
			calls: 1, statuses: "healed passed", repair: `tap? "Not now" timeout 2s; type "Al" into "Nickname"`,
		},
		{
			name: "a loop asks once", source: "repeat 5\ntap \"Play\"\ntap \"Again\"\nend", steps: []string{"tap 1!Level 1"},
			calls: 1, statuses: strings.Repeat("healed passed ", 5), repair: `tap "Begin"`,
		},
		{
			name: "three times at most", source: strings.Repeat("tap \"Play\"\ntap \"Again\"\n", 4), steps: slices.Repeat([]string{"tap 1!Level 1"}, 4),
			calls: 3, statuses: strings.Repeat("healed passed ", 3) + "failed", repair: `tap "Begin"`, failure: "record the flow anew",
		},
		{name: "a renamed toggle", from: "off", source: `tap "Night"`, steps: []string{"tap 1!Dark"}, calls: 1, statuses: "healed", repair: `tap "Dark"`},
		{name: "not a counted tap", source: `tap "Play" times 3`, steps: []string{"tap 1!Level 1"}, statuses: "failed", failure: "nothing matches"},
		{name: "never an expect", source: `expect "Level 1"`, steps: []string{"tap 1!Level 1"}, statuses: "failed", failure: "nothing matches"},
		{name: "not inside try", source: "try\ntap \"Play\"\nend", steps: []string{"tap 1!Level 1"}, statuses: "failed"},
		{name: "not skipped on the model's word", source: `tap "Play"`, steps: []string{"!Begin"}, calls: 1, statuses: "failed", failure: "did not do this step"},
		{name: "not with another text", source: `type "Al" into "Name"`, steps: []string{"type 2 Bo!Hello Bo"}, calls: 1, statuses: "failed", failure: "did not do this step"},
		{name: "the model gives up", source: `tap "Play"`, calls: 1, statuses: "failed", failure: "Nearest labels"},
	} {
		scenario(t, test.name, func(t *testing.T) {
			steps, err := flow.Parse("a.flow", []byte(test.source))
			if err != nil {
				t.Fatal(err)
			}
			g := guided(test.steps...)
			result, err := g.agent(t, app.at(cmp.Or(test.from, "home")), Options{Heal: true, Variables: map[string]string{"name": "Al"}}).Run(t.Context(), steps)
			if (err != nil) != (test.failure != "") || !strings.Contains(result.Error, test.failure) {
				t.Fatalf("got %v, want %q", err, test.failure)
			}
			var statuses []string
			for _, step := range result.Steps {
				statuses = append(statuses, string(step.Status))
			}
			repair := ""
			if len(result.Repairs) > 0 {
				repair = strings.Join(result.Repairs[0].Now, "; ")
			}
			calls := len(slices.DeleteFunc(g.asked, func(r llm.Request) bool { return r.Schema.Name == "reflection" }))
			if !slices.Equal(statuses, strings.Fields(test.statuses)) || repair != test.repair || calls != test.calls {
				t.Errorf("got %v, the repair %q and %d calls", statuses, repair, calls)
			}
		})
	}
}

func TestAHealCannotMakeAComparisonHold(t *testing.T) {
	scenario(t, "read", func(t *testing.T) {
		steps, _ := flow.Parse("a.flow", []byte("set lives = 0\nread below \"Coins\" as coins\nexpect ${coins} == 570\nexpect ${lives} > 0"))
		g := &guide{replies: []string{
			`{"steps":[{"action":"set","name":"lives","text":"9"}]}`,
			`{"steps":[{"action":"read","id":2,"name":"lives"}],"status":"done","expect":"Gold"}`,
		}}
		result, err := g.agent(t, tour{"home": {"Gold", "570"}}.at("home"), Options{Heal: true}).Run(t.Context(), steps)
		if err == nil || len(result.Steps) != 4 || result.Variables["lives"] != "0" || !slices.Equal(result.Repairs[0].Now, []string{`read below "Gold" as coins`}) {
			t.Errorf("got %+v: %v", result, err)
		}
	})
}
