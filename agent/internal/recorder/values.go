package recorder

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"mobagent/flow"
	"mobagent/planner"
	"mobagent/screen"
)

const (
	// tellingRunes is the length from which a value in a label is there on purpose, unlike the 1 in "Level 1".
	tellingRunes = 3
	// nameWords is how many words of a field's label name its variable.
	nameWords = 3
)

// A variable is a value that a flow writes by name.
type variable struct {
	name, value string
	// given says that it came from the user. Of a typed one, before is the screen that it was typed on.
	given  bool
	before *screen.Map
}

// withVariables writes known values in a step's text and targets by their names.
func (w *Recorder) withVariables(step flow.Step) flow.Step {
	// A model that was told a secret's value, in the goal, types that.
	for name, value := range w.Secret {
		step.Text = strings.ReplaceAll(step.Text, value, "${"+name+"}")
	}
	for _, v := range w.named {
		if step.Verb != flow.Type && step.Verb != flow.Select {
			break
		} else if step.Text == v.value {
			step.Text = "${" + v.name + "}"
		} else if v.given {
			step.Text = ByName(step.Text, v.name, v.value)
		}
	}
	step.Target, step.To, step.Until = w.templated(step.Target), w.templated(step.To), w.templated(step.Until)
	return step
}

func (w *Recorder) templated(target *screen.Target) *screen.Target {
	if target == nil {
		return nil
	}
	named := *target
	for _, v := range w.named {
		// A label that was there before the typing is no echo of it.
		if (named.By == screen.ByLabel || named.By == screen.ByWords) && (v.given || !planner.Shows(v.before, screen.Target{By: target.By, Value: target.Value})) {
			named.Value = ByName(named.Value, v.name, v.value)
		}
	}
	named.Relations = slices.Clone(target.Relations)
	for i := range named.Relations {
		named.Relations[i].Anchor = *w.templated(&named.Relations[i].Anchor)
	}
	return &named
}

// ByName writes a value as its variable where it stands as whole words in a text, but not inside a variable's name.
func ByName(text, name, value string) string {
	if utf8.RuneCountInString(value) < tellingRunes {
		return text
	}
	whole := regexp.MustCompile(`(?i)(^|[^\pL\pN{_])` + regexp.QuoteMeta(value) + `($|[^\pL\pN}_])`)
	return whole.ReplaceAllString(text, "${1}$${"+name+"}${2}")
}

// typed makes a variable of a text that a step types, named after its field.
func (w *Recorder) typed(step flow.Step, move Move) string {
	if step.Text == "" || strings.Contains(step.Text, "${") {
		return step.Text
	}
	label := ""
	if step.Target != nil {
		for part := range step.Target.Parts {
			if part.By == screen.ByLabel || part.By == screen.ByID {
				label = cmp.Or(label, part.Value)
			}
		}
	}
	v := variable{name: w.freeName(label), value: step.Text, before: move.Map}
	w.named = append(w.named, v)
	return "${" + v.name + "}"
}

func (w *Recorder) freeName(label string) string {
	words := strings.FieldsFunc(strings.ToLower(label), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N) })
	base := strings.Join(words[:min(len(words), nameWords)], "_")
	if flow.CheckName(base) != nil {
		base = "text"
	}
	for n, name := 2, base; ; n, name = n+1, fmt.Sprint(base, n) {
		if _, taken := w.Values[name]; !taken && !slices.Contains(w.taken, name) {
			w.taken = append(w.taken, name)
			return name
		}
	}
}

// settings gives each variable that the steps use the value that it had, unless a run brings another.
func (w *Recorder) settings(steps []flow.Step) (settings []flow.Step) {
	text := (&flow.Flow{Steps: steps}).String()
	named := slices.Clone(w.named)
	for name, value := range w.Remembered {
		if !slices.ContainsFunc(named, func(v variable) bool { return v.name == name }) && !slices.ContainsFunc(steps, func(s flow.Step) bool { return s.Variable == name }) {
			named = append(named, variable{name: name, value: value})
		}
	}
	for _, v := range named {
		if strings.Contains(text, "${"+v.name+"}") {
			settings = append(settings, flow.Step{Verb: flow.Set, Optional: true, Variable: v.name, Value: &flow.Expr{Text: flow.Literal(v.value)}})
		}
	}
	return settings
}

