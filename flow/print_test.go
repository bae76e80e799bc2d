package flow

import (
	"reflect"
	"regexp"
	"testing"
	"time"

	"pgregory.net/rapid"

	"mobagent/screen"
)

var awkwardText = rapid.StringMatching(`[a-zя#(/:.]([a-zA-Z0-9я "'“”\\/#()${}:,\n\t]|or|nth|fresh){0,8}`)

func drawTarget(t *rapid.T, depth int) *screen.Target {
	target := &screen.Target{
		By:    rapid.SampledFrom([]screen.By{screen.ByLabel, screen.ByWords, screen.ByPattern, screen.ByImage, screen.ByID, screen.ByCSS}).Draw(t, "by"),
		Value: awkwardText.Draw(t, "value"),
		Kind:  rapid.SampledFrom([]screen.Kind{"", "", screen.Button, screen.Scroll}).Draw(t, "kind"),
		Color: rapid.SampledFrom([]string{"", "", "gray"}).Draw(t, "color"),
		Nth:   rapid.IntRange(0, 2).Draw(t, "nth"),
	}
	if target.By == screen.ByPattern {
		target.Value = regexp.QuoteMeta(target.Value)
	}
	if rapid.Bool().Draw(t, "state") {
		target.States = []screen.State{rapid.SampledFrom(screen.States).Draw(t, "which")}
	}
	if depth > 0 && rapid.Bool().Draw(t, "related") {
		target.Relations = []screen.Relation{{Place: rapid.SampledFrom(screen.Places).Draw(t, "place"), Anchor: *drawTarget(t, depth-1)}}
	}
	if depth > 0 && rapid.Bool().Draw(t, "or") {
		target.Or = drawTarget(t, depth-1)
	}
	return target
}

func TestPrintedStepsParseBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b, text, flag := drawTarget(t, 2), drawTarget(t, 2), awkwardText.Draw(t, "text"), rapid.Bool().Draw(t, "flag")
		span := time.Duration(rapid.Int64Range(0, int64(time.Hour)).Draw(t, "span"))
		for _, step := range []Step{
			{Verb: Tap, Target: a, Optional: flag, Duration: span, Timeout: &span, Offset: screen.Position{Y: screen.Length{Value: -2.5, Percent: flag}}},
			{Verb: Type, Text: text, Target: a, Enter: flag},
			{Verb: Launch, Text: text, Fresh: flag},
			{Verb: Open, Text: text},
			{Verb: Drag, Target: a, To: b},
			{Verb: Scroll, Direction: Left, Target: a, Until: b},
			{Verb: Expect, Not: flag, Target: a},
			{Verb: Read, Target: a, Variable: "Total"},
			{Verb: Wait, Duration: span},
		} {
			if again, err := parseLine(step.String()); err != nil || !reflect.DeepEqual(*again, step) {
				t.Fatalf("%s\ngave %v, %v", step, again, err)
			}
		}
	})
}
