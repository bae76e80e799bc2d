package flow

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const (
	// MaxDepth is how deep blocks and includes can lie inside one another. Each `else if` is one level.
	MaxDepth = 64
	// MaxSteps is how many a flow can have with those that it includes: days of work. Each takes memory, however short it is.
	MaxSteps = 250_000
)

var tagComment = regexp.MustCompile(`^\s*#\s*(?i:tags):(.*)`)

var (
	errTooDeep = fmt.Errorf("blocks and includes lie more than %d deep here", MaxDepth)
	errTooLong = fmt.Errorf("the flow has more than %d steps; use `repeat` or `for`, or split it into several", MaxSteps)
)

// A builder puts a flow's lines into blocks.
type builder struct {
	flow   *Flow
	open   []openBlock // the innermost last
	steps  int
	faults []error
}

type openBlock struct {
	Step
	inElse  bool
	chained bool // an `else if`, which its `if`'s end closes too
}

func parseLines(name, text string) (*Flow, error) {
	b := builder{flow: &Flow{Name: name}}
	pos := Pos{File: name}
	for line := range strings.SplitSeq(text, "\n") {
		pos.Line++
		p := newParser(line)
		if b.line(p, pos); p.err == nil {
			continue
		}
		if errors.Is(p.err, errEncoding) || errors.Is(p.err, errTooLong) {
			return nil, &Error{pos, p.err}
		}
		if b.faults = append(b.faults, &Error{pos, p.err}); len(b.faults) == maxErrors || errors.Is(p.err, errTooDeep) {
			return nil, errors.Join(b.faults...)
		}
	}
	for _, block := range b.open {
		if !block.chained && len(b.faults) < maxErrors {
			b.faults = append(b.faults, &Error{block.Pos, fmt.Errorf("this `%s` is never closed; add `end` after its last step", block.Verb)})
		}
	}
	if len(b.faults) > 0 {
		return nil, errors.Join(b.faults...)
	}
	return b.flow, nil
}

func (b *builder) line(p *parser, pos Pos) {
	switch {
	case p.atEnd():
		if found := tagComment.FindStringSubmatch(p.rest); found != nil {
			b.tags(newParser(found[1])) // a comment has no faults
		}
	case p.accept("tags", "tags:", "tag"):
		b.tags(p)
	case p.accept("end"):
		b.end(p)
	case p.accept("else"):
		b.otherwise(p, pos)
	default:
		step := p.step()
		step.Pos = pos
		b.add(p, step, false)
	}
}

// add takes a faulty block too, so that its `end` is no second fault.
func (b *builder) add(p *parser, step Step, chained bool) {
	if b.steps++; b.steps > MaxSteps {
		p.check(errTooLong)
	}
	if step.Verb == Break || step.Verb == Continue {
		if !b.inLoop() {
			p.fail("`%s` belongs inside a `repeat` or a `for`", step.Verb)
		}
	}
	if !step.IsBlock() {
		b.place(step)
	} else if b.open = append(b.open, openBlock{Step: step, chained: chained}); len(b.open) > MaxDepth {
		p.check(errTooDeep)
	}
}

func (b *builder) inLoop() bool {
	for _, block := range slices.Backward(b.open) {
		if block.Verb != If && block.Verb != Try {
			return block.Verb != Whenever
		}
	}
	return false
}

func (b *builder) place(step Step) {
	steps := &b.flow.Steps
	if len(b.open) > 0 {
		block := &b.open[len(b.open)-1]
		if steps = &block.Body; block.inElse {
			steps = &block.Else
		}
	}
	*steps = append(*steps, step)
}

func (b *builder) otherwise(p *parser, pos Pos) {
	if len(b.open) == 0 {
		p.fail("`else` belongs inside an `if` or a `try`")
		return
	}
	block := &b.open[len(b.open)-1]
	if block.inElse {
		p.fail("the `%s` of line %d has an `else` already", block.Verb, block.Pos.Line)
	} else if block.Verb != If && block.Verb != Try {
		p.fail("`else` belongs inside an `if` or a `try`, and the `%s` of line %d is still open", block.Verb, block.Pos.Line)
	}
	if block.inElse = true; p.word() == string(If) {
		step := p.step()
		step.Pos = pos
		b.add(p, step, true)
	}
	p.end([]string{string(If)})
}

func (b *builder) end(p *parser) {
	if len(b.open) == 0 {
		p.fail("this `end` closes nothing")
		return
	}
	for {
		block := b.open[len(b.open)-1]
		b.open = b.open[:len(b.open)-1]
		b.place(block.Step)
		if !block.chained {
			p.accept(string(block.Verb)) // as in `end if`
			p.end(nil)
			return
		}
	}
}

func (b *builder) tags(p *parser) {
	if len(b.open) > 0 {
		p.fail("tags are the whole flow's; move this line out of the block")
	}
	for more := true; more; more = !p.atEnd() {
		for tag := range strings.FieldsFuncSeq(p.bareOrQuoted("a tag such as smoke"), func(r rune) bool { return r == ',' }) {
			p.check(b.flow.addTag(tag))
		}
	}
}

func (f *Flow) addTag(tag string) error {
	const maxTags = 100 // far more than a suite can make use of
	if tag = strings.ToLower(tag); !isName("_"+tag) || tag == "" || len(f.Tags) == maxTags {
		return expected(fmt.Sprintf("up to %d tags of letters, digits, - and _", maxTags), tag)
	}
	if !slices.Contains(f.Tags, tag) {
		f.Tags = append(f.Tags, tag)
	}
	return nil
}
