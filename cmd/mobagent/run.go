package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"mobagent/agent"
	"mobagent/flow"
)

func init() { register(runCommand) }

func runCommand() *cli.Command {
	return &cli.Command{
		Name:      "run",
		Usage:     "run flows, or single steps, on a phone or in a browser",
		ArgsUsage: "[FILE.flow...]",
		Description: examples(
			`mobagent run -e 'launch Settings' -e 'scroll down until "About phone"'`,
			`mobagent run shop.flow --url game.html --vision-only --var item=Lantern`,
			`PASSWORD=... mobagent run login.flow --secret PASSWORD --json`,
		),
		Flags: slices.Concat([]cli.Flag{
			&cli.StringSliceFlag{Name: "e", Usage: "run this `STEP`; may be repeated"},
			&cli.StringSliceFlag{Name: "var", KeepSpace: true, Usage: "give a variable its value, as `NAME=VALUE`"},
			&cli.StringSliceFlag{Name: "secret", Usage: "take the variable `NAME` from the environment, and keep it out of all output"},
			visionOnlyFlag(), timeoutFlag(), outFlag(), jsonFlag(),
		}, deviceFlags(), perceptionFlags()),
		Action: run,
	}
}

func run(c *cli.Context) error {
	variables, secrets, err := readValues(c)
	if err != nil {
		return badInput(err)
	}
	c.App.ErrWriter = redactingWriter{c.App.ErrWriter, secrets}
	flows, err := readFlows(c)
	if err != nil {
		return badInput(err)
	}
	values := maps.Clone(variables)
	maps.Copy(values, secrets)
	for _, steps := range flows {
		err = errors.Join(err, steps.Check(values, nil))
	}
	if err != nil {
		return badInput(err)
	}
	rig, err := openRig(c, openDevice)
	if err != nil {
		return err
	}
	defer rig.close()
	_, err = rig.runFlows(c, agent.Options{Variables: variables, Secrets: secrets}, flows...)
	return err
}

func readValues(c *cli.Context) (variables, secrets map[string]string, err error) {
	variables, secrets = map[string]string{}, map[string]string{}
	for _, pair := range c.StringSlice("var") {
		name, value, found := strings.Cut(pair, "=")
		if !found {
			return nil, nil, fmt.Errorf("--var takes NAME=VALUE, and %q has no =", pair)
		}
		if err := flow.CheckName(name); err != nil {
			return nil, nil, fmt.Errorf("--var: %w", err)
		}
		variables[name] = value
	}
	for _, name := range c.StringSlice("secret") {
		// Whatever is no name may be the secret itself, so it is not repeated.
		if flow.CheckName(name) != nil {
			return nil, nil, errors.New("--secret takes the name of an environment variable, never the value")
		}
		if secrets[name] = os.Getenv(name); secrets[name] == "" {
			return nil, nil, fmt.Errorf("--secret %s: that environment variable is not set, or is empty", name)
		}
	}
	return variables, secrets, nil
}

// readFlows parses every file, then the steps of -e as one more flow.
func readFlows(c *cli.Context) (flows []*flow.Flow, err error) {
	keep := func(parsed *flow.Flow, fault error) { flows, err = append(flows, parsed), errors.Join(err, fault) }
	for _, path := range c.Args().Slice() {
		if _, missing := os.Stat(path); missing != nil && !strings.EqualFold(filepath.Ext(path), ".flow") {
			return nil, fmt.Errorf("%q is no file, and a goal in plain words needs a language model: this build runs written steps only\n"+
				"  Give a .flow file, or steps such as: -e 'tap \"Play\"'", path)
		}
		keep(flow.Load(path))
	}
	if steps := c.StringSlice("e"); len(steps) > 0 {
		keep(flow.Parse("-e", []byte(strings.Join(steps, "\n"))))
	}
	if len(flows) == 0 {
		return nil, errors.New("nothing to run\n  Give a .flow file, or steps such as: -e 'tap \"Play\"'")
	}
	return flows, err
}
