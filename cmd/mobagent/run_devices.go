package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/urfave/cli/v2"

	"mobagent/agent"
	"mobagent/internal/fleet"
	"mobagent/internal/suite"
)

func runOnDevices(c *cli.Context, agentOptions agent.Options, named bool, jobs []suite.Job) error {
	started := time.Now()
	host, err := openHost(c)
	if err != nil {
		return err
	}
	defer closeAll(host.scheduler)
	options := fleet.Options{
		Shard: c.Bool("shard"), Named: named, Suite: suiteOptions(c, agentOptions),
		Notify: func(serial, news string) {
			_, _ = fmt.Fprintln(host.labelled(serial, c.App.ErrWriter), printable(news))
		},
		Adapt: func(serial string, options suite.Options) suite.Options {
			if confirm := options.Agent.Confirm; confirm != nil {
				options.Agent.Confirm = func(ctx context.Context, what string) bool {
					// Other phones' lines and questions wait for the answer, or they would scroll the question away.
					host.output.Lock()
					defer host.output.Unlock()
					return ctx.Err() == nil && confirm(ctx, serial+": "+what)
				}
			}
			return printing(options, host.labelled(serial, stepLog(c)), host.labelled(serial, c.App.ErrWriter))
		},
	}
	var unprinted error
	if c.Bool("json") {
		options.Ended = func(done suite.Case) {
			host.output.Lock()
			defer host.output.Unlock()
			unprinted = cmp.Or(unprinted, printJSON(c, lineOf(done)))
		}
	}
	outcome, err := fleet.Run(c.Context, host.scheduler, host.phones, options, jobs...)
	if outcome == nil {
		return err
	}
	printMembers(c, outcome)
	return errors.Join(err, unprinted, offerRepairs(c, suite.Results(outcome.Cases)), writeJUnit(c, started, outcome.Cases))
}

// A deviceLine is the line of --json for a flow on one of several phones.
type deviceLine struct {
	Device string `json:"device"`
	*agent.Result
	NotRun bool `json:"not_run,omitempty"`
}

func lineOf(done suite.Case) deviceLine {
	if result := done.Result(); result != nil {
		return deviceLine{Device: done.Device, Result: result}
	}
	return deviceLine{done.Device, suite.NoResult(done.Name, cmp.Or(done.Excuse, "interrupted")), true}
}

func printMembers(c *cli.Context, outcome *fleet.Outcome) {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "\nDEVICE\tMODEL\tANDROID\tFLOWS")
	for _, m := range outcome.Members {
		tally := suite.Tally(slices.DeleteFunc(slices.Clone(outcome.Cases), func(done suite.Case) bool { return done.Device != m.Serial }))
		if tally = cmp.Or(tally, "none"); m.Err != nil {
			cause, _, _ := strings.Cut(m.Reason, "\n")
			tally += "; " + cause
		}
		if m.Warning != nil {
			tally += fmt.Sprint("; frames are missing from its report: ", m.Warning)
		}
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", m.Serial, cmp.Or(m.Info.Model, "-"), cmp.Or(m.Info.Android, "-"), tally)
	}
	_ = table.Flush() // into memory
	_, _ = fmt.Fprintf(stepLog(c), "%sin all: %s\nreport: %s\n", printable(text.String()), cmp.Or(suite.Tally(outcome.Cases), "none"), outcome.Report)
}
