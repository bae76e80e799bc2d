package main

import (
	"cmp"
	"fmt"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"mobagent/executor/android"
)

func init() { register(devicesCommand) }

func devicesCommand() *cli.Command {
	return &cli.Command{
		Name:        "devices",
		Usage:       "list the attached phones and emulators",
		Description: examples("mobagent devices", "mobagent devices --json"),
		Flags:       []cli.Flag{jsonFlag()},
		Action:      runDevices,
	}
}

func runDevices(c *cli.Context) error {
	if c.Args().Present() {
		return usagef("devices takes no arguments")
	}
	entries, err := android.List(c.Context, android.Options{})
	if err != nil {
		return err
	}
	if len(entries) == 0 {
		fmt.Fprintln(c.App.ErrWriter, android.ErrNoDevice)
		return nil
	}
	if c.Bool("json") {
		return printJSONLines(c, entries)
	}
	table := tabwriter.NewWriter(c.App.Writer, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "SERIAL\tSTATE\tMODEL")
	for _, entry := range entries {
		fmt.Fprintf(table, "%s\t%s\t%s\n", entry.Serial, entry.State, cmp.Or(entry.Model, "-"))
	}
	err = table.Flush()
	for _, entry := range entries {
		if remedy := android.Remedy(entry.State); remedy != "" {
			fmt.Fprintf(c.App.ErrWriter, "%s: %s\n", entry.Serial, remedy)
		}
	}
	return err
}

func printJSONLines[T any](c *cli.Context, values []T) error {
	for _, value := range values {
		if err := printJSON(c, value); err != nil {
			return err
		}
	}
	return nil
}
