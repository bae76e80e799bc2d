package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"mobagent/agent"
	"mobagent/agent/recording"
	"mobagent/internal/suite"
)

func recordFlags() []cli.Flag {
	const category = "Recording and healing:"
	flag := func(name, usage string) cli.Flag {
		return &cli.BoolFlag{Name: name, Usage: usage, Category: category, DisableDefaultText: true}
	}
	return []cli.Flag{
		&cli.StringFlag{Name: "record", Usage: "write the steps that reached the goal to `FILE.flow`", Category: category},
		flag("force", "let --record replace an existing file"),
		flag("cache", "replay a goal that was met before, and ask the model only where that fails"),
		flag("heal", "hand a step whose target is missing to the model, and show the repair"),
		flag("save-repairs", "heal, and write the repairs of a flow that passed into its file"),
	}
}

func healing(c *cli.Context) bool { return c.Bool("heal") || c.Bool("save-repairs") }

// prepareRecording checks the flags of recordFlags against what is run, before a model is paid for its work.
func prepareRecording(c *cli.Context, options *agent.Options, isGoal bool) error {
	switch path := c.String("record"); {
	case !isGoal && (c.IsSet("record") || c.Bool("cache")):
		return errors.New("--record and --cache are for a goal, as in: mobagent run \"buy a lantern\" --record shop.flow")
	case isGoal && healing(c):
		return errors.New("--heal is for flows; to replay a goal and mend it as needed, use --cache")
	case healing(c):
		options.Heal = true
		return withModel(c, options)
	case c.IsSet("record"):
		return checkRecordPath(path, c.Bool("force"))
	}
	return nil
}

func checkRecordPath(path string, replace bool) error {
	info, err := os.Stat(path)
	switch {
	case path == "" || os.IsPathSeparator(path[len(path)-1]) || err == nil && !info.Mode().IsRegular():
		return fmt.Errorf("--record takes the name of a file, such as shop.flow, and not %q", path)
	case err == nil && !replace:
		return fmt.Errorf("%s exists; choose another name, or add --force to replace it", path)
	case err == nil || errors.Is(err, fs.ErrNotExist):
		err = canWriteIn(filepath.Dir(path))
	}
	if err != nil {
		return fmt.Errorf("--record: %w", err)
	}
	return nil
}

func canWriteIn(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	probe, err := os.CreateTemp(dir, ".mobagent-")
	if err != nil {
		return err
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

// recordingJob is a goal's job as --record and --cache have it.
func recordingJob(c *cli.Context, goal string) suite.Job {
	if !c.IsSet("record") && !c.Bool("cache") {
		return suite.GoalJob(goal)
	}
	var recorded *recording.Recording
	run := func(ctx context.Context, bot *agent.Agent) (result *agent.Result, err error) {
		var made *recording.Recording
		if !c.Bool("cache") {
			result, made, err = bot.Record(ctx, goal)
		} else if dir, unknown := os.UserCacheDir(); unknown != nil {
			err = fmt.Errorf("--cache: %w", unknown)
		} else {
			result, made, err = bot.PursueCached(ctx, goal, filepath.Join(dir, "mobagent", "goals"))
		}
		if c.IsSet("record") { // which is for one device, while several may share the job for --cache
			recorded = made
		}
		return result, err
	}
	return suite.Job{Name: goal, Run: run, Passed: func() error { return saveRecording(c, recorded) }}
}

// saveRecording prints the flow too, so that it is not lost if it cannot be saved.
func saveRecording(c *cli.Context, recorded *recording.Recording) error {
	path := c.String("record")
	if path == "" {
		return nil
	}
	_, _ = fmt.Fprintf(stepLog(c), "\n%s\n", printable(recorded.String()))
	if len(recorded.Steps) == 0 {
		return fmt.Errorf("%s is not written: the goal was met without a step", path)
	}
	if err := recorded.Save(path, c.Bool("force")); err != nil {
		return fmt.Errorf("the flow is not recorded: %w", err)
	}
	_, _ = fmt.Fprintln(stepLog(c), "recorded:", path)
	return nil
}

// offerRepairs shows what was healed, and on request writes it. A repair counts only if its flow went on to pass.
func offerRepairs(c *cli.Context, results []*agent.Result) error {
	var proven []agent.Repair
	shown := map[string]bool{} // several phones often need the same one
	for _, result := range results {
		for _, repair := range result.Repairs {
			if diff := repair.String(); !shown[diff] {
				shown[diff] = true
				_, _ = fmt.Fprintln(stepLog(c), printable(diff))
			}
			if result.Status == agent.Passed && repair.File != inlineFlow {
				proven = append(proven, repair)
			}
		}
	}
	if !c.Bool("save-repairs") {
		if len(proven) > 0 {
			_, _ = fmt.Fprintln(stepLog(c), "No file was changed. To write the repairs, run with --save-repairs.")
		}
		return nil
	}
	written, err := recording.WriteRepairs(proven)
	for _, repair := range written {
		_, _ = fmt.Fprintf(stepLog(c), "repaired: %s:%d\n", repair.File, repair.Line)
	}
	return err
}
