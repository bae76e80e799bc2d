package main

import (
	"encoding/json"
	"time"

	"github.com/urfave/cli/v2"
)

// The shared flags. A command joins the groups that it needs with slices.Concat.

// deviceFlags choose what openDevice opens.
func deviceFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "device", Usage: "the phone with this `SERIAL`", DefaultText: "the only phone"},
		pressFlag(),
		&cli.StringFlag{Name: "url", Usage: "a browser showing this `URL` or HTML file, instead of a phone"},
		viewportFlag(),
		headedFlag(),
		browserFlag(),
		&cli.BoolFlag{Name: "accept-dialogs", Usage: "answer OK to a page's confirm and prompt dialogs, not Cancel", DisableDefaultText: true},
	}
}

func pressFlag() cli.Flag {
	return &cli.DurationFlag{
		Name: "press", Usage: "keep each tap on a phone down for this `DURATION`, for games that miss short ones",
		DefaultText: "an instant", Action: notNegative[time.Duration]("press"),
	}
}

func viewportFlag() cli.Flag {
	return &cli.StringFlag{Name: "viewport", Usage: "the browser's size in CSS pixels, as `WIDTHxHEIGHT[@SCALE]`", DefaultText: "a phone's"}
}

func browserFlag() cli.Flag {
	return &cli.StringFlag{Name: "browser", Usage: "run the Chromium or Chrome at `PATH`", DefaultText: "$MOBAGENT_BROWSER, or the first found"}
}

func headedFlag() cli.Flag {
	return &cli.BoolFlag{Name: "headed", Usage: "show the browser's window", DisableDefaultText: true}
}

// perceptionFlags fill perceptionOptions.
func perceptionFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "ocr", Usage: "read text with this `ENGINE`: ppocr or tesseract", DefaultText: "ppocr where its models can be had"},
		&cli.StringFlag{Name: "lang", Usage: "the screen's language as a `CODE` such as ru or ja", DefaultText: "Latin scripts and Chinese"},
		modelsFlag(),
		&cli.StringFlag{Name: "detector", Usage: "also find things with your own YOLO model, an ONNX `FILE`"},
		&cli.IntFlag{Name: "threads", Usage: "use at most `N` threads to look at a frame", DefaultText: "the CPUs allowed", Action: notNegative[int]("threads")},
	}
}

func modelsFlag() cli.Flag {
	return &cli.StringFlag{Name: "models", EnvVars: []string{"MOBAGENT_MODELS"}, Usage: "keep downloaded models in `DIR`", DefaultText: "the user's cache"}
}

func visionOnlyFlag() cli.Flag {
	return &cli.BoolFlag{Name: "vision-only", Usage: "use pixels alone; never ask for the UI tree", DisableDefaultText: true}
}

func jsonFlag() cli.Flag {
	return &cli.BoolFlag{Name: "json", Usage: "print results as JSON, one line each", DisableDefaultText: true}
}

func outFlag() cli.Flag {
	return &cli.StringFlag{Name: "out", Usage: "write the report, run.json and frames to `DIR`", DefaultText: "runs/TIME"}
}

func stepsFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "e", Usage: "run this `STEP`; may be repeated"}
}

func retriesFlag() cli.Flag {
	return &cli.IntFlag{Name: "retries", Usage: "run a failed flow up to `N` more times, and mark a late pass as flaky", Action: notNegative[int]("retries")}
}

func junitFlag() cli.Flag {
	return &cli.StringFlag{Name: "junit", Usage: "write the results as JUnit XML to `FILE`"}
}

func timeoutFlag() cli.Flag {
	return &cli.DurationFlag{Name: "timeout", Value: 10 * time.Second, Usage: "wait this `DURATION` for a step's target", Action: notNegative[time.Duration]("timeout")}
}

// unusedFlags accepts shared flags that mean nothing to a command, so that a script can pass one set to all.
func unusedFlags(names ...string) (flags []cli.Flag) {
	for _, name := range names {
		flags = append(flags, &cli.StringFlag{Name: name, Hidden: true})
	}
	return flags
}

func notNegative[T int | time.Duration](name string) func(*cli.Context, T) error {
	return func(_ *cli.Context, value T) error {
		if value < 0 {
			return usagef("--%s cannot be negative", name)
		}
		return nil
	}
}

// printJSON writes value to standard output as one line.
func printJSON(c *cli.Context, value any) error {
	encoder := json.NewEncoder(c.App.Writer)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
