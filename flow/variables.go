package flow

import (
	"fmt"
	"slices"
	"strings"

	"mobagent/flow/table"
)

const (
	namePattern = `[\pL_][\pL\pN_.-]*`
	// variablePattern lets a column keep the spaces of its heading, as in ${row.First name}.
	variablePattern = `\$\{(` + namePattern + `|` + namePattern + `\.[\pL\pN_ ()#%/-]+|\$)\}`
	// dollar stands for a plain $ before a brace, which a flow writes as \${.
	dollar = "${$}"
	// MaxValueBytes is the size of the largest value, which keeps a loop that doubles one from filling the memory.
	MaxValueBytes = 8 << 20
)

var (
	variable        = lazily(variablePattern)
	leadingVariable = lazily(`^` + variablePattern)
	wholeName       = lazily(`^` + namePattern + `$`)
)

func isName(text string) bool { return wholeName().MatchString(text) }

// CheckName returns why a variable cannot have this name.
func CheckName(name string) error {
	if !isName(name) {
		return fmt.Errorf("%q is no name for a variable: use letters, digits and _, starting with a letter", name)
	}
	return nil
}

// Literal returns a step's text that Fill turns into exactly this one, whatever it holds.
func Literal(text string) string { return strings.ReplaceAll(text, "${", dollar+"{") }

// ColumnVariable is the variable that holds a row's cell inside `for row in FILE.csv`.
func ColumnVariable(row, column string) string { return row + "." + table.Key(column) }

func asColumn(name string) string {
	if row, column, found := strings.Cut(name, "."); found {
		return ColumnVariable(row, column)
	}
	return name
}

// Variables lists the names that the step's own line uses, as they are written.
func (s Step) Variables() (names []string) {
	for _, found := range variable().FindAllStringSubmatch(s.String(), -1) {
		if found[0] != dollar {
			names = append(names, found[1])
		}
	}
	return names
}

// Columns lists the columns that the body of a `for` uses.
func (s Step) Columns() (columns []string) {
	for inner := range Walk(s.Body) {
		for _, name := range inner.Variables() {
			if column, ours := strings.CutPrefix(name, s.Variable+"."); ours {
				columns = append(columns, column)
			}
		}
	}
	slices.Sort(columns)
	return slices.Compact(columns)
}
