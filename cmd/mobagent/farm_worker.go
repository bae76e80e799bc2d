package main

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"mobagent/agent"
	"mobagent/executor/android/adb"
	"mobagent/internal/farm"
	"mobagent/internal/farm/phones"
	"mobagent/internal/farm/worker"
	"mobagent/internal/fleet"
)

// defaultMetrics is the port that OpenTelemetry's Prometheus exporters use.
const defaultMetrics = "127.0.0.1:9464"

func workerCommand() *cli.Command {
	return &cli.Command{
		Name:  "worker",
		Usage: "run the farm's jobs on this host's phones",
		Description: examples(
			`mobagent farm worker`,
			`mobagent farm worker --server farm.example:4222 --keys client.pem --label lab=berlin --label sim=yes@R58M12ABCDE`,
			`PASSWORD=... mobagent farm worker --secret PASSWORD --model openai:gpt-5-mini --max-tokens 200000`,
		),
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "name", Usage: "the worker's `NAME`", DefaultText: "the host's"},
			&cli.StringFlag{Name: "devices", Aliases: []string{"device"}, Value: fleet.All, Usage: "use only the phones with these `SERIALS`, with commas between them"},
			&cli.StringSliceFlag{Name: "label", Usage: "give the phones a label `KEY=VALUE`, or one of them KEY=VALUE@SERIAL"},
			&cli.StringSliceFlag{Name: "secret", Usage: "let jobs use the environment variable `NAME` as a secret"},
			&cli.StringFlag{Name: "metrics", Value: defaultMetrics, Usage: "offer Prometheus metrics at `HOST:PORT`, or off"},
			&cli.DurationFlag{Name: "lease", Value: farm.DefaultLease, Usage: "stop acting after this `DURATION` without word from the farm"},
			&cli.DurationFlag{Name: "drain", Value: worker.DefaultDrain, Usage: "when told to stop, give running jobs this `DURATION`", Action: notNegative[time.Duration]("drain")},
		}, storageFlags(), perceptionFlags(), connectionFlags(), modelFlags()),
		Action: runWorker,
	}
}

func runWorker(c *cli.Context) error {
	host := &phones.Host{Metrics: worker.NewMetrics()}
	options, err := workerOptions(c, host)
	if err != nil {
		return badInput(err)
	}
	stopMetrics, err := serveMetrics(c, options)
	if err != nil {
		return badInput(fmt.Errorf("--metrics: %w", err))
	}
	defer stopMetrics()
	return withFarm(c, func(client *farm.Client) (err error) {
		// Phones come and go, so there is a place for a look on every core.
		if host.Scheduler, err = fleet.NewScheduler(c.Context, perceptionOptions(c), cmp.Or(len(host.Only), runtime.NumCPU())); err != nil {
			return err
		}
		defer closeAll(host.Scheduler)
		return unavailable(worker.Run(c.Context, client, host, options))
	})
}

// workerOptions also fills in the host.
func workerOptions(c *cli.Context, host *phones.Host) (options worker.Options, err error) {
	switch {
	case c.Args().Present():
		return options, usagef("farm worker takes no arguments; to choose phones, use --devices")
	case c.Duration("lease") < time.Second:
		return options, usagef("--lease must be at least 1s")
	}
	if _, host.Secrets, err = readValues(c); err != nil {
		return options, err
	}
	c.App.ErrWriter = redactingWriter{c.App.ErrWriter, host.Secrets}
	var models agent.Options
	if err := withModel(c, &models); err != nil {
		return options, err
	}
	if host.Goals = models.Goals; !strings.EqualFold(c.String("devices"), fleet.All) {
		host.Only = strings.FieldsFunc(c.String("devices"), func(r rune) bool { return r == ',' || r == ' ' })
	}
	if host.Server, err = adb.ServerFromEnv(); err != nil {
		return options, err
	}
	machine, _ := os.Hostname() // there is a name below for a host without one
	options = worker.Options{
		Name: cmp.Or(c.String("name"), machine, "worker"), Lease: c.Duration("lease"), Drain: c.Duration("drain"),
		Metrics: host.Metrics, Log: timedLog(c.App.ErrWriter),
	}
	return options, options.ParseLabels(c.StringSlice("label"))
}

func serveMetrics(c *cli.Context, options worker.Options) (stop func(), err error) {
	address := c.String("metrics")
	if address == "off" {
		return func() {}, nil
	}
	secure, err := accessOptions(c).ForListening(address)
	if err != nil {
		return nil, err
	}
	url, stop, err := options.Metrics.Serve(address, secure)
	if err != nil && !c.IsSet("metrics") { // another worker on this host has the usual port
		url, stop, err = options.Metrics.Serve("127.0.0.1:0", nil)
	}
	if err == nil {
		options.Log("metrics at " + url)
	}
	return stop, err
}
