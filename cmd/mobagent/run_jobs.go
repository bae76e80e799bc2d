package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/urfave/cli/v2"

	"mobagent/agent"
	"mobagent/flow"
	"mobagent/internal/runfolder"
	"mobagent/internal/suite"
)

// A job is a flow or a goal.
type job struct {
	name string
	// check says what keeps it from running on the device; it may be nil.
	check func(*agent.Agent) error
	run   func(context.Context, *agent.Agent) (*agent.Result, error)
	// passed follows the attempt that did; it may be nil.
	passed func() error
}

func flowJob(steps *flow.Flow) job {
	return job{
		name:  steps.Name,
		check: func(bot *agent.Agent) error { return bot.Check(steps) },
		run:   func(ctx context.Context, bot *agent.Agent) (*agent.Result, error) { return bot.Run(ctx, steps) },
	}
}

// A runner takes jobs through one agent, into one run folder.
type runner struct {
	*rig
	c       *cli.Context
	bot     *agent.Agent
	folder  *runfolder.Folder
	secrets map[string]string
	// used says that the page is no longer as --url opened it.
	used bool
}

// runJobs checks jobs and runs them, printing each step and keeping the run folder. A failed job
// does not stop the next, but a lost device or Ctrl-C does. The error is the one for the command to return.
func (r *rig) runJobs(c *cli.Context, options agent.Options, jobs ...job) (err error) {
	run, started := &runner{rig: r, c: c, secrets: options.Secrets}, time.Now()
	options.Observe = func(event agent.Event) {
		run.folder.Observe(event)
		printEvent(stepLog(c), c.App.ErrWriter, event)
	}
	if run.bot, err = r.agent(c, options); err != nil {
		return err
	}
	cases := make([]suite.Case, len(jobs))
	for i, job := range jobs {
		if cases[i].Name = agent.Redact(job.name, options.Secrets); job.check != nil {
			err = errors.Join(err, job.check(run.bot))
		}
	}
	if err == nil {
		run.folder, err = runfolder.Create(folderOptions(c, agent.Redact(deviceName(c, r.device), options.Secrets)))
	}
	if err != nil {
		return badInput(err)
	}
	for i, job := range jobs {
		if err = errors.Join(err, run.tryUntilPassed(job, &cases[i])); cases[i].Broken {
			break
		}
	}
	return errors.Join(err, run.finish(cases, err), writeJUnit(c, started, cases))
}

func folderOptions(c *cli.Context, device string) runfolder.Options {
	options := runfolder.Options{Dir: c.String("out"), Keep: runfolder.DefaultKeep, Device: device}
	if c.IsSet("keep-runs") {
		options.Keep = c.Int("keep-runs")
	}
	return options
}

func (r *runner) tryUntilPassed(job job, record *suite.Case) error {
	for attempt := 1; ; attempt++ {
		r.folder.BeginFlow(record.Name)
		result, failure := r.attempt(job, attempt)
		if result == nil {
			result = &agent.Result{Flow: record.Name, Steps: []agent.StepResult{}, Variables: map[string]string{}}
		}
		if failure != nil && result.Status != agent.Failed {
			result.Status, result.Error = agent.Failed, agent.Redact(failure.Error(), r.secrets)
		}
		if result.Report = r.folder.Report(); attempt > 1 {
			result.Attempt, result.Flaky = attempt, failure == nil
		}
		if picture := r.folder.EndFlow(*result); picture != "" {
			failure = withScreen(failure, picture)
		}
		_, _ = fmt.Fprintln(stepLog(r.c), printable(summary(result)+modelSummary(result)))
		record.Attempts = append(record.Attempts, result)
		record.Broken = r.c.Err() != nil || exitCode(failure) == exitUnavailable
		if failure == nil && job.passed != nil {
			return job.passed()
		} else if failure == nil || record.Broken || attempt > r.c.Int("retries") {
			return failure
		}
		_, _ = fmt.Fprintf(r.c.App.ErrWriter, "%s\nTrying again.\n", printable(failure.Error()))
	}
}

func (r *runner) attempt(job job, attempt int) (*agent.Result, error) {
	// Each flow of a suite starts at --url. The steps of -e go on from the flow before them.
	if r.used && r.c.IsSet("url") && (job.name != inlineFlow || attempt > 1) {
		// By way of a blank page, since a URL with a fragment would only scroll.
		for _, address := range []string{"about:blank", r.c.String("url")} {
			if err := r.device.Open(r.c.Context, address); err != nil {
				return nil, err
			}
		}
	}
	r.used = true
	result, err := job.run(r.c.Context, r.bot)
	if result == nil {
		return nil, badInput(err)
	}
	if err == nil && r.judge != nil {
		err = r.judge(result)
	}
	return result, err
}

// finish closes the folder and prints the results. A record without some of its frames does not fail the run.
func (r *runner) finish(cases []suite.Case, failure error) error {
	status, log := agent.Passed, stepLog(r.c)
	if r.c.Err() != nil {
		status = runfolder.Interrupted
	} else if failure != nil {
		status = agent.Failed
	}
	if len(cases) > 1 {
		_, _ = fmt.Fprintln(log, suiteSummary(cases))
	}
	warning, err := r.folder.Close(status)
	if err != nil {
		err = fmt.Errorf("the run's record is incomplete: %w", err)
	} else if _, _ = fmt.Fprintln(log, "report:", r.folder.Report()); warning != nil {
		_, _ = fmt.Fprintln(r.c.App.ErrWriter, "frames are missing from it:", warning)
	}
	var results []*agent.Result
	for _, done := range cases {
		if done.Result() != nil {
			results = append(results, done.Result())
		}
	}
	err = errors.Join(err, offerRepairs(r.c, results))
	for _, result := range results {
		if r.c.Bool("json") {
			err = errors.Join(err, printJSON(r.c, result))
		}
	}
	return err
}
