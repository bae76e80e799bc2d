package flow

import (
	"reflect"
	"regexp"
	"strings"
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
		target.Value = strings.ReplaceAll(regexp.QuoteMeta(target.Value), "\n", `\n`) // as a line must have it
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
			{Verb: ClearData, Text: text},
			{Verb: Grant, Text: text, Permissions: []string{"camera", "a.B_C"}},
			{Verb: Install, File: text},
			{Verb: Drag, Target: a, To: b},
			{Verb: Scroll, Direction: Left, Target: a, Until: b},
			{Verb: Expect, Not: flag, Target: a},
			{Verb: Read, Target: a, Variable: "Total"},
			{Verb: Wait, Duration: span},
		} {
			if again, err := newStep(step.String()); err != nil || !reflect.DeepEqual(*again, step) {
				t.Fatalf("%s\ngave %v, %v", step, again, err)
			}
		}
	})
}

func drawExpr(t *rapid.T, depth int) *Expr {
	switch shape := rapid.IntRange(0, min(3, 1+2*depth)).Draw(t, "shape"); shape {
	case 0:
		return &Expr{Text: rapid.OneOf(awkwardText, rapid.Just("${a}"), rapid.Just("")).Draw(t, "text")}
	case 1:
		return &Expr{Text: rapid.StringMatching(`\d{1,4}(\.\d{1,3})?K?`).Draw(t, "number"), Number: true}
	case 2:
		return &Expr{Op: rapid.SampledFrom(functions).Draw(t, "function"), Right: drawExpr(t, depth-1)}
	}
	op := rapid.SampledFrom([]string{"+", "-", "*", "/", "%"}).Draw(t, "op")
	return &Expr{Op: op, Left: drawExpr(t, depth-1), Right: drawExpr(t, depth-1)}
}

func drawSteps(t *rapid.T, depth int) (steps []Step) {
	for range rapid.IntRange(0, 2).Draw(t, "count") {
		text, not := awkwardText.Draw(t, "text"), rapid.Bool().Draw(t, "not")
		comparison := &Expr{Op: rapid.SampledFrom(operators[0]).Draw(t, "op"), Left: drawExpr(t, 2), Right: drawExpr(t, 1)}
		step := rapid.SampledFrom([]Step{
			{Verb: Set, Variable: "to", Value: comparison.Left},
			{Verb: Append, File: text + ".csv", Cells: []Cell{{Column: text, Value: comparison.Left}}},
			{Verb: Select, Text: text, Target: drawTarget(t, 1), Late: map[string]string{"timeout": "${t}s"}},
			{Verb: If, Not: not, Value: comparison},
			{Verb: If, Not: not, Subject: App, Text: text},
			{Verb: Repeat, Loop: While, Not: not, Target: drawTarget(t, 1), Max: 3},
			{Verb: For, Variable: "in", File: text + ".csv"},
			{Verb: Try},
			{Verb: Whenever, Target: drawTarget(t, 0)},
		}).Draw(t, "step")
		if step.IsBlock() && depth > 0 {
			if step.Body = drawSteps(t, depth-1); step.Verb == If || step.Verb == Try {
				step.Else = drawSteps(t, depth-1)
			}
		}
		steps = append(steps, step)
	}
	return steps
}

func TestFlowsComeBackFromTextAndFromJSON(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		if err := roundTrips(&Flow{Steps: append(drawSteps(t, 2), Step{Verb: Reload})}); err != nil {
			t.Fatal(err)
		}
	})
}

func TestWhateverParsesComesBack(t *testing.T) {
	lines := strings.Split(canonical+strings.Join(examples, "\n"), "\n")
	words := rapid.SampledFrom(append(strings.Fields(canonical), "", `""`, "(", ")", ",", `"${a}"`, `"a b"`, "0%", "-0,-0", "a.csv"))
	rapid.Check(t, func(t *rapid.T) {
		parts := strings.Split(strings.TrimSpace(rapid.SampledFrom(lines).Draw(t, "line")), " ")
		for range rapid.IntRange(1, 2).Draw(t, "edits") {
			at := rapid.IntRange(0, len(parts)-1).Draw(t, "at")
			parts[at] = rapid.SampledFrom([]string{"", parts[at], parts[at] + " "}).Draw(t, "kept") + words.Draw(t, "word")
		}
		for _, ending := range []string{"", "\nend"} {
			if parsed, err := Parse("a.flow", []byte(strings.Join(parts, " ")+ending)); err == nil {
				if err := roundTrips(parsed); err != nil {
					t.Fatalf("%q: %v", parts, err)
				}
			}
		}
	})
}
