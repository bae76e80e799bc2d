package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"mobagent/agent"
	"mobagent/internal/farm"
	"mobagent/internal/farm/submitter"
	"mobagent/internal/fleet/compare"
	"mobagent/internal/runfolder"
	"mobagent/internal/suite"
)

func collectCommand() *cli.Command {
	return &cli.Command{
		Name:        "collect",
		Usage:       "wait for jobs that were submitted earlier, and get their results",
		ArgsUsage:   "ID...",
		Description: examples(`mobagent farm collect k3vq7abzmx --junit results.xml`, `mobagent farm collect k3vq7abzmx-2 --json`),
		Flags:       slices.Concat(resultFlags(), connectionFlags()),
		Action: func(c *cli.Context) error {
			if err := checkResultFlags(c); err != nil {
				return err
			}
			return withJobs(c, func(client *farm.Client, jobs []farm.Job) error { return collect(c, client, jobs) })
		},
	}
}

// withJobs is withFarm for the jobs that the arguments name.
func withJobs(c *cli.Context, use func(*farm.Client, []farm.Job) error) error {
	if !c.Args().Present() {
		return usagef("name a job or a whole submission by its ID\n  `mobagent farm status --jobs` lists the latest")
	}
	return withFarm(c, func(client *farm.Client) error {
		jobs, err := client.Jobs(c.Context, c.Args().Slice()...)
		if err != nil {
			return err
		}
		return use(client, jobs)
	})
}

// resultFlags are those of collect.
func resultFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "out", Usage: "unpack each job's report into a folder of `DIR`", DefaultText: "runs"},
		junitFlag(),
		jsonFlag(),
	}
}

func resultsDir(c *cli.Context) string { return cmp.Or(c.String("out"), "runs") }

// checkResultFlags finds out before any job runs whether its results can be written.
func checkResultFlags(c *cli.Context) error {
	if c.IsSet("out") {
		if err := os.MkdirAll(resultsDir(c), 0o777); err != nil {
			return usagef("--out: %w", err)
		}
	}
	return badInput(checkJUnit(c))
}

// collect prints each result as it comes. The error is the one for the command to return.
func collect(c *cli.Context, client *farm.Client, jobs []farm.Job) error {
	results, err := submitter.Collector{
		Client: client, Dir: resultsDir(c),
		Changed: func(job farm.Job) { printChange(c, job, len(jobs) == 1) },
		Ended:   func(result submitter.Result) { printResult(c, result, len(jobs) == 1) },
	}.Collect(c.Context, jobs)
	if c.Err() != nil {
		id := farm.Submission(jobs[0].ID)
		_, _ = fmt.Fprintf(c.App.ErrWriter, "the jobs go on: `mobagent farm collect %s` gets their results, and `mobagent farm cancel %[1]s` stops them\n", id)
		return err
	}
	var cases []suite.Case
	var figures []compare.Device
	var states []farm.State
	code := exitDone
	for _, result := range results {
		cases, states, code = append(cases, result.Case), append(states, farm.State(result.Status)), max(code, result.Code)
		if result.Figures != nil {
			figures = append(figures, *result.Figures)
		} else if c.Bool("json") {
			err = errors.Join(err, printJSON(c, result))
		}
	}
	if len(jobs) > 1 {
		_, _ = fmt.Fprintf(stepLog(c), "%s: %s\n", runfolder.Plural(len(jobs), "job"), tallyStates(states))
	}
	if err = errors.Join(err, printFigures(c, jobs[0], figures), writeJUnit(c, jobs[0].Submitted, cases)); err != nil || code == exitDone {
		return unavailable(err)
	}
	return withCode(errReported, code)
}

func printChange(c *cli.Context, job farm.Job, only bool) {
	switch last := job.Latest(); {
	case job.State == farm.Queued && last.State == farm.Interrupted:
		_, _ = fmt.Fprintln(c.App.ErrWriter, printable(fmt.Sprintf("%s was interrupted, and will run again: %s", job.ID, last.Error)))
	case job.State == farm.Running && only && !job.Cancelling:
		_, _ = fmt.Fprintln(c.App.ErrWriter, printable(fmt.Sprintf("%s is running on %s at %s", job.ID, last.Device, last.Worker)))
	}
}

// printResult gives the only job's steps as `run` does, and a line for each of several.
func printResult(c *cli.Context, result submitter.Result, only bool) {
	log, line := stepLog(c), fmt.Sprintf("%s %s", result.Flow, result.Status)
	if state := farm.State(result.Status); (state == farm.Passed || state == farm.Failed) && len(result.Steps) > 0 {
		line = summary(result.Result) + modelSummary(result.Result)
	}
	if only {
		for _, step := range result.Steps {
			printEvent(log, c.App.ErrWriter, agent.StepEnded{StepResult: step})
		}
	} else {
		line = strings.Join(strings.Fields(result.Job+" "+result.Device), "  ") + "  " + line
	}
	_, _ = fmt.Fprintln(log, paint(log, string(result.Status), printable(line)))
	if result.Report != "" && (only || result.Code != exitDone) {
		_, _ = fmt.Fprintln(log, "report:", result.Report)
	}
	if result.Files != "" && only {
		_, _ = fmt.Fprintln(log, "files it wrote:", result.Files)
	}
	if result.Code != exitDone {
		printError(c.App.ErrWriter, result.Failure)
	}
}

func printFigures(c *cli.Context, first farm.Job, figures []compare.Device) error {
	if len(figures) == 0 {
		return nil
	}
	report, err := compare.NewReport(figures...)
	if err != nil {
		return err
	}
	return cmp.Or(c.Set("out", filepath.Join(resultsDir(c), farm.Submission(first.ID))), printComparison(c, report))
}

func tallyStates(states []farm.State) string {
	counts := map[farm.State]int{}
	for _, state := range states {
		counts[state]++
	}
	var parts []string
	for _, state := range []farm.State{farm.Passed, farm.Failed, farm.Interrupted, farm.Cancelled, farm.Running, farm.Queued} {
		if counts[state] > 0 {
			parts = append(parts, fmt.Sprint(counts[state], " ", state))
		}
	}
	return strings.Join(parts, ", ")
}
