package agent

import (
	"fmt"
	"strings"

	"mobagent/flow"
	"mobagent/flow/table"
	"mobagent/screen"
)

// shownRunes is how much of a value a step's report has.
const shownRunes = 200

func (t *turn) store(value string) error {
	if len(value) > flow.MaxValueBytes {
		return fmt.Errorf("the value is larger than %d MB", flow.MaxValueBytes>>20)
	}
	t.values[t.step.Variable] = value
	t.report.Detail = t.step.Variable + " = " + t.shown(value)
	return nil
}

// shown shortens a value, but first hides its secrets, of which half would no longer be recognised.
func (t *turn) shown(value string) string {
	value = t.secrets.Redact(value)
	if short := fmt.Sprintf("%.*s", shownRunes, value); short != value {
		value = short + "…"
	}
	return screen.Quote(value)
}

func (t *turn) set() error {
	if given, has := t.values[t.step.Variable]; has && t.step.Optional {
		return t.store(given)
	}
	value, err := t.step.Value.Eval()
	if err != nil {
		return err
	}
	return t.store(value)
}

func (t *turn) compare() (objection, err error) {
	holds, err := t.step.Value.Holds()
	if err != nil || holds != t.step.Not {
		return nil, err
	}
	left, _ := t.step.Value.Left.Eval() // Holds has evaluated both
	right, _ := t.step.Value.Right.Eval()
	return fmt.Errorf("%s %s %s is %t", t.shown(left), t.step.Value.Op, t.shown(right), holds), nil
}

func evaluate(cells []flow.Cell) ([]string, error) {
	values := make([]string, len(cells))
	for i, cell := range cells {
		var err error
		if values[i], err = cell.Value.Eval(); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func (t *turn) appendValues() error {
	values, err := evaluate(t.step.Cells)
	if err != nil {
		return err
	}
	if t.step.File == "" {
		return t.store(strings.Trim(t.values[t.step.Variable]+"\n"+flow.List(values...), "\n"))
	}
	for i, value := range values {
		values[i] = t.secrets.Redact(value)
	}
	t.report.Detail = t.shown(strings.Join(values, ", "))
	return table.Append(t.sight.flow.Path(t.step.File), t.step.CellColumns(), values)
}
