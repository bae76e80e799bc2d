package flow

import (
	"maps"
	"regexp/syntax"
	"slices"
	"strings"

	"mobagent/screen"
)

// maxParts bounds a step's targets, anchors and alternatives together, and with them its nesting.
const maxParts = 32

var prefixes = []screen.By{screen.ByIcon, screen.ByImage, screen.ByID, screen.ByCSS, screen.ByXPath, screen.ByPoint}

func targetWords() []string {
	words := []string{"or", "nth", "contains", "color:"}
	for _, state := range screen.States {
		words = append(words, string(state))
	}
	for _, place := range screen.Places {
		words = append(words, string(place))
	}
	for _, prefix := range prefixes {
		words = append(words, string(prefix))
	}
	return words
}

// target reads alternatives: a name, then conditions, then perhaps `or` and more.
func (p *parser) target() *screen.Target {
	target, named := p.name()
	for p.filter(&target) {
	}
	if !named && len(target.Relations) == 0 && len(target.States) == 0 {
		p.wantTarget()
	}
	if p.accept("or") {
		target.Or = p.target()
	}
	return &target
}

func (p *parser) wantTarget() {
	word := p.word()
	if prefix, _, found := strings.Cut(word, ":"); found && didYouMean(prefix+":", prefixes) != "" {
		p.fail("unknown target %s%s", p.peek(), didYouMean(prefix+":", prefixes))
	} else if isName(word) {
		p.fail("a label needs quotes: write %s", screen.Quote(p.peek().text))
	}
	p.want(`a target such as "Play", icon:back or at:50%,80%`)
}

func (p *parser) countPart(what string) {
	if p.parts++; p.parts > maxParts {
		p.fail("a step can hold at most %d %s", maxParts, what)
	}
}

// name reads a kind, something that names an element, or both.
func (p *parser) name() (target screen.Target, named bool) {
	p.countPart("targets")
	target.Kind, _ = acceptOne(p, screen.Kinds)
	switch {
	case p.atText():
		target.By, target.Value = screen.ByLabel, p.next().text
	case p.accept("contains"):
		target.By, target.Value = screen.ByWords, p.text("the words")
	case p.peek().kind == patternToken:
		target.By, target.Value = screen.ByPattern, p.next().text
		if _, err := syntax.Parse(variable().ReplaceAllString(target.Value, "x"), syntax.Perl); err != nil {
			p.fail("%w", err)
		}
	default:
		for _, prefix := range prefixes {
			if value, found := p.prefixed(string(prefix)); found {
				target.By, target.Value = prefix, value
				break
			}
		}
	}
	p.checkName(&target)
	return target, target.By != screen.ByAnything || target.Kind != ""
}

// prefixed reads the value of `prefix:value` or `prefix:"a value"`.
func (p *parser) prefixed(prefix string) (value string, found bool) {
	if p.peek().prefix == prefix {
		return p.next().text, true
	}
	if next := p.peek(); next.kind != wordToken || len(next.text) < len(prefix) || !strings.EqualFold(next.text[:len(prefix)], prefix) {
		return "", false
	}
	return p.next().text[len(prefix):], true
}

func (p *parser) checkName(target *screen.Target) {
	switch {
	case target.By == screen.ByAnything:
	case target.By == screen.ByPoint:
		if target.Value = p.pair(target.Value); !isLate(target.Value) {
			p.check(setPoint(target, target.Value))
		}
	case strings.TrimSpace(target.Value) == "" && target.By != screen.ByPattern:
		p.fail("%s names nothing", target)
	case target.By == screen.ByIcon && !variable().MatchString(target.Value):
		if _, known := screen.IconName(target.Value); !known {
			names := slices.Sorted(maps.Keys(screen.IconNames))
			if hint := didYouMean(target.Value, names); hint != "" {
				p.fail("no icon is called %q%s", target.Value, hint)
			}
			p.fail("no icon is called %q; the names are %s", target.Value, strings.Join(names, ", "))
		}
	}
}

// filter reads one filter or relation, if one comes next.
func (p *parser) filter(target *screen.Target) bool {
	if state, found := acceptOne(p, screen.States); found {
		target.States = append(target.States, state)
	} else if place, found := acceptOne(p, screen.Places); found {
		target.Relations = append(target.Relations, screen.Relation{Place: place, Anchor: p.anchor()})
	} else if target.Nth == 0 && target.LateNth == "" && p.accept("nth") {
		if target.LateNth = p.scalarWord(); !isLate(target.LateNth) {
			p.check(setNth(target, target.LateNth))
		}
	} else if word, found := p.prefixed("color:"); found {
		name, known := screen.ColorName(word)
		if !known || target.Color != "" {
			p.fail("color: takes one of %s", strings.Join(screen.Colors, ", "))
		}
		target.Color = name
	} else {
		return false
	}
	return true
}

// anchor reads a name alone, so that conditions after it belong to the outer target, or a whole target in brackets.
func (p *parser) anchor() screen.Target {
	if p.accept("(") {
		anchor := p.target()
		if !p.accept(")") {
			p.want("`)`")
		}
		return *anchor
	}
	anchor, named := p.name()
	if !named {
		p.wantTarget()
	}
	return anchor
}
