package table

import (
	"fmt"
	"slices"
	"strings"

	"mobagent/screen"
)

// headRows is how many rows are searched for the header: more than any title takes.
const headRows = 20

const separators = ",;\t|"

// A layout is how a file's text becomes a table.
type layout struct {
	separator rune
	header    Row
	// merits decide between layouts, the weightiest first.
	merits []int
}

// findLayout takes for the header the row that has the most wanted columns, and then the one that the next rows fit.
func findLayout(text string, wanted []string) layout {
	best := layout{separator: ','}
	for _, separator := range separators {
		var head []Row
		for row, err := range rows(text, separator) {
			if err == nil && !strings.HasPrefix(strings.ToLower(row.Cells[0]), "sep=") { // Excel's hint
				head = append(head, row)
			}
			if len(head) == headRows {
				break
			}
		}
		for i, row := range head {
			candidate := layout{separator: separator, header: row}
			found, overlong := 0, 0
			for _, column := range wanted {
				if candidate.index(column) >= 0 {
					found++
				}
			}
			for _, below := range head[i+1:] {
				if filledWidth(below.Cells) > len(row.Cells) {
					overlong++
				}
			}
			// A title has one cell.
			candidate.merits = []int{found, min(2, len(slices.DeleteFunc(slices.Clone(row.Cells), func(c string) bool { return c == "" }))), -row.Line, -overlong, len(row.Cells)}
			if slices.Compare(candidate.merits, best.merits) > 0 {
				best = candidate
			}
		}
	}
	return best
}

func (l layout) index(column string) int { return indexOf(l.header.Cells, column) }

func (l layout) check(name string, wanted []string) error {
	columns := l.header.Cells
	if len(columns) == 0 {
		return fmt.Errorf("%s is empty; its first row should name the columns", name)
	}
	for _, column := range wanted {
		i := l.index(column)
		if i >= 0 && indexOf(columns[i+1:], column) >= 0 {
			return fmt.Errorf("%s:%d: two columns are called %q; rename one", name, l.header.Line, column)
		} else if i >= 0 {
			continue
		}
		if near := screen.Nearest(column, columns, 1); len(near) > 0 {
			return fmt.Errorf("%s:%d: there is no column %q; did you mean %q?", name, l.header.Line, column, near[0])
		}
		return fmt.Errorf("%s:%d: there is no column %q; the columns are %.200s", name, l.header.Line, column, strings.Join(columns, ", "))
	}
	return nil
}
