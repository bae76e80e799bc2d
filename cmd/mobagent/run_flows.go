package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"mobagent/agent"
	"mobagent/flow"
	"mobagent/internal/runfolder"
)

// runFlows checks flows and runs them, printing each step and keeping the run folder. A failed flow
// does not stop the next, but a lost device or Ctrl-C does. The error is the one for the command to return.
func (r *rig) runFlows(c *cli.Context, options agent.Options, flows ...*flow.Flow) (results []*agent.Result, err error) {
	log := stepLog(c)
	var folder *runfolder.Folder
	options.Observe = func(event agent.Event) {
		folder.Observe(event)
		printEvent(log, c.App.ErrWriter, event)
	}
	bot, err := r.agent(c, options)
	if err != nil {
		return nil, err
	}
	for _, steps := range flows {
		err = errors.Join(err, bot.Check(steps))
	}
	if err != nil {
		return nil, badInput(err)
	}
	if folder, err = runfolder.Create(c.String("out"), agent.Redact(deviceName(c, r.device), options.Secrets)); err != nil {
		return nil, badInput(err)
	}
	var failures []error
	for _, steps := range flows {
		result, failure := bot.Run(c.Context, steps)
		if result == nil {
			failures = append(failures, badInput(failure))
			break
		}
		if failure == nil && r.judge != nil {
			if failure = r.judge(result); failure != nil {
				result.Status, result.Error = agent.Failed, failure.Error()
			}
		}
		result.Report = folder.Report()
		if picture := folder.EndFlow(*result); picture != "" {
			failure = withScreen(failure, picture)
		}
		results, failures = append(results, result), append(failures, failure)
		_, _ = fmt.Fprintln(log, summary(result))
		if c.Err() != nil || exitCode(failure) == exitUnavailable {
			break
		}
	}
	if err := folder.Close(); err != nil {
		failures = append(failures, fmt.Errorf("the run's record is incomplete: %w", err))
	} else {
		_, _ = fmt.Fprintln(log, "report:", folder.Report())
	}
	for _, result := range results {
		if c.Bool("json") {
			failures = append(failures, printJSON(c, result))
		}
	}
	return results, errors.Join(failures...)
}

// stepLog is where steps are printed: with --json they are progress, and not the result.
func stepLog(c *cli.Context) io.Writer {
	if c.Bool("json") {
		return c.App.ErrWriter
	}
	return c.App.Writer
}

func withScreen(failure error, picture string) error {
	separator := "\n  "
	if strings.HasSuffix(failure.Error(), "`.") { // a short remedy, which leaves room on its line
		separator = " "
	}
	return fmt.Errorf("%w%sScreen: %s", failure, separator, picture)
}

func printEvent(log, progress io.Writer, event agent.Event) {
	switch event := event.(type) {
	case agent.Notice:
		_, _ = fmt.Fprintln(progress, event)
	case agent.StepEnded:
		mark := map[agent.Status]string{agent.Passed: "ok", agent.Failed: "FAIL", agent.Skipped: "skip"}[event.Status]
		note := event.Verdict
		if note == "" {
			note = event.Detail
		}
		line := fmt.Sprintf("%-4s %5d ms  %-44s  %s", mark, event.MS, event.Step, note)
		_, _ = fmt.Fprintln(log, printable(strings.TrimSpace(line)))
	}
}

func summary(result *agent.Result) string {
	name, steps := result.Flow+" ", fmt.Sprintf("%d steps", len(result.Steps))
	if result.Flow == "-e" {
		name = ""
	}
	if result.Status == agent.Failed {
		return fmt.Sprintf("%sfailed at step %d, after %.2f s", name, len(result.Steps), float64(result.MS)/1000)
	}
	if len(result.Steps) == 1 {
		steps = "1 step"
	}
	return fmt.Sprintf("%spassed: %s in %.2f s", name, steps, float64(result.MS)/1000)
}

// A redactingWriter keeps secrets out of whole lines of progress, such as the text of a page's dialog.
type redactingWriter struct {
	to      io.Writer
	secrets map[string]string
}

func (w redactingWriter) Write(text []byte) (int, error) {
	_, err := io.WriteString(w.to, agent.Redact(string(text), w.secrets))
	return len(text), err
}
