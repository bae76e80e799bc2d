package submitter

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mobagent/flow"
	"mobagent/internal/farm"
)

func TestPrepare(t *testing.T) {
	outer := t.TempDir()
	for name, text := range map[string]string{
		"private.csv": "a\n1\n", "project/shared/start.flow": "tap image:go.png", "project/shared/go.png": "", "project/flows/.env": "",
		"project/flows/t.csv": "icon\ncoin\n", "project/flows/icons/coin.png": "", "project/app.apk": "", "project/flows/pins.csv": "pin\nhunter2\n",
	} {
		_ = os.MkdirAll(filepath.Dir(filepath.Join(outer, name)), 0o700)
		if err := os.WriteFile(filepath.Join(outer, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(filepath.Join(outer, "project"))
	t.Setenv("PIN", "hunter2")
	prepare := func(text string, variables map[string]string) (*Prepared, error) {
		_ = os.WriteFile("flows/a.flow", []byte(text), 0o600)
		steps, err := flow.Load("flows/a.flow")
		if err != nil {
			t.Fatal(err)
		}
		return Prepare(Order{Flows: []*flow.Flow{steps}, Spec: farm.Spec{Secrets: []string{"PIN"}, Variables: variables}})
	}
	p, err := prepare("install ../app.apk\ninclude ../shared/start.flow\nfor row in t.csv\ntap image:icons/${row.icon}.png\nend\ntype \"${PIN}\"", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer p.Close()
	want := []string{"app.apk", "flows/a.flow", "flows/icons/coin.png", "flows/t.csv", "shared/go.png", "shared/start.flow"}
	if got := slices.Sorted(slices.Values(p.specs[0].Files)); !slices.Equal(got, want) || p.Selector.String() != "secret.pin=yes" {
		t.Errorf("%q for %s", got, p.Selector)
	}
	for _, c := range []struct{ text, value, complaint string }{
		{"for row in ../../private.csv\npress back\nend", "", "outside the job's folder"},
		{"screenshot ${v}/a.png", "../..", "outside the job's folder"},
		{`type "${unknown}"`, "", "has no value"},
		{`type "hunter2"`, "", "secret PIN is in flows/a.flow"},
		{"for row in pins.csv\npress back\nend", "", "secret PIN is in flows/pins.csv"},
		{"press back", "my hunter2", "secret PIN is in the steps, the goal or a variable"},
	} {
		if _, err := prepare(c.text, map[string]string{"v": c.value}); err == nil || !strings.Contains(err.Error(), c.complaint) {
			t.Errorf("%s: %v", c.text, err)
		}
	}
}
