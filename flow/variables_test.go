package flow

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAValueIsNeverSyntax(t *testing.T) {
	values := map[string]string{"v": `a" or "${w}.*`, "w": "5"}
	for source, want := range map[string]string{
		`tap "${v}" near "${w}" or id:${w}`: `tap "a\" or \"${w}.*" near "5" or id:5`,
		`expect /^${v}$/`:                   `expect /^(?:a" or "\$\{w\}\.\*)$/`,
		`type "$${w} \${w} $w"`:             `type "$5 ${w} $w"`,
	} {
		step, err := newStep(source)
		if err != nil {
			t.Fatal(err)
		}
		before := step.String()
		if filled, err := step.Fill(values); err != nil || filled.String() != want || step.String() != before {
			t.Errorf("%s: got %s, %v, and left %s", source, filled, err, step)
		}
	}
}

func TestVariablesStandForNumbersAndTimes(t *testing.T) {
	values := map[string]string{"n": "1,200", "t": "2", "k": "Enter", "x": "12.5", "evil": "1 timeout 5s", "row.firstname": "Ada"}
	for source, want := range map[string]string{
		`tap "a" nth ${t} or at:${x}%,${t} times ${n} timeout ${t}s`: `tap "a" nth 2 or at:12.5%,2 times 1200 timeout 2s`,
		`press ${k}`:             `press enter`,
		`type ${row.First Name}`: `type "Ada"`,
		`wait ${t}`:              `${t}: expected a time such as 500ms or 3s (24h at most), not "2"`,
		`tap "a" times ${evil}`:  `${evil}: expected a number from 1 to 1000000, not "1 timeout 5s"`,
		`expect app:${k}${none}`: "${none} has no value",
	} {
		step, err := ParseStep(source)
		if err != nil {
			t.Fatal(err)
		}
		step, err = step.Fill(values)
		if got := step.String(); err == nil && got != want || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %s, %v", source, got, err)
		}
	}
}

func TestLiteralSurvivesPrintingAndFilling(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`([$\\{}a"]|\$\{a\}|\$\{\$\}){0,6}`).Draw(t, "text")
		step, err := ParseStep(Step{Verb: Type, Text: Literal(text)}.String())
		if err == nil {
			step, err = step.Fill(nil)
		}
		if err != nil || step.Text != text {
			t.Fatalf("got %q, %v", step.Text, err)
		}
	})
}
