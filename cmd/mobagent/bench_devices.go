package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"mobagent/agent"
	"mobagent/flow"
	"mobagent/internal/fleet/compare"
)

func compareDevices(c *cli.Context) (err error) {
	if err := checkDevices(c); err != nil {
		return err
	} else if c.Args().Present() {
		return usagef("bench measures either images or phones, not both; to time a flow, use --flow")
	}
	options := compare.Options{Runs: c.Int("runs"), Warmup: c.Int("warmup"), Agent: withSharedFlags(c, agent.Options{})}
	if c.IsSet("flow") {
		if options.Flow, err = flow.Load(c.String("flow")); err == nil {
			err = options.Flow.Check(nil, nil)
		}
		if err != nil {
			return badInput(err)
		}
	}
	host, err := openHost(c)
	if err != nil {
		return err
	}
	defer closeAll(host.scheduler)
	_, _ = fmt.Fprintf(c.App.ErrWriter, "measuring %d at once\n", len(host.phones))
	devices := compare.MeasureAll(c.Context, host.scheduler, host.phones, options, func(d compare.Device) {
		news, _, _ := strings.Cut(cmp.Or(d.Error, "measured"), "\n")
		_, _ = fmt.Fprintln(host.labelled(d.Serial, c.App.ErrWriter), printable(news))
	})
	report, err := compare.NewReport(devices...)
	if err = cmp.Or(c.Err(), err); err != nil {
		return err
	}
	if err := printComparison(c, report); err != nil || len(report.Failed()) == 0 {
		return err
	}
	// The report has said why; the causes decide the exit code.
	for _, d := range report.Failed() {
		err = errors.Join(err, d.Err)
	}
	return withCode(fmt.Errorf("%d of %d phones could not be measured in full", len(report.Failed()), len(devices)), exitCode(err))
}

func mergeComparisons(c *cli.Context) error {
	if c.IsSet("devices") || !c.Args().Present() {
		return usagef("--merge takes files and measures nothing, as in: mobagent bench --merge lab1.json lab2.json")
	}
	report, err := compare.Merge(c.Args().Slice()...)
	if err != nil {
		return badInput(err)
	}
	return printComparison(c, report)
}

// printComparison prints the table or the JSON, and saves the page.
func printComparison(c *cli.Context, report *compare.Report) error {
	if c.Bool("json") {
		return cmp.Or(printJSON(c, report), saveBench(c, report))
	}
	var table strings.Builder
	_ = report.WriteTable(&table) // into memory
	_, err := io.WriteString(c.App.Writer, printable(table.String()))
	return cmp.Or(err, saveBench(c, report))
}
