package recording

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

func TestARepairChangesOnlyItsStep(t *testing.T) {
	const (
		source = "\uFEFF  TAP “No. #1”   # the first\n\n# кнопка\nif \"A\"\n\ttap \"Play\"\nend\ntap \"Play\""
		want   = "\uFEFF  tap \"One\"   # the first\n\n# кнопка\nif \"A\"\n\ttap icon:menu\n\ttap \"Go\"\nend\ntap \"Play\""
	)
	for _, coding := range []encoding.Encoding{encoding.Nop, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)} {
		for _, ending := range []string{"\n", "\r\n", "\r"} {
			saved := func(text string) string {
				text, _ = coding.NewEncoder().String(strings.ReplaceAll(text, "\n", ending))
				return text
			}
			dir := t.TempDir()
			file, link := filepath.Join(dir, "a.flow"), filepath.Join(dir, "link.flow")
			if err := os.WriteFile(file, []byte(saved(source)), 0o600); err != nil || os.Symlink(file, link) != nil {
				t.Fatal(err)
			}
			second := Repair{File: link, Line: 5, Was: `tap "Play"`, Now: []string{"tap icon:menu", `tap "Go"`}}
			written, err := WriteRepairs([]Repair{second, {File: link, Line: 1, Was: `tap "No. #1"`, Now: []string{`tap "One"`}}, second})
			got, _ := os.ReadFile(file)
			if info, _ := os.Stat(file); err != nil || len(written) != 2 || string(got) != saved(want) || info.Mode() != 0o600 {
				t.Errorf("in %v with %q: got %q, %v", coding, ending, got, err)
			}
		}
	}
}

func TestARepairThatMayBeWrongIsNotWritten(t *testing.T) {
	const source = "tap \"${item}\"\ntap \"Play\"\n"
	t.Chdir(t.TempDir())
	if err := os.WriteFile("a.flow", []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	repair := func(line int, was, now string) Repair {
		return Repair{File: "a.flow", Line: line, Was: was, Now: []string{now}}
	}
	for words, repairs := range map[string][]Repair{
		"only for this run's ${item}": {repair(1, `tap "${item}"`, `tap "Rope"`)},
		"several ways":                {repair(2, `tap "Play"`, `tap "Go"`), repair(2, `tap "Play"`, `tap "Begin"`)},
		"the file has changed":        {repair(2, `tap "Start"`, `tap "Go"`), repair(9, `tap "Play"`, `tap "Go"`)},
	} {
		written, err := WriteRepairs(repairs)
		if got, _ := os.ReadFile("a.flow"); err == nil || !strings.Contains(err.Error(), words) || written != nil || string(got) != source {
			t.Errorf("got %q and %v, want %q", got, err, words)
		}
	}
}