// withReadings adds a `read` for each text that the model copied from a screen, which will differ next time.
func (w *Recorder) withReadings(moves []Move) []Move {
	moves = slices.Clone(moves)
	for i := 0; i < len(moves); i++ {
		text := moves[i].Step.Text
		known := func(m Move) bool { return m.Step.Verb == flow.Type && m.Step.Text == text }
		if moves[i].Step.Verb != flow.Type || utf8.RuneCountInString(text) < tellingRunes || strings.Contains(strings.ToLower(w.Goal), strings.ToLower(text)) ||
			slices.ContainsFunc(moves[:i], known) || slices.ContainsFunc(w.named, func(v variable) bool { return v.value == text }) {
			continue
		}
		for at := i; at >= 0; at-- {
			if read, found := w.Reading(text, nil, moves[at].Map, ""); found {
				moves[i].Step.Text = "${" + read.Variable + "}"
				moves = slices.Insert(moves, at, Move{Step: read, Passed: true, Map: moves[at].Map, Frame: moves[at].Frame})
				i++
				break
			}
		}
	}
	return moves
}

// Reading returns a step that reads a value from a screen without naming it: from one element, or if that is nil
// from any. An empty name is taken from its caption.
func (w *Recorder) Reading(value string, only *screen.Element, m *screen.Map, name string) (step flow.Step, found bool) {
	finder := screen.Finder{Map: m, Purpose: screen.ToRead}
	for _, e := range m.Elements {
		before, after, holds := strings.Cut(e.Text, value)
		if value == "" || !holds || e.Behind || w.Keeper.Shows(e.Text, e.Bounds) || only == nil && e.TakesText() || only != nil && e.Bounds != only.Bounds {
			continue
		}
		var targets []screen.Target
		caption := before + " " + after
		if strings.ContainsFunc(caption, unicode.IsLetter) {
			targets = []screen.Target{{By: screen.ByPattern, Value: "^" + loosely(before) + "(.+?)" + loosely(after) + "$"}}
		} else {
			e.Text, e.Label, e.Lines = "", "", nil
			targets = slices.Collect(finder.TargetsFor(e))
			// Without its text, a number on a plate would pass for a picture, which only the words right beside it may name.
			e.Kind = ""
			targets = slices.AppendSeq(targets, finder.TargetsFor(e))
		}
		if caption == " " && figure.MatchString(value) && strings.ContainsFunc(value, unicode.IsLetter) {
			targets = slices.Insert(targets, 0, screen.Target{By: screen.ByPattern, Value: withAnyFigures(value)})
		}
		for _, target := range targets {
			if match, err := finder.One(target); err == nil && match.Text == value && w.public(target) {
				if len(target.Relations) > 0 {
					target.Kind, caption = keptKind(finder, target), target.Relations[0].Anchor.Value
				}
				if name == "" {
					name = w.freeName(caption)
				}
				return flow.Step{Verb: flow.Read, Target: &target, Variable: name}, true
			}
		}
	}
	return flow.Step{}, false
}

// keptKind drops a kind that adds nothing: `read right-of "Coins"` holds whether or not a plate is seen under the number.
func keptKind(finder screen.Finder, target screen.Target) screen.Kind {
	with, _ := finder.One(target) // it has just matched
	kind := target.Kind
	target.Kind = ""
	if without, err := finder.One(target); err == nil && without.Bounds == with.Bounds {
		return ""
	}
	return kind
}

// loosely is a pattern for a text whose spaces OCR may drop.
func loosely(text string) string { return strings.ReplaceAll(regexp.QuoteMeta(text), " ", " ?") }
