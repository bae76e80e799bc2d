package flow

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"mobagent/screen"
)

const (
	// maxCount bounds `times` and `nth`, far above any real use.
	maxCount = 1_000_000
	// maxDuration catches a slip of the unit.
	maxDuration = 24 * time.Hour
)

// A parser reads one line. It keeps its first error and reads nothing after it, so that the grammar needs no checks.
type parser struct {
	tokens []token
	parts  int // targets read so far
	err    error
}

func newParser(line string) (*parser, error) {
	tokens, err := lex(line)
	return &parser{tokens: tokens}, err
}

func (p *parser) fail(format string, args ...any) {
	if p.err == nil {
		p.err, p.tokens = fmt.Errorf(format, args...), nil
	}
}

// want fails with what should have come next.
func (p *parser) want(what string) {
	switch next := p.peek(); {
	case next.kind == endToken:
		p.fail("expected %s, but the line ends", what)
	case strings.Contains(next.text, "${"):
		p.fail("expected %s, not %s; a variable stands only for text", what, next)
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
	if len(p.tokens) == 0 {
		return token{}
	}
	return p.tokens[0]
}

func (p *parser) next() token {
	next := p.peek()
	p.tokens = p.tokens[min(1, len(p.tokens)):]
	return next
}

var plainDashes = strings.NewReplacer("‐", "-", "‑", "-", "–", "-", "−", "-")

// word is the next token as a keyword, or empty if it is quoted.
func (p *parser) word() string {
	if p.peek().kind != wordToken {
		return ""
	}
	return plainDashes.Replace(strings.ToLower(p.peek().text))
}

func (p *parser) accept(keyword string) bool {
	_, found := acceptOne(p, []string{keyword})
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
	if len(p.tokens) > 0 {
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
	return next.kind == stringToken && next.prefix == "" || next.kind == wordToken && variable.FindString(next.text) == next.text
}

func (p *parser) count() int {
	n, err := strconv.Atoi(p.word())
	if err != nil || n < 1 || n > maxCount {
		p.want(fmt.Sprintf("a number from 1 to %d", maxCount))
	}
	p.next()
	return n
}

func (p *parser) duration() time.Duration {
	d, err := time.ParseDuration(p.word())
	if err != nil || d < 0 || d > maxDuration {
		p.want("a time such as 500ms or 3s (24h at most)")
	}
	p.next()
	return d
}

var lengthSyntax = regexp.MustCompile(`^([-+]?\d{1,6}(?:\.\d{1,6})?)(%|px|)$`)

func parseLength(text string) (screen.Length, bool) {
	found := lengthSyntax.FindStringSubmatch(text)
	if found == nil {
		return screen.Length{}, false
	}
	value, err := strconv.ParseFloat(found[1], 64)
	return screen.Length{Value: value, Percent: found[2] == "%"}, err == nil
}

func (p *parser) distance() screen.Length {
	length, ok := parseLength(p.word())
	if !ok || length.Value <= 0 || (length.Percent && length.Value > 100) {
		p.want("a distance such as 40% or 300")
	}
	p.next()
	return length
}

// position reads X,Y, of which text is the start.
func (p *parser) position(text string) screen.Position {
	if strings.HasSuffix(text, ",") {
		text += p.next().text
	}
	first, second, _ := strings.Cut(plainDashes.Replace(strings.ToLower(text)), ",")
	x, okX := parseLength(first)
	y, okY := parseLength(second)
	if !okX || !okY {
		p.fail("expected X,Y in pixels or per cent, such as 50%%,80%%, not %q", text)
	}
	return screen.Position{X: x, Y: y}
}
