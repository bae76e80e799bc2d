package inspector

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mobagent/agent"
	"mobagent/internal/live"
)

// runRequest is the lines to run, from 1; zeros for the whole flow.
type runRequest struct{ From, To int }

func (in *Inspector) run(_ context.Context, lines runRequest) (verdict, error) {
	text, err := in.draft.runnable(lines)
	if err != nil {
		return verdict{}, err
	}
	return in.work(outcome{Tone: working, Title: "Running"}, func(ctx context.Context) outcome {
		began := time.Now()
		defer in.draft.beginRun(lines)()
		if lines == (runRequest{}) {
			if err := in.rewind(ctx); err != nil {
				return outcome{Tone: failed, Title: "Failed", Text: agent.Redact(err.Error(), in.options.Agent.Secrets)}
			}
		}
		done, err := in.session.Play(ctx, text)
		if err != nil {
			return failedRun(err, done)
		}
		said := fmt.Sprintf("%d steps in %.1f s", len(done.Steps), time.Since(began).Seconds())
		if len(done.Steps) == 1 {
			said = strings.Replace(said, "steps", "step", 1)
		}
		for _, name := range slices.Sorted(maps.Keys(done.Variables)) {
			said += fmt.Sprintf("\n%s = %.200s", name, done.Variables[name])
		}
		return outcome{Tone: passed, Title: "Passed", Text: said}
	})
}

// rewind makes a run begin as that of `mobagent run` would.
func (in *Inspector) rewind(ctx context.Context) error {
	if err := in.session.Reset(ctx); err != nil || in.options.Rewind == nil {
		return err
	}
	return in.options.Rewind(ctx)
}

func failedRun(err error, done *live.Outcome) outcome {
	said := outcome{Tone: failed, Title: "Failed", Text: cause(err, done)}
	if done == nil || len(done.Steps) == 0 {
		said.Text = strings.ReplaceAll(err.Error(), live.Name+":", "line ")
	} else if last := done.Steps[len(done.Steps)-1]; last.File != "" {
		said.Title, said.Step = fmt.Sprintf("Failed at %s:%d", filepath.Base(last.File), last.Line), last.Step
	} else {
		said.Title, said.Step = fmt.Sprint("Failed at line ", last.Line), last.Step
	}
	return said
}

func (in *Inspector) observe(event agent.Event) {
	if ended, is := event.(agent.StepEnded); is && ended.File == "" {
		in.draft.note(ended.StepResult)
	}
}
