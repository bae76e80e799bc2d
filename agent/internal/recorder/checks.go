package recorder

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"mobagent/agent/internal/spelling"
	"mobagent/flow"
	"mobagent/planner"
	"mobagent/screen"
)

// NoOutcome is the doubt about a recording that checks nothing.
const NoOutcome = "No text showed that the goal was met. Add an `expect` for it."

// figure is a number that is likely to differ next time: a price, a time, an order's.
var figure = regexp.MustCompile(`\d[\d.,:]+\d`)

// blind reports whether a step would act on any screen, having no target that must be found first.
func blind(step flow.Step) bool {
	acts := step.Commits() || step.Verb == flow.Swipe || step.Verb == flow.Scroll
	return acts && step.Key != "home" && (step.Target == nil || step.Target.By == screen.ByPoint)
}

// guard returns a check that the screen of a kept move has come, if it has anything new to know it by.
func (w *Recorder) guard(kept []keptMove, i int, step flow.Step) []flow.Step {
	var earlier []*screen.Map
	if i > 0 {
		earlier = append(earlier, kept[i-1].Map)
	}
	landmark, found := w.landmark(kept[i].Map, earlier...)
	if !found || step.Verb == flow.Launch || step.Verb == flow.Open || says(kept[i].Element, dismissive) ||
		i > 0 && kept[i-1].Step.Verb == flow.Scroll || step.Target != nil && step.Target.String() == landmark.String() {
		return nil
	}
	return []flow.Step{w.expecting(landmark)}
}

func (w *Recorder) expecting(target screen.Target) flow.Step {
	return w.withVariables(flow.Step{Verb: flow.Expect, Target: &target})
}

// landmark names something on a screen that none of the others show: a heading rather than a control, and words rather than figures.
func (w *Recorder) landmark(m *screen.Map, others ...*screen.Map) (screen.Target, bool) {
	rank := func(e screen.Element) (weakness int) {
		for _, weak := range []bool{strings.ContainsFunc(e.Text, unicode.IsDigit), !e.ExactText && e.Confidence < 0.9, e.TakesText(), e.Kind != screen.Text} {
			if weakness *= 2; weak {
				weakness++
			}
		}
		return weakness
	}
	height := func(e screen.Element) int {
		return screen.Match{Element: e, Bounds: e.Bounds}.Ink().Dy() / max(1, len(e.Lines))
	}
	worded := slices.DeleteFunc(slices.Clone(m.Elements), func(e screen.Element) bool {
		return e.Behind || e.Key || !spelling.Legible(e.Text) || !strings.ContainsFunc(e.Text, unicode.IsLetter) || planner.Busy(&screen.Map{Elements: []screen.Element{e}})
	})
	slices.SortStableFunc(worded, func(a, b screen.Element) int { return cmp.Or(rank(a)-rank(b), height(b)-height(a)) })
	for _, e := range worded {
		// Only its simplest name counts: a neighbour's move makes nothing new.
		target, named := screen.Finder{Map: m, Purpose: screen.ToSee}.TargetFor(e)
		if !named || !w.public(target) {
			continue
		}
		if target = w.general(target, others); !slices.ContainsFunc(others, func(o *screen.Map) bool { return planner.Shows(o, target) }) {
			return target, true
		}
	}
	return screen.Target{}, false
}

// general turns a label into a pattern if it has figures that the user did not give, and they are not what is new about it.
func (w *Recorder) general(target screen.Target, others []*screen.Map) screen.Target {
	chance := slices.ContainsFunc(figure.FindAllString(target.Value, -1), func(number string) bool {
		return !strings.Contains(w.Goal, number) && !slices.ContainsFunc(w.named, func(v variable) bool { return strings.Contains(v.value, number) })
	})
	if target.By != screen.ByLabel || !chance || !strings.ContainsFunc(target.Value, unicode.IsLetter) {
		return target
	}
	pattern := target
	pattern.By, pattern.Value = screen.ByPattern, withAnyFigures(target.Value)
	if slices.ContainsFunc(others, func(o *screen.Map) bool { return planner.Shows(o, pattern) }) {
		return target
	}
	return pattern
}

func withAnyFigures(text string) string {
	parts := figure.Split(text, -1)
	for i, part := range parts {
		parts[i] = loosely(part)
	}
	return "^" + strings.Join(parts, `[\d.,:]+`) + "$"
}

// withOutcome ends the steps with checks that were not true at the start: the model's proof, and that the last action took effect.
func (w *Recorder) withOutcome(steps []flow.Step, moves []Move, start *screen.Map, ended Trip) []flow.Step {
	kept := slices.DeleteFunc(w.thatMattered(moves, ended.Map), func(m keptMove) bool { return m.Verdict != "changed" })
	before, checks := start, 0
	if len(kept) > 0 {
		before = kept[len(kept)-1].Map
	}
	check := func(step flow.Step) {
		if checks++; len(steps) == 0 || steps[len(steps)-1].String() != step.String() {
			steps = append(steps, step)
		}
	}
	proof := ended.Evidence
	if proof != nil && w.public(*proof) && (len(kept) == 0 || !planner.Shows(start, *proof)) && (ended.Answer == "" || !strings.Contains(proof.Value, ended.Answer)) {
		if check(w.expecting(w.general(*proof, []*screen.Map{start, before}))); len(kept) == 0 || !planner.Shows(before, *proof) {
			return steps
		}
	}
	if len(steps) > 0 && steps[len(steps)-1].Verb == flow.Expect && checks == 0 {
		return steps // of a toggle
	}
	if fresh, found := w.landmark(ended.Map, start, before); found && (ended.Answer == "" || !strings.Contains(fresh.Value, ended.Answer)) {
		check(w.expecting(fresh))
	} else if gone, found := w.landmark(start, ended.Map); found && checks == 0 {
		check(flow.Step{Verb: flow.Expect, Not: true, Target: w.templated(&gone)})
	}
	if checks > 0 || slices.ContainsFunc(steps, func(s flow.Step) bool { return s.Verb == flow.Read || s.Optional && len(s.Target.States) > 0 }) {
		return steps
	}
	// The run ended where it began, so the outcome is checked where it last showed.
	for _, move := range slices.Backward(kept) {
		at := slices.IndexFunc(steps, func(s flow.Step) bool { return s.Pos.Line == move.number })
		if fresh, found := w.landmark(move.after, start, move.Map); found && at >= 0 {
			return slices.Insert(steps, at+1, w.expecting(fresh))
		}
	}
	w.doubt(NoOutcome)
	return steps
}
