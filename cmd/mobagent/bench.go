package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"mobagent/benchmarks"
	"mobagent/executor/browser"
	"mobagent/perception"
)

func init() { register(benchCommand) }

func benchCommand() *cli.Command {
	return &cli.Command{
		Name:      "bench",
		Usage:     "time perception and the verifier on built-in screens, on images or on a device, or compare phones",
		ArgsUsage: "[FOLDER | IMAGE]...",
		Description: examples(
			`mobagent bench`,
			`mobagent bench screenshots/ --runs 5 --json > old.json`,
			`mobagent bench screenshots/ --runs 5 --baseline old.json`,
			`mobagent bench --device emulator-5554`,
			`mobagent bench --devices all`,
		),
		Flags: slices.Concat([]cli.Flag{
			&cli.IntFlag{Name: "runs", Value: 10, Usage: "time each stage `N` times on each screen"},
			&cli.IntFlag{Name: "warmup", Value: 2, Usage: "run each stage `N` times before that", Action: notNegative[int]("warmup")},
			&cli.StringFlag{Name: "baseline", Usage: "exit 1 if a stage is slower, beyond noise, than in this earlier `JSON` report"},
			&cli.BoolFlag{Name: "growth", Usage: "add first looks from 720p to 4K and from 10 to 300 lines", DisableDefaultText: true},
			&cli.IntFlag{Name: "frames", Usage: "add the memory in use over `N` frames", DefaultText: "off", Action: notNegative[int]("frames")},
			&cli.IntFlag{Name: "verdicts", Usage: "add how often the verdict is wrong over `N` taps in a browser", DefaultText: "off", Action: notNegative[int]("verdicts")},
			&cli.StringFlag{Name: "out", Usage: "write report.html and bench.json to `DIR`", DefaultText: "runs/TIME"},
			jsonFlag(),
			&cli.StringFlag{Name: "device", Usage: "measure the phone with this `SERIAL`"},
			devicesFlag("compare several phones, touching none"),
			&cli.StringFlag{Name: "flow", Usage: "with --devices, time the steps of this `FILE.flow`, which does touch them"},
			&cli.BoolFlag{Name: "merge", Usage: "compare the phones in the arguments, each the bench.json of an earlier --devices", DisableDefaultText: true},
			&cli.StringFlag{Name: "url", Usage: "measure a browser showing this `URL` or HTML file"},
			viewportFlag(), headedFlag(), browserFlag(), visionOnlyFlag(),
		}, perceptionFlags()),
		Action: bench,
	}
}

func bench(c *cli.Context) error {
	if c.Int("runs") < 1 {
		return usagef("--runs must be at least 1")
	}
	switch {
	case c.Bool("merge"):
		return mergeComparisons(c)
	case c.IsSet("devices"):
		return compareDevices(c)
	case c.IsSet("flow"):
		return usagef("--flow is for --devices; to time a flow on one phone, name it there: --devices SERIAL")
	}
	baseline, err := loadBaseline(c.String("baseline"))
	if err != nil {
		return badInput(err)
	}
	report, err := measure(c)
	if errors.Is(err, benchmarks.ErrBadImage) {
		return badInput(err)
	} else if err != nil {
		return err
	}
	var refused error
	if baseline != nil {
		refused = badInput(report.CompareWith(baseline))
	}
	if err := cmp.Or(printBench(c, report), saveBench(c, report), refused); err != nil {
		return err
	}
	if len(report.Regressions) > 0 {
		return fmt.Errorf("slower than %s: %v", c.String("baseline"), report.Regressions)
	}
	return nil
}

func loadBaseline(path string) (*benchmarks.Report, error) {
	if path == "" {
		return nil, nil //nolint:nilnil // having none is no error
	}
	baseline, err := benchmarks.LoadReport(path)
	if err != nil {
		return nil, err
	}
	return baseline, baseline.CheckMachine(benchmarks.ThisMachine())
}

func measure(c *cli.Context) (*benchmarks.Report, error) {
	source := benchmarks.Generated()
	switch live := c.IsSet("device") || c.IsSet("url"); {
	case live && c.Args().Present():
		return nil, usagef("bench measures either images or a device, not both")
	case live:
		device, err := openDevice(c)
		if err != nil {
			return nil, err
		}
		defer closeAll(device)
		source = benchmarks.Live(deviceName(c, device), device)
	case c.Args().Present():
		var err error
		if source, err = benchmarks.Files(c.Args().Slice()...); err != nil {
			return nil, badInput(err)
		}
	}
	engine, err := openEngine(c)
	if err != nil {
		return nil, err
	}
	defer closeAll(engine)
	report, err := benchmarks.Run(c.Context, engine, source, benchmarks.Options{
		Runs: c.Int("runs"), Warmup: c.Int("warmup"), Threads: c.Int("threads"),
		Growth: c.Bool("growth"), Frames: c.Int("frames"), Progress: c.App.ErrWriter,
	})
	if err == nil && c.Int("verdicts") > 0 {
		report.Verdicts, err = measureVerdicts(c, engine)
	}
	return report, err
}

func measureVerdicts(c *cli.Context, engine *perception.Engine) (*benchmarks.Verdicts, error) {
	page, err := browser.Start(c.Context, browser.Options{Path: c.String("browser"), Headed: c.Bool("headed")})
	if err != nil {
		return nil, err
	}
	defer closeAll(page)
	return benchmarks.MeasureVerdicts(c.Context, engine, page, c.Int("verdicts"), 0, c.App.ErrWriter)
}

func printBench(c *cli.Context, report *benchmarks.Report) error {
	if c.Bool("json") {
		return printJSON(c, report)
	}
	return report.WriteTable(c.App.Writer)
}

func saveBench(c *cli.Context, report benchmarks.Paged) error {
	page, err := benchmarks.Save(c.String("out"), report)
	if err != nil {
		return badInput(err)
	}
	_, _ = fmt.Fprintln(c.App.ErrWriter, "charts:", page)
	return nil
}
