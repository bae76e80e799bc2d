package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"mobagent/flow"
	"mobagent/internal/suite"
)

func init() { register(checkCommand) }

func checkCommand() *cli.Command {
	return &cli.Command{
		Name:      "check",
		Usage:     "find the faults of flows without running them, and without a device",
		ArgsUsage: "FILE.flow... | FOLDER",
		Description: examples(
			`mobagent check flows/`,
			`mobagent check login.flow --var user=ada --secret PASSWORD`,
			`mobagent check shop.flow --list`,
		),
		Flags: append([]cli.Flag{
			&cli.StringSliceFlag{Name: "e", Usage: "check this `STEP`; may be repeated"},
			&cli.StringSliceFlag{Name: "var", KeepSpace: true, Usage: "say that the run will have this variable, as `NAME` or NAME=VALUE"},
			&cli.StringSliceFlag{Name: "secret", Usage: "say that the run will have the secret `NAME`"},
			&cli.BoolFlag{Name: "list", Usage: "number the steps as --from and --to count them", DisableDefaultText: true},
			jsonFlag(), &cli.BoolFlag{Name: "vision-only", Hidden: true},
		}, unusedFlags("device", "url", "out", "timeout")...),
		Action: check,
	}
}

// A checked is what `check --json` prints for a flow.
type checked struct {
	Flow   string   `json:"flow"`
	Valid  bool     `json:"valid"`
	Errors []string `json:"errors,omitempty"`
}

func check(c *cli.Context) error {
	values, promised := map[string]string{}, c.StringSlice("secret")
	for _, pair := range c.StringSlice("var") {
		if name, value, given := strings.Cut(pair, "="); given {
			values[name] = value
		} else {
			promised = append(promised, name)
		}
	}
	var flows []*flow.Flow
	var faults error
	for _, path := range c.Args().Slice() {
		loaded, err := suite.Load([]string{path}, nil)
		flows, faults = append(flows, loaded...), errors.Join(faults, err)
	}
	if steps := c.StringSlice("e"); len(steps) > 0 {
		parsed, err := flow.Parse(inlineFlow, []byte(strings.Join(steps, "\n")))
		flows, faults = append(flows, parsed), errors.Join(faults, err)
	} else if !c.Args().Present() {
		return usagef("nothing to check\n  Give a .flow file or a folder")
	}
	for _, steps := range flows {
		if steps == nil {
			continue
		}
		if err := steps.CheckAssuming(values, promised); err != nil {
			faults = errors.Join(faults, err)
		} else if err := printChecked(c, steps); err != nil {
			return err
		}
	}
	if c.Bool("json") {
		for _, bad := range faultsByFile(faults) {
			faults = errors.Join(faults, printJSON(c, bad))
		}
	}
	return badInput(faults)
}

func printChecked(c *cli.Context, steps *flow.Flow) error {
	if c.Bool("json") {
		return printJSON(c, checked{Flow: steps.Name, Valid: true})
	}
	var out strings.Builder
	for i, step := range steps.Steps {
		if c.Bool("list") {
			_, _ = fmt.Fprintf(&out, "%4d  %s\n", i+1, step)
		}
	}
	_, err := fmt.Fprintln(c.App.Writer, printable(out.String()+steps.Name+": ok"))
	return err
}

// faultsByFile sorts the faults that err joins, at any depth.
func faultsByFile(err error) (files []checked) {
	var add func(error)
	add = func(err error) {
		if joined, is := err.(interface{ Unwrap() []error }); is {
			for _, inner := range joined.Unwrap() {
				add(inner)
			}
			return
		}
		name := ""
		if placed, is := errors.AsType[*flow.Error](err); is {
			name = placed.Pos.File
		}
		if len(files) == 0 || files[len(files)-1].Flow != name {
			files = append(files, checked{Flow: name})
		}
		files[len(files)-1].Errors = append(files[len(files)-1].Errors, err.Error())
	}
	if err != nil {
		add(err)
	}
	return files
}
