package flow

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// folder writes files, and returns the path of a.flow among them.
func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(dir, "a.flow")
}

func TestCheckFindsFaultsBeforeTheFirstStep(t *testing.T) {
	for source, want := range map[string]string{
		"read app as a\ntap image:${a} times ${a}\ntap image:coin.png\ntype \"${name}${empty}\"":  "",
		"for r in people.csv\ntype ${r.first_name}\nend":                                          "",
		"append a=1 to new.csv\nscreenshot new.png\nfor r in new.csv\nexpect screen new.png\nend": "",
		"set empty = \"x\"\ntap ${empty}\ninclude lib/b.flow\ntype ${inner}":                      "",
		"type \"${a}\"\nread app as a":                                                            "a.flow:1: ${a} has no value",
		"set a = ${a} + 1":                                                                        "a.flow:1: ${a} has no value",
		"try\nelse\ntype \"${namee}\"\nend":                                                       "a.flow:3: ${namee} has no value; did you mean `name`?",
		"wait 1s\ntap ${name} near image:gem.png":                                                 "a.flow:2: image:gem.png cannot be read",
		"for r in people.csv\ntype ${r.emial}\nend":                                               `people.csv:1: there is no column "emial"; did you mean "Email"?`,
		"for r in people.csv\ntype ${r.email}\nend\ntype ${r.email}":                              "a.flow:4: ${r.email} has no value",
		"for r in nobody.csv\nend":                                                                "nobody.csv cannot be read",
		"append phone=1 to people.csv":                                                            `there is no column "phone"`,
		"expect screen gone.png":                                                                  "gone.png cannot be read",
		"back\nwhenever \"A\"\nback\nend":                                                         "a.flow:2: a `whenever` watches over the steps after it",
		"wait ${name}":                                                                            "expected a time",
		`expect not "${empty}"`:                                                                   "names nothing",
		`expect url:${empty}`:                                                                     "names nothing",
		`tap icon:${name}`:                                                                        "names nothing",
	} {
		loaded, err := Load(folder(t, map[string]string{
			"a.flow": source, "coin.png": "", "people.csv": "First name,Email\n", "lib/b.flow": "read image:own.png as inner", "lib/own.png": "",
		}))
		if err != nil {
			t.Fatal(err)
		}
		err = loaded.Check(map[string]string{"name": "Ada", "empty": ""}, nil)
		if (err == nil) != (want == "") || (err != nil && !strings.Contains(err.Error(), want)) {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
}

func TestIncludesThatNeverEndAreRefused(t *testing.T) {
	doubling, deep := map[string]string{"a.flow": "include 0.flow", "40.flow": "back"}, map[string]string{"a.flow": "include 0.flow"}
	for i := range 100 {
		if deep[fmt.Sprint(i, ".flow")] = fmt.Sprintf("include %d.flow\n", i+1); i < 40 {
			doubling[fmt.Sprint(i, ".flow")] = strings.Repeat(deep[fmt.Sprint(i, ".flow")], 2)
		}
	}
	for want, files := range map[string]map[string]string{
		"b.flow:2: the includes form a cycle": {"a.flow": "include lib/b.flow", "lib/b.flow": "back\ninclude ..\\a.flow"},
		"a.flow:1: the includes form a cycle": {"a.flow": "include ./a.flow"},
		"a.flow:1: b.flow cannot be read":     {"a.flow": "include b.flow"},
		"b.flow:1: unknown step":              {"a.flow": "include b.flow", "b.flow": "tpa"},
		"at most 1000 files":                  doubling,
		"more than 64 deep":                   deep,
	} {
		if _, err := Load(folder(t, files)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSliceKeepsEarlierWatchers(t *testing.T) {
	whole, err := Parse("a.flow", []byte("press a\nwhenever \"A\"\nend\n# note\ntry\npress b\nend\npress c"))
	if err != nil {
		t.Fatal(err)
	}
	for span, want := range map[[2]int]string{
		{0, 2}: "press a\n", {4, 0}: "whenever \"A\"\nend\npress c\n", {3, 3}: "whenever \"A\"\nend\ntry\n  press b\nend\n",
		{5, 0}: "", {3, 2}: "", {0, 5}: "", {-1, 0}: "",
	} {
		if part, err := whole.Slice(span[0], span[1]); (err != nil) != (want == "") || err == nil && part.String() != want {
			t.Errorf("%v: got %v, %v", span, part, err)
		}
	}
}
