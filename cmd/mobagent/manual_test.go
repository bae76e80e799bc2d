package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/urfave/cli/v2"

	"mobagent/flow"
	"mobagent/internal/manual"
)

const repository = "../.."

// eachCommand visits the commands and those below them, with the words that name each.
func eachCommand(commands []*cli.Command, above string, visit func(name string, command *cli.Command)) {
	for _, command := range commands {
		if !command.Hidden {
			visit(above+command.Name, command)
			eachCommand(command.Subcommands, above+command.Name+" ", visit)
		}
	}
}

func TestTheManualsCommandLinesAreSound(t *testing.T) {
	for _, broken := range []string{
		"mobagent rnu", "mobagent run --vison-only", "mobagent run --timeout soon", "mobagent run --out",
		"mobagent run -e 'tpa 1'", "mobagent find 'icon:back left-of'", "mobagent check examples/none.flow",
	} {
		if _, err := checkCalls(manual.Example{Language: manual.Shell, Text: broken}); err == nil {
			t.Errorf("the check lets %q pass", broken)
		}
	}
	pages, err := manual.Read(repository)
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range pages {
		for _, example := range page.Examples {
			if _, err := checkCalls(example); err != nil {
				t.Errorf("%s: %v", example.Place, err)
			}
		}
	}
}

var helpExamples = regexp.MustCompile(`(?m)^ *Examples:\n((?: +\S.*\n)+)`)

func TestEveryCommandsHelpHasASoundExample(t *testing.T) {
	check := func(name string, _ *cli.Command) {
		var help strings.Builder
		execute(t.Context(), strings.Fields("mobagent "+name+" --help"), &help, io.Discard)
		shown := helpExamples.FindStringSubmatch(help.String())
		if shown == nil {
			t.Errorf("mobagent %s --help has no examples; give its Description some", name)
			return
		}
		calls, err := checkCalls(manual.Example{Language: manual.Shell, Text: shown[1]})
		if err != nil {
			t.Errorf("mobagent %s --help: %v", name, err)
		}
		if !slices.ContainsFunc(calls, func(args []string) bool { return strings.HasPrefix(strings.Join(args, " "), name) }) {
			t.Errorf("no example in mobagent %s --help calls it", name)
		}
	}
	check("", nil)
	eachCommand(newApp(io.Discard, io.Discard).Commands, "", check)
}

func TestEveryCommandIsInTheManual(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(repository, "docs", "cli.md"))
	if err != nil {
		t.Fatal(err)
	}
	eachCommand(newApp(io.Discard, io.Discard).Commands, "", func(name string, _ *cli.Command) {
		if !strings.Contains(string(page), "`"+name+"`") {
			t.Errorf("docs/cli.md lacks `%s`", name)
		}
	})
}

// unfinished matches the complaints about a command that running text only mentions, or that has a placeholder for a number.
var (
	unfinished  = regexp.MustCompile(`^(flag needs an argument|Required flag|name a command)`)
	placeholder = regexp.MustCompile(`^invalid value "([A-Z]+|…)"`)
)

func checkCalls(example manual.Example) ([][]string, error) {
	calls, faults := example.Calls("mobagent")
	for _, args := range calls {
		err := dryRun(args)
		if err != nil && !placeholder.MatchString(err.Error()) && (!example.Inline || !unfinished.MatchString(err.Error())) {
			faults = errors.Join(faults, fmt.Errorf("mobagent %s: %w", strings.Join(args, " "), err))
		}
	}
	return calls, faults
}

// dryRun takes a command line through the real flags, and has the command only look at its arguments.
func dryRun(args []string) error {
	app := newApp(io.Discard, io.Discard)
	eachCommand(app.Commands, "", func(_ string, command *cli.Command) {
		if command.Before, command.After = nil, nil; len(command.Subcommands) == 0 {
			command.Action = checkArguments
		}
	})
	return app.Run(flagsFirst(app, append([]string{"mobagent"}, args...)))
}

func checkArguments(c *cli.Context) (faults error) {
	if steps := c.StringSlice("e"); len(steps) > 0 && !slices.Contains(steps, "STEP") {
		_, faults = flow.Parse("-e", []byte(strings.Join(steps, "\n")))
	}
	if c.Command.Name == "find" && c.Args().Present() {
		_, faults = flow.ParseTarget(c.Args().First())
	}
	for _, arg := range append(c.Args().Slice(), c.String("url")) {
		if found, _ := filepath.Glob(filepath.Join(repository, arg)); strings.HasPrefix(arg, "examples/") && found == nil {
			faults = errors.Join(faults, fmt.Errorf("there is no %s", arg))
		}
	}
	return faults
}
