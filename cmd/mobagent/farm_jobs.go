package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"mobagent/internal/farm"
	"mobagent/internal/runfolder"
)

// cancelPatience covers a worker that has died, which is given up soon after its lease ends.
const cancelPatience = 2 * farm.DefaultLease

func cancelCommand() *cli.Command {
	return &cli.Command{
		Name:        "cancel",
		Usage:       "take jobs off the queue, and stop those that are running",
		ArgsUsage:   "ID...",
		Description: examples(`mobagent farm cancel k3vq7abzmx`),
		Flags:       append([]cli.Flag{jsonFlag()}, connectionFlags()...),
		Action:      func(c *cli.Context) error { return withJobs(c, cancelJobs(c)) },
	}
}

func cancelJobs(c *cli.Context) func(*farm.Client, []farm.Job) error {
	return func(client *farm.Client, jobs []farm.Job) error {
		jobs, err := client.Cancel(c.Context, jobs)
		if err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(c.Context, cancelPatience)
		defer cancel()
		stopping := client.Follow(ctx, slices.DeleteFunc(slices.Clone(jobs), func(job farm.Job) bool { return job.State.Final() }), func(farm.Job) {})
		if jobs, err = client.Jobs(c.Context, c.Args().Slice()...); err == nil {
			err = printJobs(c, jobs)
		}
		if err == nil && stopping != nil {
			return unavailable(fmt.Errorf("some are still running; their workers stop them when they hear of it: %w", stopping))
		}
		return err
	}
}

func printJobs(c *cli.Context, jobs []farm.Job) error {
	if c.Bool("json") {
		return printJSONLines(c, jobs)
	}
	rows := [][]string{{"JOB", "STATE", "SUBMITTED", "DEVICE", "WORKER", "WHAT"}}
	var states []farm.State
	for _, job := range jobs {
		last := job.Latest()
		rows = append(rows, []string{job.ID, string(job.State), stamp(job.Submitted), last.Device, last.Worker, fmt.Sprintf("%.60s", cmp.Or(job.Spec.Steps, job.Spec.Name))})
		states = append(states, job.State)
	}
	if printRows(c.App.Writer, rows); len(jobs) == 1 {
		return printJob(c.App.Writer, jobs[0])
	}
	_, err := fmt.Fprintln(c.App.Writer, strings.TrimSuffix(runfolder.Plural(len(jobs), "job")+": "+tallyStates(states), ": "))
	return err
}

func printJob(to io.Writer, job farm.Job) error {
	text := fmt.Sprintf("\nfor: %s\nsafe to repeat: %t\n", job.Selector, job.Repeatable)
	for i, attempt := range job.Attempts {
		took := cmp.Or(attempt.Ended, time.Now()).Sub(attempt.Started).Round(10 * time.Millisecond)
		text += fmt.Sprintf("attempt %d: %s, from %s for %s, on %s at %s\n", i+1, attempt.State, stamp(attempt.Started), took, attempt.Device, attempt.Worker)
		if attempt.Error != "" {
			text += "  " + strings.ReplaceAll(attempt.Error, "\n", "\n  ") + "\n"
		}
	}
	if job.Latest().Results.Size > 0 && job.State.Final() {
		text += "results: mobagent farm collect " + job.ID + "\n"
	}
	_, err := io.WriteString(to, printable(text))
	return err
}

func stamp(moment time.Time) string { return moment.Local().Format(time.DateTime) }
