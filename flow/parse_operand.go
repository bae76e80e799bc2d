package flow

import (
	"path/filepath"
	"slices"
	"strings"
)

var directions = []Direction{Up, Down, Left, Right}

// operand reads what must follow the verb.
func (p *parser) operand(step *Step) {
	switch step.Verb {
	case Launch, Stop, ClearData:
		step.Text = p.app()
	case Grant:
		p.grant(step)
	case Install:
		step.File = p.path("an APK's file")
	case Open:
		step.Text = p.path("a URL")
	case Type:
		step.Text = p.text("the text to type")
	case Do, Fail:
		if step.Text = p.text("some words"); strings.TrimSpace(step.Text) == "" {
			p.fail("`%s` needs some words", step.Verb)
		}
	case Swipe, Scroll, Drag:
		p.stroke(step)
	case "back":
		step.Verb, step.Key = Press, "back"
	case Press:
		p.scalar(step, "key")
	case Wait:
		if p.peek().kind == stringToken && !isLate(p.peek().text) || p.word() == "for" || p.word() == "until" {
			p.fail("`wait` takes a time such as 500ms; to wait for something, `expect` it")
		}
		p.scalar(step, "for")
	case Expect, If:
		p.test(step)
	case Read:
		p.reading(step)
	case Screenshot:
		if !p.atEnd() && p.word() != "full" {
			step.File = p.file(".png")
		}
	case Set, Append, For:
		p.storage(step)
	case Repeat:
		p.loop(step)
	case Include:
		if step.File = p.path("a flow's file"); variable().MatchString(step.File) {
			p.fail("a flow is included before it runs, so its name cannot have a variable; choose with `if`")
		}
	case Clear, Select, Fire, SwitchTab, OnDialog:
		p.pageOperand(step)
	case HideKeyboard, Forward, Reload, CloseTab, Try, Break, Continue:
	default:
		step.Target = p.target()
	}
}

// file reads the name of a file that a step writes, whose ending keeps a slip from overwriting something else.
func (p *parser) file(endings ...string) string {
	name := p.path("a file's name")
	if !slices.Contains(endings, strings.ToLower(filepath.Ext(name))) {
		p.fail("the file's name must end in %s", endings[0])
	}
	return name
}

// stroke reads a direction, or two ends.
func (p *parser) stroke(step *Step) {
	if step.Verb == Scroll && p.accept("to") {
		step.Verb, step.Target = ScrollTo, p.target()
		return
	}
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

// test reads what `expect`, `if`, `until` and `while` ask.
func (p *parser) test(step *Step) {
	step.Not = p.accept("not")
	for _, subject := range []Subject{App, URL, Title} {
		if text, found := p.prefixed(string(subject) + ":"); found {
			if step.Subject, step.Text = subject, text; strings.TrimSpace(text) == "" {
				p.fail("%s: names nothing", subject)
			}
			return
		}
	}
	if p.accept("screen") {
		step.Subject, step.File = Screen, p.path("a picture's file")
	} else if step.Value = p.comparison(); step.Value == nil {
		step.Target = p.target()
	}
}

func (p *parser) loop(step *Step) {
	var tested bool
	if step.Loop, tested = acceptOne(p, []Loop{Until, While}); tested {
		p.test(step)
	} else if !p.atEnd() && p.word() != "max" {
		if hint := didYouMean(p.word(), []Loop{Until, While}); hint != "" {
			p.fail("unexpected %s%s", p.peek(), hint)
		}
		p.scalar(step, "times")
		p.accept("times")
	}
}

func (p *parser) reading(step *Step) {
	ahead := *p
	subject, _ := acceptOne(&ahead, []Subject{App, URL, Title, Dialog, Count, All, WholeText, HTML, Attribute})
	if subject == Attribute {
		step.Text = ahead.bareOrQuoted("the attribute's name")
	}
	whole := slices.Contains([]Subject{App, URL, Title, Dialog}, subject)
	// Without `of`, the word `text` is a target's kind.
	if subject != "" && (whole || ahead.accept("of") || subject != WholeText) {
		*p, step.Subject = ahead, subject
	}
	if !whole {
		step.Target = p.target()
	}
}

func (p *parser) pageOperand(step *Step) {
	switch step.Verb {
	case Clear:
		var found bool
		if step.Subject, found = acceptOne(p, []Subject{Cookies, Cache, SiteData}); !found {
			p.want("`cookies`, `cache` or `storage` (to empty a field, `type \"\" into` it; to reset an app, `clear-data` it)")
		}
	case Select:
		if step.Text = p.text("the option"); !p.accept("in", "from") {
			p.want("`in` and the list")
		}
		step.Target = p.target()
	case Fire:
		if step.Text = p.bareOrQuoted("an event such as change"); !p.accept("on") {
			p.want("`on` and a target")
		}
		step.Target = p.target()
	case SwitchTab:
		step.Text = p.bareOrQuoted("a tab's number, or words of its title or URL")
	default:
		if step.Not = p.accept("dismiss"); !step.Not && !p.accept("accept") {
			p.want("`accept` or `dismiss`")
		}
		if !step.Not && p.atText() {
			step.Text = p.next().text
		}
	}
}
