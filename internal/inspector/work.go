package inspector

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"mobagent/agent"
	"mobagent/flow"
	"mobagent/internal/live"
)

// A verdict is the reply to a request for steps. Why they failed reaches every page in the status.
type verdict struct {
	Passed bool `json:"passed"`
}

// work gives the device to a job, which says how it ended.
func (in *Inspector) work(first outcome, job func(context.Context) outcome) (verdict, error) {
	ctx, err := in.status.begin(in.alive, first)
	if err != nil {
		return verdict{}, err
	}
	in.feed.agent.Lock()
	last := job(ctx)
	if last.Tone != passed && ctx.Err() != nil {
		last.Tone, last.Title, last.Text = warned, "Stopped", ""
	}
	in.feed.acted = true
	in.feed.agent.Unlock()
	in.status.finish(last)
	in.feed.hurry()
	return verdict{last.Tone == passed}, nil
}

// perform does one step, and with record adds it to the flow if it passes.
func (in *Inspector) perform(step flow.Step, record bool, do func(context.Context) (*live.Outcome, error)) (verdict, error) {
	shown := agent.Redact(step.String(), in.options.Agent.Secrets)
	return in.work(outcome{Tone: working, Title: "Doing", Step: shown}, func(ctx context.Context) outcome {
		first := in.draft.blank()
		if first {
			in.session.Forget()
		}
		done, err := do(ctx)
		if errors.Is(err, live.ErrChanged) {
			return outcome{Tone: warned, Title: "Not done", Step: shown, Text: cause(err, done) + "\nLook again, and click again."}
		} else if err != nil {
			return outcome{Tone: failed, Title: "Failed", Step: shown, Text: cause(err, done)}
		}
		result := done.Steps[len(done.Steps)-1]
		if record {
			// The session writes a secret by its name, and begins a flow by launching the app.
			lines := strings.Split(strings.TrimSuffix(in.session.Flow(), "\n"), "\n")
			if !first {
				lines = lines[len(lines)-1:]
			}
			if err := in.draft.add(lines, result); err != nil {
				return outcome{Tone: warned, Title: "Done, but not recorded", Step: shown, Text: err.Error()}
			}
		}
		said := outcome{Tone: passed, Title: "Done", Step: shown, Text: result.Detail}
		switch {
		case result.Status == agent.Skipped:
			said.Title = "Skipped"
		case result.Verdict == "unchanged":
			said.Text = "nothing changed on the screen"
		case result.Verdict != "":
			said.Text = "" // the user sees what changed
		}
		return said
	})
}

// performPlain is perform for a step that was not chosen on a picture.
func (in *Inspector) performPlain(step flow.Step, record bool) (verdict, error) {
	return in.perform(step, record, func(ctx context.Context) (*live.Outcome, error) { return in.session.Do(ctx, []flow.Step{step}) })
}

// cause is why steps failed, without the place and the step that the page shows anyway.
func cause(err error, done *live.Outcome) string {
	if done != nil && len(done.Steps) > 0 && done.Steps[len(done.Steps)-1].Error != "" {
		return done.Steps[len(done.Steps)-1].Error
	}
	if placed, is := errors.AsType[*flow.Error](err); is {
		return placed.Err.Error()
	}
	return err.Error()
}

// writesInFolder refuses a step that would write outside the flow's folder.
func writesInFolder(step flow.Step) error {
	if (step.Verb == flow.Screenshot || step.Verb == flow.Append) && step.File != "" && !filepath.IsLocal(new(flow.Flow).Path(step.File)) {
		return fmt.Errorf("the inspector writes only in the flow's folder, and %s is outside it; use `mobagent run` for this step", step.File)
	}
	return nil
}
