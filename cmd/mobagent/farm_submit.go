package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"mobagent/internal/farm"
	"mobagent/internal/farm/submitter"
	"mobagent/internal/runfolder"
)

func submitCommand() *cli.Command {
	toggle := func(name, usage string) cli.Flag {
		return &cli.BoolFlag{Name: name, Usage: usage, DisableDefaultText: true}
	}
	count := func(name string, value int, usage string) cli.Flag {
		return &cli.IntFlag{Name: name, Value: value, Usage: usage, Action: notNegative[int](name)}
	}
	return &cli.Command{
		Name:      "submit",
		Usage:     "queue flows, a goal or a benchmark, and wait for the results",
		ArgsUsage: `"GOAL" | FILE.flow... | FOLDER`,
		Description: examples(
			`mobagent farm submit flows/ --label android=15 --junit results.xml`,
			`mobagent farm submit login.flow --secret PASSWORD --repeatable --detach`,
			`mobagent farm submit "turn on dark mode" --label 'model=Pixel 8|Pixel 9'`,
			`mobagent farm submit --bench --each`,
		),
		Flags: slices.Concat([]cli.Flag{
			stepsFlag(),
			&cli.StringSliceFlag{Name: "tag", Usage: "submit only the flows with this `TAG`; may be repeated"},
			&cli.StringSliceFlag{Name: "label", Usage: "run only on a device with the label `KEY=VALUE`, or KEY=A|B; may be repeated"},
			&cli.StringFlag{Name: "device", Usage: "run only on the phone with this `SERIAL`"},
			toggle("each", "run on every device that matches now, and not on one"),
			count("count", 1, "submit everything `N` times"),
			toggle("repeatable", "it is safe to run a job again after it was interrupted"),
			toggle("detach", "print the jobs' IDs and leave; 'farm collect' gets the results"),
			retriesFlag(),
			&cli.DurationFlag{Name: "limit", Value: time.Hour, Usage: "stop a job after this `DURATION` on its device; 0 for never", Action: notNegative[time.Duration]("limit")},
			&cli.StringSliceFlag{Name: "var", KeepSpace: true, Usage: "give a variable its value, as `NAME=VALUE`; it is stored in the queue"},
			&cli.StringSliceFlag{Name: "secret", Usage: "use the secret `NAME`, which a worker must offer"},
			&cli.StringSliceFlag{Name: "hint", Usage: "tell the worker's model this `TEXT`; may be repeated"},
			count("max-steps", 0, "end a goal after `N` steps; 0 for the worker's limit"),
			toggle("yes", "allow steps that pay, delete or send, though the goal did not ask for them"),
			toggle("bench", "measure the device as 'bench --devices' does, timing the flow's steps if there is one"),
			count("runs", 10, "with --bench, time `N` rounds"), count("warmup", 2, "with --bench, make `N` rounds before those"),
			visionOnlyFlag(), timeoutFlag(), pressFlag(),
		}, resultFlags(), storageFlags(), connectionFlags()),
		Action: submit,
	}
}

func submit(c *cli.Context) error {
	order, err := readOrder(c)
	if err != nil {
		return badInput(err)
	}
	prepared, err := submitter.Prepare(order)
	if err != nil {
		return badInput(err)
	}
	defer closeAll(prepared)
	if !c.Bool("detach") {
		if err := checkResultFlags(c); err != nil {
			return err
		}
	}
	return withFarm(c, func(client *farm.Client) error {
		workers, err := client.Workers(c.Context)
		if err != nil {
			return err
		}
		jobs, err := prepared.Jobs(c.Context, client, workers)
		if err != nil {
			return err
		}
		// The ID comes first, so that whatever was queued can be found if we die.
		id := farm.Submission(jobs[0].ID)
		_, _ = fmt.Fprintf(c.App.ErrWriter, "submitting %s as %s\n", runfolder.Plural(len(jobs), "job"), id)
		if err := client.Submit(c.Context, jobs); err != nil {
			return fmt.Errorf("%w\n  Some of the jobs may be queued: see `mobagent farm status %s`", err, id)
		}
		if len(farm.Matching(workers, prepared.Selector)) == 0 {
			_, _ = fmt.Fprintln(c.App.ErrWriter, printable(noMatch(prepared.Selector, order.Spec.Secrets)))
		}
		if c.Bool("detach") {
			return printQueued(c, jobs)
		}
		return collect(c, client, jobs)
	})
}

func noMatch(selector farm.Selector, secrets []string) string {
	text := fmt.Sprintf("no device can take this now (%s); it waits for one. `mobagent farm status` lists the devices", selector)
	if len(secrets) > 0 {
		text += "\n  A worker offers a secret from its own environment, when started with --secret " + strings.Join(secrets, " --secret ")
	}
	return text
}

func printQueued(c *cli.Context, jobs []farm.Job) (err error) {
	for _, job := range jobs {
		if c.Bool("json") {
			err = printJSON(c, map[string]any{"job": job.ID, "flow": job.Spec.Name, "status": job.State})
		} else {
			_, err = fmt.Fprintln(c.App.Writer, job.ID)
		}
	}
	return err
}

func readOrder(c *cli.Context) (order submitter.Order, err error) {
	order = submitter.Order{Labels: c.StringSlice("label"), Repeatable: c.Bool("repeatable"), Each: c.Bool("each"), Count: c.Int("count")}
	if c.IsSet("device") {
		order.Labels = append(order.Labels, farm.SerialLabel+"="+c.String("device"))
	}
	spec := &order.Spec
	*spec = farm.Spec{
		Steps:      strings.Join(c.StringSlice("e"), "\n"),
		VisionOnly: c.Bool("vision-only"), Timeout: max(c.Duration("timeout"), 1), Retries: c.Int("retries"), Limit: c.Duration("limit"),
		Press: c.Duration("press"), Hints: c.StringSlice("hint"), MaxSteps: c.Int("max-steps"), AllowRisky: c.Bool("yes"),
	}
	if spec.Variables, err = readVariables(c); err != nil {
		return order, err
	}
	if spec.Goal, err = goalOf(c); err != nil {
		return order, err
	}
	if spec.Secrets, err = secretNames(c); err != nil {
		return order, err
	}
	if spec.Name = spec.Goal; c.Bool("bench") {
		spec.Name, spec.Bench = "bench", &farm.Bench{Runs: c.Int("runs"), Warmup: c.Int("warmup")}
	}
	switch {
	case c.Int("count") < 1 || c.Int("runs") < 1:
		err = errors.New("--count and --runs must be at least 1")
	case spec.Goal != "" && spec.Bench != nil:
		err = errors.New("--bench times a flow, not a goal")
	case spec.Steps != "" && c.Args().Present():
		err = errors.New("each flow is a job of its own, so the steps of -e cannot follow one\n  Write: -e 'include FILE.flow' -e STEP")
	case c.Bool("detach") && (c.IsSet("out") || c.IsSet("junit")):
		err = errors.New("with --detach there are no results yet; give --out and --junit to `mobagent farm collect`")
	case spec.Goal == "" && (spec.Bench == nil || spec.Steps != "" || c.Args().Present()):
		order.Flows, err = readFlows(c)
	}
	return order, err
}
