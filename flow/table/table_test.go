package table

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func utf16(t *testing.T, text string) string {
	t.Helper()
	encoded, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func cells(source string, wanted ...string) string {
	t, err := parse("a.csv", decode([]byte(source)), wanted)
	if err != nil {
		return err.Error()
	}
	var got []string
	for _, row := range t.Rows {
		for _, column := range wanted {
			got = append(got, t.Cell(row, column))
		}
	}
	return fmt.Sprintf("%d: %s", len(t.Rows), strings.Join(got, "/"))
}

func TestTablesReadAlikeHoweverTheyWereSaved(t *testing.T) {
	const clean = "First name,Note\nZoë,\"a, b; c\"\nBo,5\" nails\n"
	for name, source := range map[string]string{
		"clean": clean, "BOM": "\ufeff" + clean, "UTF-16": utf16(t, clean),
		"CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "CR": strings.ReplaceAll(clean, "\n", "\r"),
		"no-break spaces": strings.ReplaceAll(clean, " ", "\u00a0"),
		"title":           "Guests, 2027\nby Ann,,\n\n" + clean,
		"empty rows":      ",\n" + strings.ReplaceAll(clean, "\n", "\n\n , \n"),
		"semicolons":      "sep=;\nFIRST_NAME;note;\nZoë;\"a, b; c\";\nBo;\"5\"\" nails\";",
		"tabs":            "Id\tNote \tFirst\u00a0Name\n1\ta, b; c\tZoë\n\t5\" nails\tBo",
		"spaces":          "First name , Note\nZoë , \"a, b; c\"\nBo, 5\" nails",
	} {
		if got := cells(source, "first name", "note"); got != `2: Zoë/a, b; c/Bo/5" nails` {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestHeadersAndFaults(t *testing.T) {
	for source, want := range map[string]string{
		"name\nDoe, Jo\nname\n":           "2: Doe, Jo/name",
		"Name\n\nname;age\nJo;3\n":        "1: Jo",
		"name,age\n":                      "0: ",
		"name,age\nJo\n":                  "1: Jo",
		"":                                "a.csv is empty",
		"nme,age\nJo,3":                   `a.csv:1: there is no column "name"; did you mean "nme"?`,
		"name,Name\n1,2":                  `a.csv:1: two columns are called "name"`,
		"name,age\n\"a\nb\",1\nDoe, Jo,3": "a.csv:4: this row has 3 cells, and the header has 2",
		"age,name\n3":                     "a.csv:2: this row has 1 cells",
		"name,age\n\"Jo,3\nAl,4\n":        "a.csv:2: a cell's quote is never closed",
		"name\nZo\xeb":                    "a.csv:2: this is not UTF-8",
	} {
		if got := cells(source, "name"); !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %s, want %s", source, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("Title\nname;age\n\"a\"\"\";5\" x\n")
	f.Fuzz(func(t *testing.T, text string) {
		if table, err := parse("a.csv", text, []string{"name"}); err == nil {
			for _, row := range table.Rows {
				if i := indexOf(table.Columns, "name"); i < 0 || i >= len(row.Cells) {
					t.Fatalf("%q: row %q has no name under %q", text, row.Cells, table.Columns)
				}
			}
		}
	})
}

func TestATableOfTooManyRowsOrCellsIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"a\n" + strings.Repeat("1\n", MaxRows+1):     "a.csv has more than 1048576 rows",
		"a\n" + strings.Repeat(";", maxSeparators+1): "a.csv:2: this line has over 100000 cells",
	} {
		if _, err := parse("a.csv", text, []string{"a"}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
