package main

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"mobagent/executor/android"
	"mobagent/internal/doctor"
)

func init() { register(doctorCommand) }

func doctorCommand() *cli.Command {
	return &cli.Command{
		Name:        "doctor",
		Usage:       "name what is missing, and how to get it",
		Description: examples("mobagent doctor", "mobagent doctor --device emulator-5554 --json"),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "device", Usage: "run a harmless self-test on the phone with this `SERIAL`, to paste into a bug report", DefaultText: "every phone"},
			modelsFlag(), jsonFlag(),
		},
		Action: runDoctor,
	}
}

func runDoctor(c *cli.Context) error {
	if c.Args().Present() {
		return usagef("doctor takes no arguments; name a phone with --device")
	}
	options := doctor.Options{ModelDir: c.String("models"), Android: android.Options{Serial: c.String("device")}}
	findings := doctor.Run(c.Context, doctor.Checks(options))
	if serial := options.Android.Serial; serial != "" {
		findings = doctor.Report(c.App.Version, serial, findings)
	}
	err := c.Err()
	switch {
	case err != nil:
	case c.Bool("json"):
		err = printJSONLines(c, findings)
	default:
		var table strings.Builder
		_ = doctor.Print(&table, findings) // a builder does not fail
		_, err = fmt.Fprint(c.App.Writer, paintFirstWords(c.App.Writer, table.String()))
	}
	if err == nil && !doctor.Healthy(findings) {
		return unavailable(errReported)
	}
	return err
}
