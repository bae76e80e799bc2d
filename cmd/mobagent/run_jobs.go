package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/urfave/cli/v2"

	"mobagent/agent"
	"mobagent/internal/runfolder"
	"mobagent/internal/suite"
)

// runJobs runs jobs on the rig, printing each step. The error is the one for the command to return.
func (r *rig) runJobs(c *cli.Context, agentOptions agent.Options, jobs ...suite.Job) error {
	log, started := stepLog(c), time.Now()
	options := printing(suiteOptions(c, agentOptions), log, c.App.ErrWriter)
	options.Agent.Looker, options.Folder.Device, options.Judge = r.engine.Watch(), deviceName(c, r.device), r.judge
	if c.IsSet("url") {
		options.Prepare = r.startAt(c.String("url"))
	}
	outcome, err := suite.Run(c.Context, r.device, options, jobs...)
	if outcome == nil {
		return err
	}
	if len(jobs) > 1 {
		_, _ = fmt.Fprintf(log, "%d flows: %s\n", len(jobs), suite.Tally(outcome.Cases))
	}
	if outcome.Report != "" {
		_, _ = fmt.Fprintln(log, "report:", outcome.Report)
	}
	if outcome.Warning != nil {
		_, _ = fmt.Fprintln(c.App.ErrWriter, "frames are missing from it:", outcome.Warning)
	}
	results := suite.Results(outcome.Cases)
	if err = errors.Join(err, offerRepairs(c, results)); c.Bool("json") {
		err = errors.Join(err, printJSONLines(c, results))
	}
	return errors.Join(err, writeJUnit(c, started, outcome.Cases))
}

func suiteOptions(c *cli.Context, options agent.Options) suite.Options {
	folder := runfolder.Options{Dir: c.String("out"), Keep: runfolder.DefaultKeep}
	if c.IsSet("keep-runs") {
		folder.Keep = c.Int("keep-runs")
	}
	return suite.Options{Agent: withSharedFlags(c, options), Folder: folder, Retries: c.Int("retries")}
}

// printing has steps and summaries written to log, and all else to progress.
func printing(options suite.Options, log, progress io.Writer) suite.Options {
	options.Agent.Observe = func(event agent.Event) { printEvent(log, progress, event) }
	options.Attempted = func(result *agent.Result, failure error, again bool) {
		if _, _ = fmt.Fprintln(log, paint(log, string(result.Status), printable(summary(result)+modelSummary(result)))); again {
			_, _ = fmt.Fprintf(progress, "%s\nTrying again.\n", printable(failure.Error()))
		}
	}
	return options
}

// startAt has each flow start at the address, which the page shows at first. The steps of -e go on from the flow before them.
func (r *rig) startAt(address string) func(context.Context, suite.Job, int) error {
	fresh := true
	return func(ctx context.Context, job suite.Job, attempt int) error {
		if fresh || job.Name == inlineFlow && attempt == 1 {
			fresh = false
			return nil
		}
		return suite.Reopen(ctx, r.device, address)
	}
}
