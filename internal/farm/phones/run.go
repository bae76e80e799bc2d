package phones

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mobagent/agent"
	"mobagent/executor"
	"mobagent/executor/android"
	"mobagent/executor/android/adb"
	"mobagent/flow"
	"mobagent/internal/farm"
	"mobagent/internal/farm/parcel"
	"mobagent/internal/farm/worker"
	"mobagent/internal/fleet/compare"
	"mobagent/internal/runfolder"
	"mobagent/internal/suite"
)

// Run does a job as `run` or `bench` would, with only its own folder and the secrets that it names.
func (h *Host) Run(ctx context.Context, task worker.Task) farm.Outcome {
	err := errors.Join(h.run(adb.WithGuard(ctx, task.Guard), task), h.dropTelltales(task))
	if err == nil {
		return farm.Outcome{State: farm.Passed}
	}
	outcome := farm.Outcome{State: farm.Failed, Code: farm.CodeFailed, Error: agent.Redact(unplaced(task, err.Error(), asText), h.Secrets)}
	_, outcome.Untouched = errors.AsType[unopened](err)
	switch {
	case errors.Is(err, executor.ErrUnavailable):
		outcome.State, outcome.Code = farm.Interrupted, farm.CodeUnavailable
	case suite.Unavailable(err):
		outcome.Code = farm.CodeUnavailable
	case errors.Is(err, suite.ErrRefused), errors.Is(err, agent.ErrUnfit):
		outcome.Code = farm.CodeBadInput
	}
	return outcome
}

// An unopened error came before the job could do anything.
type unopened struct{ error }

func (u unopened) Unwrap() error { return u.error }

func (h *Host) run(ctx context.Context, task worker.Task) error {
	options, err := h.agentOptions(task)
	steps, fault := loadFlow(task)
	if err = errors.Join(err, fault); err != nil {
		return suite.Refused(err)
	}
	phone, err := android.Open(ctx, android.Options{Serial: task.Serial, Server: h.Server.Address, Press: task.Spec.Press})
	if err != nil {
		return unopened{err}
	}
	defer phone.Close()
	seat := h.Scheduler.Seat()
	seat.Observe, options.Looker = h.Metrics.Look, seat
	if bench := task.Spec.Bench; bench != nil {
		figures := compare.Measure(ctx, task.Serial, phone, seat, compare.Options{Runs: bench.Runs, Warmup: bench.Warmup, Flow: steps, Agent: options})
		return errors.Join(figures.Err, save(task, farm.BenchFile, figures))
	}
	job := suite.GoalJob(task.Spec.Goal)
	if steps != nil {
		job = suite.FlowJob(steps)
	}
	outcome, err := suite.Run(ctx, phone, suite.Options{
		Agent: options, Retries: task.Spec.Retries, Folder: runfolder.Options{Dir: task.Results.Name(), Device: task.Serial},
	}, job)
	if outcome == nil {
		return err
	}
	return errors.Join(err, save(task, farm.ResultFile, outcome.Cases[0].Attempts))
}

func (h *Host) agentOptions(task worker.Task) (agent.Options, error) {
	spec := task.Spec
	options := agent.Options{
		VisionOnly: spec.VisionOnly, Timeout: spec.Timeout, Variables: spec.Variables, Secrets: map[string]string{}, GoalFolder: task.Folder,
		Observe: func(event agent.Event) {
			if step, is := event.(agent.StepEnded); is {
				h.Metrics.Step(time.Duration(step.MS) * time.Millisecond)
			}
		},
	}
	for _, name := range spec.Secrets {
		if options.Secrets[name] = h.Secrets[name]; options.Secrets[name] == "" {
			return options, fmt.Errorf("this worker offers no secret %s; start it with --secret %[1]s", name)
		}
	}
	if h.Goals != nil {
		goals := h.Goals.WithDefaults()
		goals.Hints, goals.AllowRisky = slices.Concat(goals.Hints, spec.Hints), goals.AllowRisky || spec.AllowRisky
		if spec.MaxSteps > 0 {
			goals.MaxSteps = min(goals.MaxSteps, spec.MaxSteps)
		}
		if goals.Memory != nil {
			goals.Memory = goals.Memory.Fork()
		}
		options.Goals = &goals
	}
	return options, nil
}

// loadFlow returns nil for a job that has none.
func loadFlow(task worker.Task) (steps *flow.Flow, err error) {
	spec, source := task.Spec, []byte(task.Spec.Steps)
	if spec.Flow == "" && spec.Steps == "" {
		if spec.Bench == nil && strings.TrimSpace(spec.Goal) == "" {
			return nil, errors.New("the job has no flow, goal or benchmark")
		}
		return nil, nil
	}
	if spec.Flow != "" {
		if info, err := task.Folder.Stat(spec.Flow); err == nil && info.Size() > flow.MaxBytes {
			return nil, fmt.Errorf("the flow is larger than %d MB", flow.MaxBytes>>20)
		}
		if source, err = task.Folder.ReadFile(spec.Flow); err != nil {
			return nil, err
		}
	}
	if steps, err = flow.Parse(cmp.Or(spec.Name, spec.Flow), source); err != nil {
		return nil, err
	}
	steps.Root, steps.Dir = task.Folder, filepath.Join(task.Folder.Name(), filepath.FromSlash(spec.Dir))
	return steps, nil
}

func save(task worker.Task, name string, value any) error {
	var data bytes.Buffer
	if err := json.NewEncoder(&data).Encode(value); err != nil {
		return err
	}
	return task.Results.WriteFile(name, []byte(unplaced(task, data.String(), asJSON)), 0o600)
}

// unplaced takes the worker's temporary folders out of paths, since they mean nothing to the submitter.
func unplaced(task worker.Task, text string, spelt func(string) string) string {
	const slash = string(filepath.Separator)
	return strings.NewReplacer(spelt(task.Folder.Name()+slash), "", spelt(task.Results.Name()+slash), "").Replace(text)
}

func asText(text string) string { return text }

func asJSON(text string) string {
	quoted, _ := json.Marshal(text) // a string always can be
	return string(quoted[1 : len(quoted)-1])
}

// dropTelltales removes the files whose names the job made of a secret. Their contents the agent has seen to.
func (h *Host) dropTelltales(task worker.Task) error {
	names, err := parcel.Written(task.Folder)
	for _, name := range names {
		if masked := agent.Redact(name, h.Secrets); masked != name {
			err = errors.Join(err, fmt.Errorf("%s has a secret in its name, and is not sent back", masked), task.Folder.Remove(name))
		}
	}
	return err
}
