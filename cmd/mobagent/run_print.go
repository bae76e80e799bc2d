package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"mobagent/agent"
)

// stepLog is where steps are printed: with --json they are progress, and not the result.
func stepLog(c *cli.Context) io.Writer {
	if c.Bool("json") {
		return c.App.ErrWriter
	}
	return c.App.Writer
}

func printEvent(log, progress io.Writer, event agent.Event) {
	switch event := event.(type) {
	case agent.Notice:
		_, _ = fmt.Fprintln(progress, printable(string(event)))
	case agent.ModelCalled:
		printCall(progress, event)
	case agent.StepEnded:
		mark := map[agent.Status]string{agent.Passed: "ok", agent.Failed: "FAIL", agent.Skipped: "skip", agent.Healed: "heal"}[event.Status]
		note := event.Verdict
		if note == "" {
			note = event.Detail
		}
		line := fmt.Sprintf("%-4s %5d ms  %-44s  %s", mark, event.MS, event.Step, note)
		_, _ = fmt.Fprintln(log, paintFirstWords(log, printable(strings.TrimSpace(line))))
	}
}

func summary(result *agent.Result) string {
	name, steps := result.Flow+" ", fmt.Sprintf("%d steps", len(result.Steps))
	if result.Flow == inlineFlow {
		name = ""
	}
	if result.Status == agent.Failed {
		return fmt.Sprintf("%sfailed at step %d, after %.2f s", name, len(result.Steps), float64(result.MS)/1000)
	}
	if len(result.Steps) == 1 {
		steps = "1 step"
	}
	line := fmt.Sprintf("%spassed: %s in %.2f s", name, steps, float64(result.MS)/1000)
	if len(result.Repairs) > 0 {
		line += fmt.Sprintf(", %d healed", len(result.Repairs))
	}
	if result.Cached {
		line += ", from the cache"
	}
	if result.Flaky {
		line += fmt.Sprintf(", flaky: only at attempt %d", result.Attempt)
	}
	return line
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
