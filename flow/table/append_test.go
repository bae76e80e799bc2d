package table

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestRowsAreAddedInTheFilesOwnStyle(t *testing.T) {
	for before, want := range map[string]string{
		"":                           "name,n\n'=A1,-5\n",
		"Title\r\nN;x;NAME\r\n1;2;3": "Title\r\nN;x;NAME\r\n1;2;3\r\n-5;;'=A1\r\n",
		utf16(t, "name\tn\n"):        utf16(t, "name\tn\n'=A1\t-5\n"),
		"name,age\n":                 "name,age\n",
	} {
		path := filepath.Join(t.TempDir(), "a.csv")
		if err := os.WriteFile(path, []byte(before), 0o600); err != nil {
			t.Fatal(err)
		}
		err := Append(path, []string{"name", "n"}, []string{"=A1", "-5"})
		if got, _ := os.ReadFile(path); string(got) != want || (err != nil) != (want == before) {
			t.Errorf("%q: got %q, %v", before, got, err)
		}
	}
}

func TestTextIsNeverAFormulaAndComesBack(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		path, text := filepath.Join(dir, "new", "a.csv"), rapid.StringMatching(`[-=+@'",;\t\n a1]{0,6}`).Draw(t, "text")
		defer os.Remove(path)
		if err := Append(path, []string{"id", "text"}, []string{"1", text}); err != nil {
			t.Fatal(err)
		}
		data, _ := os.ReadFile(path)
		records, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
		if err != nil || strings.IndexAny(strings.TrimSpace(records[1][1]), "=+@-") == 0 && !plainNumber.MatchString(text) {
			t.Fatalf("wrote %q, %v", data, err)
		}
		if table, err := Load(path, []string{"text"}); err != nil || strings.TrimSpace(table.Cell(table.Rows[0], "text")) != strings.TrimSpace(text) {
			t.Fatalf("%q came back as %v, %v", data, table, err)
		}
	})
}
