package main

import (
	"encoding/json"
	"io"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"mobagent/flow"
)

func init() { register(convertCommand) }

func convertCommand() *cli.Command {
	return &cli.Command{
		Name:        "convert",
		Usage:       "print a flow as JSON, or a .json file as a flow",
		ArgsUsage:   "FILE",
		Description: examples(`mobagent convert shop.flow > shop.json`, `mobagent convert shop.json`),
		Flags:       []cli.Flag{jsonFlag()},
		Action:      convert,
	}
}

func convert(c *cli.Context) error {
	if c.NArg() != 1 {
		return usagef("convert takes one file, and prints the result")
	}
	steps, err := flow.Load(c.Args().First())
	switch {
	case err != nil:
		return badInput(err)
	case c.Bool("json"):
		return printJSON(c, steps)
	case strings.EqualFold(filepath.Ext(steps.Name), ".json"):
		_, err = io.WriteString(c.App.Writer, steps.String())
		return err
	}
	encoder := json.NewEncoder(c.App.Writer)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(steps)
}
