package main

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"mobagent/internal/scriptedmodel"
)

// shopWith moves to an empty folder, and returns a function that runs a command there on the shop's page.
// That requires an exit code, and returns all that was printed.
func shopWith(t *testing.T, model *scriptedmodel.Server) func(code int, args ...string) string {
	page, err := filepath.Abs("testdata/pages/shop.html")
	if err != nil {
		t.Fatal(err)
	}
	home := t.TempDir()
	t.Chdir(home)
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"} {
		t.Setenv(name, home)
	}
	return func(code int, args ...string) string {
		t.Helper()
		if args[0] == "run" {
			args = append(args, "--url", page, "--base-url", model.URL, "--timeout", "30s")
		}
		var out, progress bytes.Buffer
		if got := execute(t.Context(), append([]string{"mobagent"}, args...), &out, &progress); got != code {
			t.Fatalf("%q: exit code %d, want %d\n%s%s", args, got, code, &out, &progress)
		}
		return out.String() + progress.String()
	}
}

func requireAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func TestASecretIsInNothingThatAGoalLeavesOrSends(t *testing.T) {
	const secret = "Xylophone4721"
	model := scriptedmodel.Start(t,
		`{"reason":"Fill it in","steps":[{"action":"type","id":<Nickname>,"text":"${CODE}"},{"action":"press","text":"enter"}],"status":"continue"}`,
		`{"steps":[{"action":"tap","target":"\"Buy\" right-of \"Lantern\""}],"status":"done","expect":"Confirm"}`,
	).Can("vision")
	mobagent := shopWith(t, model)
	t.Setenv("CODE", secret)
	// The page shows it in the field, and repeats it further down.
	args := []string{"run", "call me " + secret + " and buy a lantern", "--secret", "CODE", "--cache", "--yes", "--json", "--junit", "junit.xml", "--memory", "memory.json"}
	everything := mobagent(0, append(args, "--record", "shop.flow", "--out", "first")...)
	requireAll(t, everything, `type "${CODE}" into "Nickname" enter`, `"model_calls":2`)
	again := mobagent(0, append(args, "--out", "again")...)
	requireAll(t, again, `"model_calls":0`, `"cached":true`)

	pictures := []string{"perceive"}
	for i, request := range model.Requests() {
		everything += request.System + request.Prompt
		picture, err := base64.StdEncoding.DecodeString(request.Body.Get("messages.1.images.0").Str)
		if err != nil || len(picture) == 0 || os.WriteFile(fmt.Sprint(i, ".jpg"), picture, 0o644) != nil {
			t.Fatalf("call %d has no picture: %v", i+1, err)
		}
	}
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		} else if kind := filepath.Ext(path); kind == ".jpg" || kind == ".png" {
			pictures = append(pictures, path)
			return nil
		}
		data, err := os.ReadFile(path)
		everything += path + string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	legible := mobagent(0, pictures...)
	requireAll(t, legible, "Lantern", "1.jpg", "again/frames")
	if leak := regexp.MustCompile(`(?i).{0,80}(xylo|phone47).{0,80}`).FindString(everything + again + legible); leak != "" {
		t.Errorf("the secret is in: %s", leak)
	}
}

func TestFilesChangeOnlyOnRequest(t *testing.T) {
	const source = "# Buys one.\r\ntap \"Get\" right-of \"Lantern\" timeout 0s   # mine\r\nexpect \"Confirm\"\r\n"
	model := scriptedmodel.Start(t, `{"steps":[{"action":"tap","target":"\"Buy\" right-of \"Lantern\""}],"status":"done","expect":"Confirm"}`)
	mobagent := shopWith(t, model)
	if err := os.WriteFile("shop.flow", []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	holds := func(want string) {
		t.Helper()
		if got, _ := os.ReadFile("shop.flow"); string(got) != want {
			t.Fatalf("the flow is %q, want %q", got, want)
		}
	}
	requireAll(t, mobagent(2, "run", "buy a lantern", "--record", "shop.flow"), "add --force")
	requireAll(t, mobagent(2, "run", "shop.flow", "--record", "other.flow"), "are for a goal")
	requireAll(t, mobagent(2, "run", "shop.flow", "--junit", "shop.flow"), "no JUnit report")
	requireAll(t, mobagent(0, "run", "shop.flow", "--heal", "--yes", "--json"),
		`"status":"healed"`, "1 healed", "-tap \"Get\" right-of \"Lantern\" timeout 0s\n+tap \"Buy\" right-of \"Lantern\" timeout 0s\n", "--save-repairs")
	holds(source)
	mobagent(0, "run", "shop.flow", "--save-repairs", "--yes")
	holds(strings.Replace(source, "Get", "Buy", 1))
	mobagent(0, "run", "buy a lantern", "--record", "shop.flow", "--force")
	holds("# Goal: buy a lantern\ntap \"Buy\" right-of \"Lantern\"\nexpect \"Confirm\"\n")
}
