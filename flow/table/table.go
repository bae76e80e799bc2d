// Package table reads and extends CSV files as people and spreadsheets save them.
package table

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

const (
	// MaxBytes is the size of the largest table: days of work for a flow.
	MaxBytes = 32 << 20
	// MaxRows is as many as a spreadsheet can have. Each takes memory, however short it is.
	MaxRows = 1 << 20
	// maxSeparators in one line is far more than a spreadsheet's 16,384 columns, and leaves room for long texts in quotes.
	maxSeparators = 100_000
)

// A Table is the rows under a header, without the empty ones.
type Table struct {
	Columns []string
	Rows    []Row
}

// A Row has a cell for each column.
type Row struct {
	Line  int
	Cells []string
}

// Key is what a column's name is compared by: its letters and digits, in lower case.
func Key(column string) string {
	key := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.L, unicode.N, unicode.M) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFC.String(column))
	if key == "" {
		return strings.TrimSpace(column)
	}
	return key
}

// Load reads a table that must have the wanted columns, which also tell its header from a title above it.
func Load(path string, wanted []string) (*Table, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("%s is larger than %d MB; split it into several", path, MaxBytes>>20)
	}
	return parse(path, decode(data), wanted)
}

// plainText undoes what editors do unasked. A phone has no key for a no-break space.
var plainText = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ")

func decode(data []byte) string {
	text, _, _ := transform.Bytes(textunicode.BOMOverride(textunicode.UTF8.NewDecoder()), data) // bad bytes become U+FFFD
	return string(text)
}

func parse(name, text string, wanted []string) (*Table, error) {
	text = plainText.Replace(text)
	if bad := strings.IndexAny(text, "\x00\uFFFD"); bad >= 0 {
		return nil, fmt.Errorf("%s:%d: this is not UTF-8 text; save the table as CSV UTF-8", name, 1+strings.Count(text[:bad], "\n"))
	}
	number := 0
	for line := range strings.Lines(text) {
		tooMany := func(separator rune) bool { return strings.Count(line, string(separator)) > maxSeparators }
		if number++; len(line) > maxSeparators && strings.ContainsFunc(separators, tooMany) {
			return nil, fmt.Errorf("%s:%d: this line has over %d cells; give each row a line of its own", name, number, maxSeparators)
		}
	}
	layout := findLayout(text, wanted)
	if err := layout.check(name, wanted); err != nil {
		return nil, err
	}
	needed := 0
	for _, column := range wanted {
		needed = max(needed, layout.index(column)+1)
	}
	t := &Table{Columns: layout.header.Cells}
	for row, err := range rows(text, layout.separator) {
		switch {
		case row.Line <= layout.header.Line:
		case err != nil:
			return nil, fmt.Errorf("%s:%d: %w", name, row.Line, err)
		case filledWidth(row.Cells) > len(t.Columns) || len(row.Cells) < needed:
			return nil, fmt.Errorf("%s:%d: this row has %d cells, and the header has %d; give each column a cell, and quote one that holds %q",
				name, row.Line, len(row.Cells), len(t.Columns), layout.separator)
		case len(t.Rows) == MaxRows:
			return nil, fmt.Errorf("%s has more than %d rows; split it into several", name, MaxRows)
		default:
			row.Cells = row.Cells[:min(len(row.Cells), len(t.Columns))]
			t.Rows = append(t.Rows, row)
		}
	}
	return t, nil
}

// Cell returns a row's value in a column, which is empty if there is none.
func (t *Table) Cell(row Row, column string) string {
	if i := indexOf(t.Columns, column); i >= 0 && i < len(row.Cells) {
		return row.Cells[i]
	}
	return ""
}

func indexOf(columns []string, column string) int {
	key := Key(column)
	return slices.IndexFunc(columns, func(c string) bool { return Key(c) == key })
}

func filledWidth(cells []string) int {
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return len(cells)
}

var (
	errQuote = errors.New(`a cell's quote is never closed, or is followed by more text; write a quote inside quotes as ""`)
	// guarded is a cell that Append kept from becoming a formula.
	guarded = regexp.MustCompile(`^'` + formulaStart)
)

// rows yields the rows that are not empty, and goes on after a faulty one.
func rows(text string, separator rune) func(yield func(Row, error) bool) {
	return func(yield func(Row, error) bool) {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
		for {
			start := reader.InputOffset()
			cells, err := reader.Read()
			var row Row
			if fault, is := errors.AsType[*csv.ParseError](err); is {
				row.Line, err = fault.StartLine, errQuote
				if errors.Is(fault, csv.ErrBareQuote) { // as in 5" nails
					lenient := csv.NewReader(strings.NewReader(text[start:reader.InputOffset()]))
					lenient.Comma, lenient.LazyQuotes, lenient.TrimLeadingSpace = separator, true, reader.TrimLeadingSpace
					cells, err = lenient.Read()
				}
			} else if err != nil {
				return
			} else {
				row.Line, _ = reader.FieldPos(0)
			}
			for i, cell := range cells {
				if cells[i] = strings.TrimSpace(cell); guarded.MatchString(cells[i]) {
					cells[i] = cells[i][1:]
				}
			}
			if row.Cells = cells; (err != nil || filledWidth(row.Cells) > 0) && !yield(row, err) {
				return
			}
		}
	}
}
