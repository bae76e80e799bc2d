package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

const (
	// headBytes holds the header of any table, so that appending takes no longer as the file grows.
	headBytes = 64 << 10
	// formulaStart is what makes a spreadsheet run a cell, in its full-width spellings too.
	// It takes in apostrophes, so that one of the text's own is not later taken for ours.
	formulaStart = `['\s\pZ\p{Cf}]*[-=+@＝＋－＠]`
)

var (
	formula     = regexp.MustCompile(`^` + formulaStart)
	plainNumber = regexp.MustCompile(`^-\d+(?:[.,]\d+)*%?$`)
)

// A destination is how rows are written to a file, which is as its earlier ones were.
type destination struct {
	layout
	encoding encoding.Encoding
	crlf     bool
	unended  bool // its last line has no line break
}

// CanAppend returns why a row with these columns would not fit the file.
func CanAppend(path string, columns []string) error {
	_, err := inspect(path, columns)
	return err
}

// appending keeps two phones that start one file from both writing its header.
var appending sync.Mutex

// Append adds a row, and makes the file if need be. With columns, each cell goes under its heading, and a new file
// gets a header. A cell that a spreadsheet would run as a formula gets an apostrophe first, which Load takes off again.
func Append(path string, columns, cells []string) error {
	appending.Lock()
	defer appending.Unlock()
	to, err := inspect(path, columns)
	if err != nil {
		return err
	}
	records := [][]string{cells}
	if len(columns) > 0 && len(to.header.Cells) == 0 {
		records = [][]string{columns, cells}
	} else if len(columns) > 0 {
		records[0] = make([]string, len(to.header.Cells))
		for i, column := range columns {
			records[0][to.index(column)] = cells[i]
		}
	}
	data, err := to.encode(records)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data) // at once, so that the rows of parallel runs do not mix
	return errors.Join(err, file.Close())
}

func (d destination) encode(records [][]string) ([]byte, error) {
	var out bytes.Buffer
	writer := csv.NewWriter(&out)
	writer.Comma, writer.UseCRLF = d.separator, d.crlf
	if d.unended {
		records = append([][]string{nil}, records...)
	}
	for _, record := range records {
		safe := make([]string, len(record))
		for i, cell := range record {
			if safe[i] = cell; formula.MatchString(cell) && !plainNumber.MatchString(cell) {
				safe[i] = "'" + cell
			}
		}
		if err := writer.Write(safe); err != nil {
			return nil, err
		}
	}
	writer.Flush()
	return d.encoding.NewEncoder().Bytes(out.Bytes())
}

func inspect(path string, columns []string) (destination, error) {
	d := destination{layout: layout{separator: ','}, encoding: unicode.UTF8}
	if strings.EqualFold(filepath.Ext(path), ".tsv") {
		d.separator = '\t'
	}
	head, last, err := ends(path)
	if errors.Is(err, fs.ErrNotExist) {
		return d, nil
	} else if err != nil {
		return d, err
	}
	if bytes.HasPrefix(head, []byte("\xff\xfe")) {
		d.encoding = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	} else if bytes.HasPrefix(head, []byte("\xfe\xff")) {
		d.encoding = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	text := decode(head)
	found := findLayout(plainText.Replace(text), columns)
	if len(found.header.Cells) == 0 {
		return d, nil
	}
	if d.header = found.header; len(found.header.Cells) > 1 {
		d.separator = found.separator
	}
	last, _ = d.encoding.NewDecoder().Bytes(last) // half a character is no line break either
	d.crlf, d.unended = strings.Contains(text, "\r\n"), !bytes.HasSuffix(last, []byte("\n")) && !bytes.HasSuffix(last, []byte("\r"))
	return d, d.check(path, columns)
}

// ends returns the start of a file, and its last two bytes.
func ends(path string) (head, last []byte, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	if head, err = io.ReadAll(io.LimitReader(file, headBytes)); err != nil || len(head) < 2 {
		return head, head, err
	}
	if _, err = file.Seek(-2, io.SeekEnd); err == nil {
		last, err = io.ReadAll(io.LimitReader(file, 2))
	}
	return head, last, err
}
