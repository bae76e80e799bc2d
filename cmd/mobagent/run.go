package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"mobagent/agent"
	"mobagent/flow"
	"mobagent/internal/fleet"
	"mobagent/internal/runfolder"
	"mobagent/internal/suite"
)

// inlineFlow is the name of the flow that the steps of -e make.
const inlineFlow = "-e"

func init() { register(runCommand) }

func runCommand() *cli.Command {
	return &cli.Command{
		Name:      "run",
		Usage:     "reach a goal, or run flows or single steps, on a phone or in a browser",
		ArgsUsage: `"GOAL" | FILE.flow... | FOLDER`,
		Description: examples(
			`mobagent run "turn on dark mode"`,
			`mobagent run -e 'launch Settings' -e 'scroll down until "About phone"'`,
			`mobagent run shop.flow --url game.html --vision-only --var item=Lantern`,
			`mobagent run "buy a lantern" --url game.html --record shop.flow`,
			`mobagent run flows/ --tag smoke --retries 1 --junit results.xml`,
			`mobagent run flows/ --devices all --shard`,
			`PASSWORD=... mobagent run login.flow --secret PASSWORD --json`,
		),
		Flags: slices.Concat([]cli.Flag{
			stepsFlag(),
			&cli.IntFlag{Name: "from", Usage: "start at the flow's step `N`", DefaultText: "its first", Action: notNegative[int]("from")},
			&cli.IntFlag{Name: "to", Usage: "stop after the flow's step `N`", DefaultText: "its last", Action: notNegative[int]("to")},
			&cli.StringSliceFlag{Name: "tag", Usage: "run only the flows with this `TAG`; may be repeated"},
			retriesFlag(),
			junitFlag(),
			&cli.IntFlag{
				Name: "keep-runs", EnvVars: []string{"MOBAGENT_KEEP_RUNS"}, Value: runfolder.DefaultKeep,
				Usage: "keep the latest `N` folders under runs/; 0 keeps all", Action: notNegative[int]("keep-runs"),
			},
			devicesFlag("run on several phones at once"),
			&cli.BoolFlag{Name: "shard", Usage: "with --devices, run each flow once, on the next phone that is free", DisableDefaultText: true},
			visionOnlyFlag(), timeoutFlag(), outFlag(), jsonFlag(),
		}, valueFlags(), recordFlags(), deviceFlags(), perceptionFlags(), modelFlags()),
		Action: run,
	}
}

func run(c *cli.Context) error {
	variables, secrets, err := readValues(c)
	if err != nil {
		return badInput(err)
	}
	c.App.ErrWriter = redactingWriter{c.App.ErrWriter, secrets}
	options := agent.Options{Variables: variables, Secrets: secrets}
	if err := checkDevices(c); err != nil {
		return err
	}
	jobs, named, err := readJobs(c, &options)
	if err == nil {
		err = checkJUnit(c)
	}
	if err != nil {
		return badInput(err)
	}
	if c.IsSet("devices") {
		return runOnDevices(c, options, named, jobs)
	}
	rig, err := openRig(c, openDevice)
	if err != nil {
		return err
	}
	defer rig.close()
	return rig.runJobs(c, options, jobs...)
}

// valueFlags fill readValues.
func valueFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringSliceFlag{Name: "var", KeepSpace: true, Usage: "give a variable its value, as `NAME=VALUE`"},
		&cli.StringSliceFlag{Name: "secret", Usage: "take the variable `NAME` from the environment, and keep it out of all output"},
	}
}

func readVariables(c *cli.Context) (map[string]string, error) {
	variables := map[string]string{}
	for _, pair := range c.StringSlice("var") {
		name, value, found := strings.Cut(pair, "=")
		if !found {
			return nil, fmt.Errorf("--var takes NAME=VALUE, and %q has no =", pair)
		}
		if err := flow.CheckName(name); err != nil {
			return nil, fmt.Errorf("--var: %w", err)
		}
		variables[name] = value
	}
	return variables, nil
}

func readValues(c *cli.Context) (variables, secrets map[string]string, err error) {
	if variables, err = readVariables(c); err != nil {
		return nil, nil, err
	}
	secrets = map[string]string{}
	names, err := secretNames(c)
	if err != nil {
		return nil, nil, err
	}
	for _, name := range names {
		if secrets[name] = os.Getenv(name); secrets[name] == "" {
			return nil, nil, fmt.Errorf("--secret %s: that environment variable is not set, or is empty", name)
		}
	}
	return variables, secrets, nil
}

func secretNames(c *cli.Context) ([]string, error) {
	names := c.StringSlice("secret")
	if slices.ContainsFunc(names, func(name string) bool { return flow.CheckName(name) != nil }) {
		// Whatever is no name may be the secret itself, so it is not repeated.
		return nil, errors.New("--secret takes the name of an environment variable, never the value")
	}
	return names, nil
}

// readJobs checks what the arguments ask for, as far as that needs no device. Named says that it needs each phone's name.
func readJobs(c *cli.Context, options *agent.Options) (jobs []suite.Job, named bool, err error) {
	several := c.IsSet("devices")
	if goal, err := goalOf(c); err != nil {
		return nil, false, err
	} else if goal != "" {
		err = errors.Join(prepareGoal(c, options, goal), prepareRecording(c, options, true))
		return []suite.Job{recordingJob(c, goal)}, several && strings.Contains(goal, fleet.Mention), err
	}
	flows, err := readFlows(c)
	if err != nil {
		return nil, false, err
	}
	values := maps.Clone(options.Variables)
	maps.Copy(values, options.Secrets)
	for _, steps := range flows {
		if several && !c.Bool("shard") {
			fleet.KeepApart(steps)
		}
		if jobs = append(jobs, suite.FlowJob(steps)); several && fleet.Mentions(steps) {
			named = true // so each phone checks it for itself
		} else {
			err = errors.Join(err, steps.Check(values, nil))
		}
	}
	if err = errors.Join(err, prepareRecording(c, options, false)); err != nil {
		return nil, false, err
	}
	return jobs, named, withModelForDo(c, options, flows)
}

// readFlows parses every file, then the steps of -e as one more flow.
func readFlows(c *cli.Context) ([]*flow.Flow, error) {
	flows, err := suite.Load(c.Args().Slice(), c.StringSlice("tag"))
	if steps := c.StringSlice("e"); len(steps) > 0 {
		parsed, fault := flow.Parse(inlineFlow, []byte(strings.Join(steps, "\n")))
		flows, err = append(flows, parsed), errors.Join(err, fault)
	}
	switch {
	case err != nil:
		return nil, err
	case len(flows) == 0:
		return nil, errors.New("nothing to run\n  Give a goal, a .flow file, or steps such as: -e 'tap \"Play\"'")
	case !c.IsSet("from") && !c.IsSet("to"):
		return flows, nil
	case len(flows) > 1:
		return nil, errors.New("--from and --to count the steps of one flow, and there are several")
	}
	flows[0], err = flows[0].Slice(c.Int("from"), c.Int("to"))
	return flows, err
}
