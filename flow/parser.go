package flow

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mobagent/screen"
)

// A parser reads one line. It keeps its first error and reads nothing after it, so that the grammar needs no checks.
type parser struct {
	rest       string // of the line
	arithmetic bool
	parts      int // targets and operands read so far
	err        error
}

func newParser(line string) *parser {
	p := &parser{rest: line}
	if len(line) > MaxLineBytes {
		p.fail("the line is longer than %d KB", MaxLineBytes>>10)
	}
	return p
}

func (p *parser) fail(format string, args ...any) {
	if p.err == nil {
		p.err, p.rest = fmt.Errorf(format, args...), ""
	}
}

func (p *parser) check(err error) {
	if err != nil {
		p.fail("%w", err)
	}
}

// want fails with what should have come next.
func (p *parser) want(what string) {
	switch next := p.peek(); {
	case next.kind == endToken:
		p.fail("expected %s, but the line ends", what)
	case strings.Contains(next.text, "${"):
		p.fail("expected %s, not %s; a variable cannot stand here", what, next)
	default:
		p.fail("expected %s, not %s", what, next)
	}
}

func (t token) String() string {
	const shown = 40 // runes, enough to recognise it
	if runes := []rune(t.text); len(runes) > shown {
		t.text = string(runes[:shown]) + "…"
	}
	if t.kind == patternToken {
		return "/" + t.text + "/"
	}
	return t.prefix + strconv.Quote(t.text)
}

func (p *parser) peek() token {
	rest := p.rest
	next := p.next()
	if p.err == nil {
		p.rest = rest
	}
	return next
}

func (p *parser) next() token {
	next, rest, err := lex(p.rest, p.arithmetic)
	if err != nil {
		p.fail("%w", err)
		return token{}
	}
	p.rest = rest
	return next
}

func (p *parser) atEnd() bool { return p.peek().kind == endToken }

var plainDashes = strings.NewReplacer("‐", "-", "‑", "-", "–", "-", "−", "-")

// word is the next token as a keyword, or empty if it is quoted.
func (p *parser) word() string {
	if next := p.peek(); next.kind == wordToken {
		return plainDashes.Replace(strings.ToLower(next.text))
	}
	return ""
}

func (p *parser) accept(keywords ...string) bool {
	_, found := acceptOne(p, keywords)
	return found
}

func acceptOne[S ~string](p *parser, keywords []S) (S, bool) {
	word := S(p.word())
	if !slices.Contains(keywords, word) {
		return "", false
	}
	p.next()
	return word, true
}

// end fails if anything is left, suggesting the nearest of the words that could have come.
func (p *parser) end(options []string) {
	if !p.atEnd() {
		p.fail("unexpected %s%s", p.peek(), didYouMean(p.word(), slices.Concat(options, targetWords())))
	}
}

func didYouMean[S ~string](word string, options []S) string {
	if near := screen.Nearest(word, options, 1); len(near) > 0 && string(near[0]) != word {
		return fmt.Sprintf("; did you mean `%s`?", near[0])
	}
	return ""
}

// text reads a string, or a bare variable.
func (p *parser) text(what string) string {
	if !p.atText() {
		p.want(what + " in quotes")
	}
	return p.next().text
}

func (p *parser) atText() bool {
	next := p.peek()
	return next.kind == stringToken && next.prefix == "" || next.kind == wordToken && variable().FindString(next.text) == next.text
}

// bareOrQuoted reads a name that needs quotes only if it has spaces.
func (p *parser) bareOrQuoted(what string) string {
	next := p.peek()
	if next.text == "" || next.kind == patternToken || next.prefix != "" {
		p.want(what)
	}
	return p.next().text
}

// path reads a file's name. Unlike a pattern, it may start with a slash.
func (p *parser) path(what string) string {
	if rest := strings.TrimLeftFunc(p.rest, blank); strings.HasPrefix(rest, "/") {
		p.rest = "." + rest
		return strings.TrimPrefix(p.next().text, ".")
	}
	return p.bareOrQuoted(what)
}

func (p *parser) variableName() string {
	name := p.peek().text
	if found := variable().FindStringSubmatch(name); found != nil && found[0] == name {
		name = found[1]
	}
	if p.word() == "" || !isName(name) {
		p.want("a variable's name, such as coins")
	}
	p.next()
	return name
}
