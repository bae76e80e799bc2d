package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"mobagent/agent"
	"mobagent/flow"
	"mobagent/internal/fleet"
	"mobagent/planner/llm"
)

// goalOf returns the goal in plain words, or "" if the arguments name files. A mistyped path is never taken for a goal.
func goalOf(c *cli.Context) (string, error) {
	args := c.Args().Slice()
	switch {
	case len(args) == 0 || slices.ContainsFunc(args, namesFlow):
		return "", nil
	case len(args) > 1:
		return "", fmt.Errorf("a goal is one argument, and these are no files\n  Quote it: mobagent run %q", strings.Join(args, " "))
	case strings.TrimSpace(args[0]) == "":
		return "", errors.New("the goal is empty")
	case c.IsSet("e") || c.IsSet("from") || c.IsSet("to") || c.IsSet("tag"):
		return "", errors.New("a goal cannot be combined with -e, --from, --to or --tag\n  To mix steps and a goal, write: -e 'do \"GOAL\"'")
	}
	return args[0], nil
}

func namesFlow(arg string) bool {
	_, missing := os.Stat(arg)
	oneWord := !strings.ContainsAny(arg, " \t\n")
	return missing == nil || strings.EqualFold(filepath.Ext(arg), ".flow") || oneWord && strings.ContainsAny(arg, `./\`)
}

// prepareGoal checks a goal's variables, and adds its model to the options.
func prepareGoal(c *cli.Context, options *agent.Options, goal string) error {
	if err := withModel(c, options); err != nil {
		return err
	}
	values := map[string]string{}
	if c.IsSet("devices") {
		values[fleet.DeviceVariable] = "any"
	}
	if memory := options.Goals.Memory; memory != nil {
		maps.Copy(values, memory.Values)
	}
	maps.Copy(values, options.Variables)
	maps.Copy(values, options.Secrets)
	_, err := flow.Step{Verb: flow.Do, Text: goal}.Fill(values)
	return badInput(err)
}

// withModelForDo gives flows that have a `do` their model, and makes sure of it before their first step.
func withModelForDo(c *cli.Context, options *agent.Options, flows []*flow.Flow) error {
	for _, steps := range flows {
		for step := range flow.Walk(steps.Steps) {
			if step.Verb != flow.Do {
				continue
			}
			if err := withModel(c, options); err != nil {
				return err
			}
			_, err := options.Goals.Model.Sees(c.Context)
			return err
		}
	}
	return nil
}

// terminalConfirm returns the way to ask the user, or nil where nobody would see the question.
func terminalConfirm(c *cli.Context) func(context.Context, string) bool {
	if !term.IsTerminal(int(os.Stdin.Fd())) || !term.IsTerminal(int(os.Stderr.Fd())) {
		return nil
	}
	answers := bufio.NewReader(os.Stdin)
	return func(ctx context.Context, what string) bool {
		_, _ = fmt.Fprintf(c.App.ErrWriter, "%s.\nAllow it? [y/N] ", printable(what))
		answered := make(chan string, 1)
		go func() {
			line, _ := answers.ReadString('\n') // the end of input is a no
			answered <- strings.ToLower(strings.TrimSpace(line))
		}()
		select {
		case answer := <-answered:
			return answer == "y" || answer == "yes"
		case <-ctx.Done():
			return false
		}
	}
}

func printCall(progress io.Writer, call agent.ModelCalled) {
	said := call.Reason
	if call.Error != "" {
		said, _, _ = strings.Cut("not used: "+call.Error, "\n")
	}
	_, _ = fmt.Fprintf(progress, "ask  %5d ms  %s: %.200s\n", call.MS, call.Role, printable(strings.Join(strings.Fields(said), " ")))
}

// modelSummary is the lines that a run with a model adds to its summary.
func modelSummary(result *agent.Result) (lines string) {
	if result.Usage.Calls > 0 {
		lines = "\n" + usageLine(result.Usage)
	}
	if result.Answer != "" {
		lines += "\nanswer: " + result.Answer
	}
	return lines
}

func usageLine(used llm.Usage) string {
	line := fmt.Sprintf("model calls: %d; tokens: %d in (%d cached), %d out", used.Calls, used.Input, used.Cached, used.Output)
	if used.Cost > 0 {
		line += fmt.Sprintf("; cost: %.4f", used.Cost)
	}
	return line
}
