package flow

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"mobagent/screen"
)

// An Expr is a text, a number, arithmetic or a comparison.
type Expr struct {
	Op          string // empty for Text alone; a function has no Left
	Left, Right *Expr
	Text        string
	Number      bool // Text was written as a number, without quotes
}

// A Cell is a value of a row or a list.
type Cell struct {
	Column string `json:"column,omitempty"` // empty in a list, and in a row that goes by position
	Value  *Expr  `json:"value"`
}

// functions take one operand. `count` gives the number of a list's items.
var functions = []string{"-", "count", "round", "floor"}

// level is the index in operators, or beyond it for what needs no brackets.
func (e *Expr) level() int {
	if e.Left == nil {
		return len(operators)
	}
	return slices.IndexFunc(operators, func(ops []string) bool { return slices.Contains(ops, e.Op) })
}

func (e *Expr) String() string {
	bracketed := func(operand *Expr, level int) string {
		if operand.level() < level {
			return "(" + operand.String() + ")"
		}
		return operand.String()
	}
	switch {
	case e.Left != nil:
		return bracketed(e.Left, e.level()) + " " + e.Op + " " + bracketed(e.Right, e.level()+1)
	case e.Op == "-":
		return e.Op + bracketed(e.Right, e.level())
	case e.Op != "":
		return e.Op + " " + bracketed(e.Right, e.level())
	case e.Number, e.Text != "" && leadingVariable().FindString(e.Text) == e.Text:
		return e.Text
	}
	return screen.Quote(e.Text)
}

// Eval gives the value of a filled expression that is no comparison.
func (e *Expr) Eval() (string, error) {
	if e.Op == "" && !e.Number {
		return e.Text, nil
	}
	n, err := e.number()
	if err != nil {
		return "", err
	}
	return formatNumber(n)
}

func (e *Expr) number() (*big.Rat, error) {
	switch e.Op {
	case "":
		return parseNumber(e.Text, e.Number)
	case "count":
		list, err := e.Right.Eval()
		return big.NewRat(int64(len(Items(list))), 1), err
	}
	a := new(big.Rat)
	b, err := e.Right.number()
	if err == nil && e.Left != nil {
		a, err = e.Left.number()
	}
	switch {
	case err != nil:
		return nil, err
	case e.Op == "+":
		return a.Add(a, b), nil
	case e.Op == "-":
		return a.Sub(a, b), nil
	case e.Op == "*":
		return a.Mul(a, b), nil
	case e.Op == "floor":
		return floor(b), nil
	case e.Op == "round":
		return floor(b.Add(b, big.NewRat(1, 2))), nil
	case b.Sign() == 0:
		return nil, errors.New("that divides by zero")
	case e.Op == "/":
		return a.Quo(a, b), nil
	}
	return a.Sub(a, b.Mul(b, floor(new(big.Rat).Quo(a, b)))), nil
}

func floor(n *big.Rat) *big.Rat { return new(big.Rat).SetInt(new(big.Int).Div(n.Num(), n.Denom())) }

// Holds reports whether a filled comparison is true.
func (e *Expr) Holds() (bool, error) {
	if e.Op == "contains" {
		text, err := e.Left.Eval()
		part, fault := e.Right.Eval()
		if fault == nil && strings.TrimSpace(part) == "" {
			fault = errors.New("every text contains the empty one, so this would prove nothing")
		}
		return strings.Contains(Fold(text), Fold(part)), errors.Join(err, fault)
	}
	if equality := e.Op == "==" || e.Op == "!="; equality && e.comparesTexts() {
		return (Fold(e.Left.Text) == Fold(e.Right.Text)) == (e.Op == "=="), nil
	}
	a, err := e.Left.number()
	if err != nil {
		return false, err
	}
	b, err := e.Right.number()
	if err != nil {
		return false, err
	}
	holdsFor := map[int][]string{-1: {"<", "<=", "!="}, 0: {"==", "<=", ">="}, 1: {">", ">=", "!="}}
	return slices.Contains(holdsFor[a.Cmp(b)], e.Op), nil
}

// comparesTexts reports whether an equality is not about amounts: codes such as 007, and prices in two currencies, are texts.
func (e *Expr) comparesTexts() bool {
	a, b := e.Left, e.Right
	if a.Op != "" || b.Op != "" || a.Number || b.Number {
		return false
	}
	unitA, isA := amountUnit(a.Text)
	unitB, isB := amountUnit(b.Text)
	return !isA || !isB || a.Text == b.Text || unitA != "" && unitB != "" && unitA != unitB
}

// Fold drops what comparisons of texts ignore: letter case, and the kind and amount of space.
func Fold(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), " ")) }

// Items splits a list, which is a value with an item on each line.
func Items(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == '\n' || r == '\r' })
}

// List joins items, each on one line, and leaves out empty ones.
func List(items ...string) string {
	var lines []string
	for _, item := range items {
		if item != "" {
			lines = append(lines, strings.Join(Items(item), " "))
		}
	}
	return strings.Join(lines, "\n")
}

// MarshalText writes the expression as a flow has it.
func (e *Expr) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// UnmarshalText reads a value or a comparison.
func (e *Expr) UnmarshalText(text []byte) error {
	p := newParser(string(text))
	p.arithmetic = true
	*e = *p.expr(0)
	if p.end(nil); p.err != nil {
		return fmt.Errorf("in the value %s: %w", token{text: string(text)}, p.err)
	}
	return nil
}
