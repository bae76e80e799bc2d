package flow

import (
	"strings"
	"testing"
)

func TestJSONHoldsDataAndNeverSyntax(t *testing.T) {
	const tap = `{"verb":"tap","target":{"by":"label","value":"A"}`
	for steps, want := range map[string]string{
		tap + `,"times":3,"timeout":"1000ms"}`:                                     "tap \"A\" times 3 timeout 1s\n",
		`{"verb":"type","text":"a\"\npress back"}`:                                 `type "a\"\npress back"` + "\n",
		`{"verb":"try","else":[{"verb":"set","variable":"a","value":"1"}]}`:        "try\nelse\n  set a = 1\nend\n",
		`{"verb":"reload\nreload"}`:                                                "a.json:1: steps[0]: unexpected",
		`{"verb":"tap","target":{"kind":"button or icon"}}`:                        "a.json:1: steps[0]: its fields do not fit `tap`",
		`{"verb":"try","steps":[` + tap + `,"text":"b"}]}`:                         "a.json:1: steps[0].steps[0]: ",
		tap + `,"steps":[{"verb":"reload"}]}`:                                      "a.json:1: steps[0]: its fields do not fit `tap`",
		tap + `,"times":0}`:                                                        "a.json:1: steps[0]: times: expected a number",
		tap + `,"time":1}`:                                                         `a.json:1: json: unknown field "time"`,
		`{"verb":"append","variable":"a","cells":[{}]}`:                            "a.json:1: steps[0]: expected a number",
		`{"verb":"tap","target":{"by":"text","value":"A"}}`:                        `a.json:1: steps[0]: a target's "by" is one of label,`,
		`{"verb":"type"}`:                                                          `a.json:1: steps[0]: a type step needs "text"`,
		`{"verb":"type","text":""}`:                                                `type ""` + "\n",
		`{"verb":"break"}`:                                                         "a.json:1: `break` belongs inside",
		"\n\n" + `{"verb":5}`:                                                      "a.json:3: steps.verb cannot be a JSON number",
		"\n" + `{verb}`:                                                            "a.json:2: invalid character",
		strings.Repeat(`{"verb":"try","steps":[`, 100) + strings.Repeat("]}", 100): "a.json:1: blocks and includes lie more than 64 deep",
	} {
		parsed, err := Parse("a.json", []byte(`{"steps":[`+steps+`]}`))
		if err == nil && parsed.String() != want || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.80s: got %v, %v", steps, parsed, err)
		}
	}
}
