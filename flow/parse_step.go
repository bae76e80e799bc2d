package flow

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"mobagent/screen"
)

// options holds every verb, and the words that may follow its operand, in any order.
var options = map[Verb][]string{
	Launch:       {"fresh"},
	Open:         nil,
	Tap:          {"for", "times", "offset", "timeout"},
	DoubleTap:    {"times", "offset", "timeout"},
	LongPress:    {"for", "times", "offset", "timeout"},
	RightClick:   {"times", "offset", "timeout"},
	Hover:        {"for", "offset", "timeout"},
	Type:         {"into", "enter", "timeout"},
	Swipe:        {"on", "by", "for", "times", "until", "timeout"},
	Scroll:       {"on", "by", "for", "times", "until", "timeout"},
	Drag:         {"for", "times", "timeout"},
	Press:        {"times"},
	HideKeyboard: nil,
	Expect:       {"timeout"},
	Read:         {"as", "timeout"},
	Wait:         nil,
}

var (
	directions = []Direction{Up, Down, Left, Right}
	blockWords = []string{"if", "else", "end", "repeat", "for", "try"}
	// otherTools holds what other tools call our verbs.
	otherTools = map[string]Verb{
		"click": Tap, "tapon": Tap, "touch": Tap, "input": Type, "fill": Type, "enter": Type, "write": Type,
		"assert": Expect, "verify": Expect, "check": Expect, "see": Expect, "sleep": Wait, "pause": Wait,
		"goto": Open, "visit": Open, "start": Launch, "hold": LongPress, "key": Press, "back": Press + " back",
	}
	keySynonyms = map[string]screen.Key{"esc": "escape", "return": "enter", "del": "delete"}
	letterKey   = regexp.MustCompile(`^[a-z0-9]$`)
)

func (p *parser) step() *Step {
	word, optional := strings.CutSuffix(p.word(), "?")
	step := &Step{Verb: Verb(word), Optional: optional}
	allowed, known := options[step.Verb]
	if !known {
		p.unknownVerb(word)
		return nil
	}
	p.next()
	p.operand(step)
	if step.To != nil {
		allowed = options[Drag]
	}
	for seen := map[string]bool{}; ; {
		option, found := acceptOne(p, allowed)
		if !found {
			break
		}
		if seen[option] {
			p.fail("`%s` is given twice", option)
		}
		seen[option] = true
		p.option(step, option)
	}
	p.end(allowed)
	p.checkWhole(step)
	return step
}

func (p *parser) unknownVerb(word string) {
	verbs := slices.Sorted(maps.Keys(options))
	switch {
	case slices.Contains(blockWords, word):
		p.fail("`%s` belongs to a block, and this version has no blocks; `tap?` skips what is absent, and `times` repeats", word)
	case word == "do":
		p.fail("`do` needs a language model, and this version runs written steps only")
	case otherTools[word] != "":
		p.fail("unknown step %s; did you mean `%s`?", p.peek(), otherTools[word])
	case didYouMean(word, verbs) != "":
		p.fail("unknown step %s%s", p.peek(), didYouMean(word, verbs))
	default:
		p.fail("unknown step %s; the steps are %s", p.peek(), joined(verbs))
	}
}

func joined[S ~string](words []S) string {
	names := make([]string, len(words))
	for i, word := range words {
		names[i] = string(word)
	}
	return strings.Join(names, ", ")
}

// operand reads what must follow the verb.
func (p *parser) operand(step *Step) {
	switch step.Verb {
	case Launch:
		step.Text = p.app()
	case Open:
		if next := p.peek(); next.text == "" || next.kind == patternToken || next.prefix != "" {
			p.want("a URL")
		}
		step.Text = p.next().text
	case Type:
		step.Text = p.text("the text to type")
	case Swipe, Scroll, Drag:
		p.path(step)
	case Press:
		step.Key = p.key()
	case Wait:
		if p.atText() && p.peek().kind == stringToken || p.word() == "for" || p.word() == "until" {
			p.fail("`wait` takes a time such as 500ms; to wait for something, `expect` it")
		}
		step.Duration = p.duration()
	case Expect:
		step.Not = p.accept("not")
		step.Target = p.target()
	case Read:
		if !p.accept("app") {
			step.Target = p.target()
		}
	case HideKeyboard:
	default:
		step.Target = p.target()
	}
}

// app reads a name in quotes, or bare words up to a closing `fresh`.
func (p *parser) app() string {
	if next := p.peek(); next.kind == stringToken && next.prefix == "" && next.text != "" {
		return p.next().text
	}
	var words []string
	for p.word() != "" && (len(words) == 0 || len(p.tokens) > 1 || p.word() != "fresh") {
		words = append(words, p.next().text)
	}
	if len(words) == 0 {
		p.want("an app's package or name")
	}
	return strings.Join(words, " ")
}

// path reads a stroke's direction, or its two ends.
func (p *parser) path(step *Step) {
	if step.Verb != Scroll && p.accept("from") || step.Verb == Drag {
		step.Target = p.target()
		if !p.accept("to") {
			p.want("`to` and a second target")
		}
		step.To = p.target()
		return
	}
	var found bool
	if step.Direction, found = acceptOne(p, directions); found {
		return
	}
	if step.Direction = Down; step.Verb == Swipe || p.word() != "until" {
		p.want("a direction (" + joined(directions) + ")")
	}
}

func (p *parser) key() screen.Key {
	if p.peek().kind == endToken {
		p.want("a key")
	}
	written := p.next()
	name := strings.ReplaceAll(strings.ToLower(written.text), "_", "-")
	key := cmp.Or(keySynonyms[name], screen.Key(name))
	if !slices.Contains(screen.Keys, key) && !letterKey.MatchString(name) {
		p.fail("unknown key %s%s", written, cmp.Or(didYouMean(name, screen.Keys), "; the keys are "+joined(screen.Keys)+", a letter or a digit"))
	}
	return key
}

func (p *parser) option(step *Step, option string) {
	switch option {
	case "fresh":
		step.Fresh = true
	case "enter":
		step.Enter = true
	case "into", "on":
		step.Target = p.target()
	case "until":
		step.Until = p.target()
	case "for":
		step.Duration = p.duration()
	case "timeout":
		step.Timeout = new(p.duration())
	case "times":
		step.Times = p.count()
	case "by":
		step.Distance = p.distance()
	case "offset":
		step.Offset = p.position(p.next().text)
	case "as":
		if p.word() == "" || !isName(p.peek().text) {
			p.want("a variable's name, such as coins")
		}
		step.Variable = p.next().text
	}
}

func (p *parser) checkWhole(step *Step) {
	switch {
	case step.Optional && step.Verb == Expect:
		p.fail("`expect` cannot be optional")
	case step.Optional && (step.Target == nil || step.Verb == Read):
		p.fail("only a step that acts on a target can be optional; remove the `?`")
	case step.Verb == Read && step.Variable == "":
		p.fail("say where the value goes: add `as NAME`")
	case step.Until != nil && step.Times > 0:
		p.fail("`until` and `times` cannot be combined")
	}
}
