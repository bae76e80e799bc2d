package manual

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"mobagent/flow"
)

// The lines that call mobagent are checked beside its commands, in cmd/mobagent.
func TestExamplesAreSound(t *testing.T) {
	compiler := newCompiler(t)
	checks := map[string]func(Example) error{
		Flow:   checkFlow,
		Shell:  checkShell,
		"go":   compiler.check,
		"json": checkJSON,
		"yaml": func(e Example) error { return yaml.Unmarshal([]byte(e.Text), new(any)) },
	}
	for language, broken := range map[string][]string{
		Flow:   {`tpa "Play"`},
		Shell:  {"make dmeo", "mobagent run 'x", "go test ./nowhere", "go test ./flow -run NoSuchTest"},
		"go":   {"steps, err := flow.Lode(`a`)", "bot.Run(steps)", "nobody.Run(ctx)"},
		"json": {`{"a":}`, `{"steps":[{"verb":"tpa"}]}`},
		"yaml": {"a: b: c"},
	} {
		for _, text := range broken {
			if checks[language](Example{Language: language, Text: text}) == nil {
				t.Errorf("the check of %s lets %q pass", language, text)
			}
		}
	}
	for _, page := range readPages(t) {
		for _, example := range page.Examples {
			if check := checks[example.Language]; check != nil {
				if err := check(example); err != nil {
					t.Errorf("%s: %v", example.Place, err)
				}
			}
		}
	}
}

func checkFlow(e Example) error {
	if _, err := flow.Parse("line", []byte(e.Text)); err != nil {
		return fmt.Errorf("if this block is no flow, label it ```text\n%.200w", err)
	}
	return nil
}

func checkJSON(e Example) error {
	if strings.Contains(e.Text, `"verb"`) {
		_, err := flow.Parse("example.json", []byte(e.Text))
		return err
	}
	for values := json.NewDecoder(strings.NewReader(e.Text)); ; {
		if err := values.Decode(new(any)); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func checkShell(e Example) error {
	makes, err := e.Calls("make")
	for _, args := range makes {
		question := exec.Command("make", append([]string{"--question"}, args...)...)
		question.Dir, question.Env = root, append(os.Environ(), "MAKEFLAGS=") // not the flags of the make that runs us
		if output, _ := question.CombinedOutput(); question.ProcessState.ExitCode() == 2 {
			err = errors.Join(err, errors.New(string(output)))
		}
	}
	goes, _ := e.Calls("go")
	for _, args := range goes {
		if len(args) > 0 && slices.Contains([]string{"test", "run", "install", "build"}, args[0]) {
			err = errors.Join(err, checkGoCommand(args))
		}
	}
	return err
}

var testName = regexp.MustCompile(`(?m)^func ((?:Test|Benchmark|Fuzz|Example)\w*)`)

// checkGoCommand requires that its packages exist, and that its patterns select something there.
func checkGoCommand(args []string) error {
	var tests []string
	for _, arg := range args {
		if !strings.HasPrefix(arg, "./") {
			continue
		}
		folder, below := strings.CutSuffix(filepath.Join(root, arg), "/...")
		if _, err := os.Stat(folder); err != nil || below {
			return err
		}
		files, _ := filepath.Glob(filepath.Join(folder, "*_test.go"))
		for _, file := range files {
			source, err := os.ReadFile(file)
			if err != nil {
				return err
			}
			for _, match := range testName.FindAllSubmatch(source, -1) {
				tests = append(tests, string(match[1]))
			}
		}
	}
	for i, arg := range args[1:] {
		if !slices.Contains([]string{"-run", "-bench", "-fuzz"}, args[i]) || arg == "^$" {
			continue
		}
		top, _, _ := strings.Cut(arg, "/")
		if pattern, err := regexp.Compile(top); err != nil || !slices.ContainsFunc(tests, pattern.MatchString) {
			return fmt.Errorf("%s %s selects nothing", args[i], arg)
		}
	}
	return nil
}

func TestEveryMakeTargetIsDescribed(t *testing.T) {
	makefile, err := os.ReadFile(filepath.Join(root, "Makefile"))
	page, missing := os.ReadFile(filepath.Join(root, "docs", "install.md"))
	if err := errors.Join(err, missing); err != nil {
		t.Fatal(err)
	}
	for _, phony := range regexp.MustCompile(`(?m)^\.PHONY:(.*)`).FindAllSubmatch(makefile, -1) {
		for target := range strings.FieldsSeq(string(phony[1])) {
			if !strings.Contains(string(page), "`make "+target+"`") {
				t.Errorf("docs/install.md lacks `make %s`", target)
			}
		}
	}
}
