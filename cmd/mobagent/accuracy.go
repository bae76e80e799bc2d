package main

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"mobagent/benchmarks/accuracy"
	"mobagent/perception"
	"mobagent/screen"
)

func init() { register(accuracyCommand) }

func accuracyCommand() *cli.Command {
	return &cli.Command{
		Name:        "accuracy",
		Usage:       "measure how well texts and icons are seen, on a folder of screenshots with a labels.jsonl",
		ArgsUsage:   "FOLDER",
		Description: examples(`mobagent accuracy screens/`, `mobagent accuracy screens/ --ocr tesseract --misses`),
		Flags: slices.Concat([]cli.Flag{
			&cli.BoolFlag{Name: "misses", Usage: "also list each mistake", DisableDefaultText: true}, jsonFlag(),
		}, perceptionFlags()),
		Action: measureAccuracy,
	}
}

func measureAccuracy(c *cli.Context) error {
	if c.NArg() != 1 {
		return usagef("accuracy takes one folder, which holds screenshots and their labels.jsonl")
	}
	screens, err := accuracy.Load(c.Args().First())
	if err != nil {
		return badInput(err)
	}
	engine, err := openEngine(c)
	if err != nil {
		return err
	}
	defer closeAll(engine)
	var score accuracy.Score
	for _, labels := range screens {
		frame, err := screen.Load(filepath.Join(c.Args().First(), labels.Image))
		if err != nil {
			return badInput(err)
		}
		seen, err := engine.Look(c.Context, frame, perception.Request{})
		if err != nil {
			return err
		}
		score.Add(labels, seen)
	}
	if !c.Bool("misses") {
		score.Misses = nil
	}
	return printScore(c, &score, len(screens), engine.OCR())
}

func printScore(c *cli.Context, score *accuracy.Score, screens int, ocr string) error {
	if c.Bool("json") {
		result := map[string]any{"screens": screens, "ocr": ocr}
		for _, figure := range score.Figures() {
			result[figure.Name] = math.Round(1000*figure.Share()) / 1000
		}
		if score.Misses != nil {
			result["misses"] = score.Misses
		}
		return printJSON(c, result)
	}
	// The table keeps the first error of a write for Flush.
	table := tabwriter.NewWriter(c.App.Writer, 0, 0, 2, ' ', 0)
	for _, miss := range score.Misses {
		_, _ = fmt.Fprintln(table, miss)
	}
	_, _ = fmt.Fprintf(table, "%d screens, read by %s\n", screens, ocr)
	for _, f := range score.Figures() {
		_, _ = fmt.Fprintf(table, "%s\t%.3f\t%d/%d\t%s\n", f.Name, f.Share(), f.Part, f.Whole, f.Meaning)
	}
	return table.Flush()
}
