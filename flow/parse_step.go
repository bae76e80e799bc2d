package flow

import (
	"maps"
	"slices"
	"strings"
)

// options holds every verb, and the words that may follow its operand, in any order.
var options = map[Verb][]string{
	Launch:     {"fresh"},
	Open:       {"new-tab"},
	Tap:        {"for", "times", "offset", "timeout"},
	DoubleTap:  {"times", "offset", "timeout"},
	LongPress:  {"for", "times", "offset", "timeout"},
	RightClick: {"times", "offset", "timeout"},
	Hover:      {"for", "offset", "timeout"},
	Type:       {"into", "enter", "timeout"},
	Swipe:      {"on", "by", "for", "times", "until", "timeout"},
	Scroll:     {"on", "by", "for", "times", "until", "timeout"},
	ScrollTo:   {"timeout"},
	Drag:       {"for", "times", "timeout"},
	Press:      {"for", "times"},
	Expect:     {"tolerance", "timeout"},
	Read:       {"as", "timeout"},
	Screenshot: {"full"},
	Do:         {"as", "max", "timeout"},
	Focus:      {"timeout"},
	Select:     {"timeout"},
	Fire:       {"timeout"},
	SwitchTab:  {"timeout"},
	If:         {"tolerance", "timeout"},
	Repeat:     {"max", "tolerance", "timeout"},
	For:        {"max"},

	HideKeyboard: nil, Wait: nil, Set: nil, Append: nil, Fail: nil, Forward: nil, Reload: nil, Clear: nil, CloseTab: nil,
	OnDialog: nil, Try: nil, Whenever: nil, Include: nil, Break: nil, Continue: nil,
	Stop: nil, ClearData: nil, Grant: nil, Install: nil,
}

// otherTools holds what other tools call our verbs.
var otherTools = map[string]Verb{
	"click": Tap, "tapon": Tap, "touch": Tap, "input": Type, "fill": Type, "enter": Type, "write": Type,
	"assert": Expect, "verify": Expect, "check": Expect, "see": Expect, "sleep": Wait, "pause": Wait,
	"goto": Open, "visit": Open, "start": Launch, "hold": LongPress, "key": Press, "refresh": Reload,
	"while": "repeat while", "until": "repeat until", "loop": Repeat, "foreach": For, "catch": "else", "elif": "else if",
	"elseif": "else if", "endif": "end", "done": "end", "let": Set, "import": Include, "when": Whenever,
	"stopapp": Stop, "force-stop": Stop, "kill": Stop, "terminate": Stop, "clearstate": ClearData, "allow": Grant,
}

func (p *parser) step() Step {
	word, optional := strings.CutSuffix(p.word(), "?")
	step := Step{Verb: Verb(word), Optional: optional}
	if _, known := options[step.Verb]; !known && word != "back" {
		p.unknownVerb(word)
		return Step{}
	}
	p.next()
	p.operand(&step)
	allowed := options[step.Verb]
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
		p.option(&step, option)
	}
	p.end(allowed)
	p.checkWhole(&step)
	return step
}

func (p *parser) unknownVerb(word string) {
	verbs := slices.Sorted(maps.Keys(options))
	switch hint := didYouMean(word, append(verbs, "else", "end", "tags")); {
	case p.atEnd():
		p.want("a step")
	case otherTools[word] != "":
		p.fail("unknown step %s; did you mean `%s`?", p.peek(), otherTools[word])
	case hint != "":
		p.fail("unknown step %s%s", p.peek(), hint)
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

func (p *parser) option(step *Step, option string) {
	switch option {
	case "fresh":
		step.Fresh = true
	case "enter":
		step.Enter = true
	case "new-tab":
		step.NewTab = true
	case "full":
		step.Full = true
	case "into", "on":
		step.Target = p.target()
	case "until":
		step.Until = p.target()
	case "as":
		step.Variable = p.variableName()
	default:
		p.scalar(step, option)
	}
}

func (p *parser) checkWhole(step *Step) {
	has := func(name string) bool { return step.scalar(name) != "" }
	switch {
	case step.Optional && step.Verb == Expect:
		p.fail("`expect` cannot be optional")
	case step.Optional && step.Verb != Set && (step.Target == nil || step.Verb == Read || step.IsBlock()):
		p.fail("only a step that acts on a target can be optional; remove the `?`")
	case step.Verb == Read && step.Variable == "":
		p.fail("say where the value goes: add `as NAME`")
	case step.Until != nil && has("times"):
		p.fail("`until` and `times` cannot be combined")
	case has("tolerance") && step.Subject != Screen:
		p.fail("`tolerance` is for comparing the screen with a picture, as in `expect screen home.png tolerance 2%%`")
	case has("timeout") && step.Value != nil:
		p.fail("a comparison has nothing to wait for; to wait for a value, `read` it inside `repeat until`")
	case has("timeout") && step.Verb == Repeat && step.Loop == "":
		p.fail("`timeout` belongs to the test of `repeat until` or `repeat while`")
	case step.Full && step.File == "":
		p.fail("name the file, as in `screenshot page.png full`")
	}
}
