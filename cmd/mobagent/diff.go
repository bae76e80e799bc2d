package main

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"
	"golang.org/x/sync/errgroup"

	"mobagent/screen"
	"mobagent/verifier"
)

func init() { register(diffCommand) }

func diffCommand() *cli.Command {
	return &cli.Command{
		Name:      "diff",
		Usage:     "say what changed between two screenshots; compression noise is no change",
		ArgsUsage: "BEFORE AFTER",
		Description: examples(
			`mobagent diff before.png after.jpg`,
			`mobagent diff before.png after.png --json --annotate changes.png`,
		),
		Flags: []cli.Flag{
			jsonFlag(),
			&cli.StringFlag{Name: "annotate", Usage: "write both pictures with the changed regions framed to `OUT.png`"},
		},
		Action: diff,
	}
}

func diff(c *cli.Context) error {
	if c.NArg() != 2 {
		return usagef("diff takes two images, and got %d\n  Usage: mobagent diff BEFORE AFTER", c.NArg())
	}
	var before, after *screen.Frame
	var loading errgroup.Group
	loading.Go(func() (err error) { before, err = screen.Load(c.Args().Get(0)); return err })
	loading.Go(func() (err error) { after, err = screen.Load(c.Args().Get(1)); return err })
	if err := loading.Wait(); err != nil {
		return badInput(err)
	}
	difference := verifier.Compare(before, after)
	if path := c.String("annotate"); path != "" {
		if err := savePicture(path, verifier.Picture(before, after, difference.Regions), c.Args().Slice()); err != nil {
			return err
		}
	}
	if c.Bool("json") {
		return printJSON(c, difference)
	}
	_, err := fmt.Fprint(c.App.Writer, describeDifference(difference, before, after))
	return err
}

func describeDifference(d verifier.Difference, before, after *screen.Frame) string {
	if d.Resized {
		was, is := before.Bounds().Size(), after.Bounds().Size()
		return fmt.Sprintf("changed: the size went from %dx%d to %dx%d\n", was.X, was.Y, is.X, is.Y)
	}
	if !d.Changed() {
		return "unchanged\n"
	}
	var text strings.Builder
	fmt.Fprintf(&text, "changed: %.3g%% of the pixels, in\n", 100*d.Ratio)
	for _, r := range d.Regions {
		fmt.Fprintf(&text, "  [%d,%d,%d,%d]  %dx%d\n", r.Min.X, r.Min.Y, r.Max.X, r.Max.Y, r.Dx(), r.Dy())
	}
	return text.String()
}
