package flow

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
)

// operators lists the binary operators, the loosest first.
var operators = [][]string{{"==", "!=", "<", "<=", ">", ">=", "contains"}, {"+", "-"}, {"*", "/", "%"}}

var operatorSpellings = map[string]string{"=": "==", "≠": "!=", "≤": "<=", "≥": ">=", "×": "*", "÷": "/"}

func (p *parser) operator(level int) string {
	word := cmp.Or(operatorSpellings[p.word()], p.word())
	if !slices.Contains(operators[level], word) {
		return ""
	}
	p.next()
	return word
}

// comparison reads one if it comes next. What starts like one may be a target, as "Play" and ${label} are.
func (p *parser) comparison() *Expr {
	ahead := *p
	ahead.arithmetic = true
	if first := ahead.next(); isName(first.text) && first.kind == wordToken && ahead.operator(0) != "" && ahead.word() != "" {
		p.fail("a variable is written ${%s}", first.text)
	}
	ahead = *p
	ahead.arithmetic = true
	left := ahead.expr(1)
	op := ahead.operator(0)
	if op == "" {
		return nil
	}
	*p = ahead
	return &Expr{Op: op, Left: left, Right: p.expr(1)}
}

func (p *parser) expr(level int) *Expr {
	if level == len(operators) {
		return p.term()
	}
	left := p.expr(level + 1)
	for op := p.operator(level); op != ""; op = p.operator(level) {
		left = &Expr{Op: op, Left: left, Right: p.expr(level + 1)}
	}
	return left
}

func (p *parser) term() *Expr {
	p.countPart("values")
	switch word := p.word(); {
	case p.atText():
		return &Expr{Text: p.next().text}
	case p.accept("("):
		inner := p.expr(1)
		if !p.accept(")") {
			p.want("`)`")
		}
		return inner
	case slices.Contains(functions, word):
		p.next()
		return &Expr{Op: word, Right: p.term()}
	case word != "" && word[0] >= '0' && word[0] <= '9':
		written := p.next().text
		_, err := parseNumber(written, true)
		p.check(err)
		return &Expr{Text: written, Number: true}
	case isName(word):
		p.fail("write a variable as ${%s}, and a text as \"%[1]s\"", p.peek().text)
	default:
		p.want("a number, a text in quotes or a ${variable}")
	}
	return &Expr{}
}

// storage reads the operands of `set`, `append` and `for`.
func (p *parser) storage(step *Step) {
	p.arithmetic = true
	switch step.Verb {
	case Set:
		step.Variable = p.variableName()
		p.accept("=", "to")
		step.Value = p.expr(1)
	case Append:
		step.Cells = p.cells()
		if !p.accept("to") {
			p.want("`to` and a CSV file or a list")
		}
		p.arithmetic = false
		if name := p.peek(); name.kind == wordToken && isName(name.text) && filepath.Ext(name.text) == "" {
			step.Variable = p.variableName()
		} else {
			step.File = p.file(".csv", ".tsv")
		}
	default:
		if step.Variable = p.variableName(); !p.accept("in") {
			p.want("`in` and a CSV file or a list")
		}
		ahead := *p
		ahead.arithmetic = false
		if name := ahead.path(""); isTable(name) {
			*p, step.File = ahead, name
		} else if isName(p.word()) {
			p.want("a file that ends in .csv, or a list such as ${names} or \"a\", \"b\"")
		} else {
			step.Cells = p.cells()
		}
	}
	p.arithmetic = false
	for i, cell := range step.Cells {
		if (cell.Column != "") != (step.Cells[0].Column != "") || cell.Column != "" && step.File == "" {
			p.fail("name the column of every value that goes to a CSV file, or of none")
		} else if cell.Column != "" && slices.ContainsFunc(step.Cells[:i], func(c Cell) bool { return strings.EqualFold(c.Column, cell.Column) }) {
			p.fail("the column %q is given twice", cell.Column)
		} else if step.Verb == For && i == 0 && isTable(cell.Value.Text) {
			p.fail("`for` goes through one file")
		}
	}
}

func isTable(name string) bool {
	return slices.Contains([]string{".csv", ".tsv"}, strings.ToLower(filepath.Ext(name)))
}

func (p *parser) cells() (cells []Cell) {
	const maxCells = 256 // columns of a wide table
	for len(cells) == 0 || p.accept(",") || p.atText() {
		var cell Cell
		ahead := *p
		if name := ahead.next(); (name.kind == stringToken || isName(name.text)) && name.text != "" && ahead.accept("=") {
			*p, cell.Column = ahead, name.text
		}
		p.parts = 0
		if cell.Value = p.expr(1); cell.Value.Number && strings.Contains(cell.Value.Text, ",") {
			p.fail("is %s one value or several? Quote it, or put a space after the comma", cell.Value.Text)
		}
		if cells = append(cells, cell); len(cells) > maxCells {
			p.fail("a step can hold at most %d values", maxCells)
		}
	}
	return cells
}
