package flow

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAValueIsNeverSyntax(t *testing.T) {
	values := map[string]string{"v": `a" or "${w}.*`, "w": "5"}
	for source, want := range map[string]string{
		`tap "${v}" near "${w}" or id:${w}`: `tap "a\" or \"${w}.*" near "5" or id:5`,
		`expect /^${v}$/`:                   `expect /^(?:a" or "\$\{w\}\.\*)$/`,
		`type "$${w} \${w} $w"`:             `type "$5 ${w} $w"`,
	} {
		step, err := parseLine(source)
		if err != nil {
			t.Fatal(err)
		}
		before := step.String()
		if filled, err := step.Fill(values); err != nil || filled.String() != want || step.String() != before {
			t.Errorf("%s: got %s, %v, and left %s", source, filled, err, step)
		}
	}
}

func TestCheckFindsFaultsBeforeTheFirstStep(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a.flow")
	if err := os.WriteFile(filepath.Join(dir, "coin.png"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for source, want := range map[string]string{
		"read app as a\ntap image:${a}\ntap image:coin.png\ntype \"${name}${empty}\"": "",
		"type \"${a}\"\nread app as a":          "a.flow:1: ${a} has no value",
		"wait 1s\ntype \"${namee}\"":            "a.flow:2: ${namee} has no value; did you mean `name`?",
		"wait 1s\ntap \"a\" near image:gem.png": "a.flow:2: image:gem.png cannot be read",
		`expect not "${empty}"`:                 "names nothing",
		`tap icon:${name}`:                      "names nothing",
	} {
		if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
		loaded, err := Load(path)
		if err != nil {
			t.Fatal(err)
		}
		err = loaded.Check(map[string]string{"name": "Ada", "empty": ""}, nil)
		if (err == nil) != (want == "") || (err != nil && !strings.Contains(err.Error(), want)) {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
}
