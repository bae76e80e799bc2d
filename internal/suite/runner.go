// Package suite takes flows and goals through one device into a run folder, and writes their results as JUnit XML.
//
//	outcome, err := suite.Run(ctx, phone, suite.Options{Agent: agent.Options{Looker: engine.Watch()}}, suite.FlowJob(steps))
package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"mobagent/agent"
	"mobagent/executor"
	"mobagent/internal/runfolder"
)

// Options say how jobs are run and where they are recorded. Each function may be nil.
type Options struct {
	// Agent's Observe gets each event after the run folder has.
	Agent  agent.Options
	Folder runfolder.Options
	// Retries is how many more times a job is tried after the app has failed it.
	Retries int
	// Prepare comes before each attempt, which its error fails. Attempts count from 1.
	Prepare func(ctx context.Context, job Job, attempt int) error
	// Judge can fail an attempt whose steps all passed.
	Judge func(*agent.Result) error
	// Attempted follows each attempt; again says that another follows.
	Attempted func(result *agent.Result, failure error, again bool)
}

// An Outcome is what came of a Runner's jobs.
type Outcome struct {
	Cases []Case
	// Status is agent.Passed, agent.Failed or runfolder.Interrupted.
	Status agent.Status
	// Report is the path of report.html; empty if the record could not be written.
	Report string
	// Warning is why frames are missing from the record, which does not fail the run.
	Warning error
}

// Run checks jobs and runs them in order. A failed job does not stop the next, but a lost device or the end of ctx does.
// The outcome is nil if nothing was run, and has a case for each job otherwise. The error joins those of the cases.
func Run(ctx context.Context, device executor.Device, options Options, jobs ...Job) (*Outcome, error) {
	r, err := Start(ctx, device, options, jobs...)
	if err != nil {
		return nil, err
	}
	broken := false
	for _, job := range jobs {
		if broken {
			r.cases = append(r.cases, Case{Name: r.redact(job.Name)})
			continue
		}
		done := r.Do(ctx, job)
		err, broken = errors.Join(err, done.Err), done.Broken
	}
	outcome, unsaved := r.Close(ctx)
	return outcome, errors.Join(err, unsaved)
}

// A Runner takes jobs through one agent, into one run folder. It is not safe for concurrent use.
type Runner struct {
	options Options
	bot     *agent.Agent
	folder  *runfolder.Folder
	cases   []Case
	// acted says that the job in progress has finished a step or started a gesture.
	acted bool
}

// Start checks the jobs that may come, and makes the run folder. The device stays the caller's to close.
func Start(ctx context.Context, device executor.Device, options Options, jobs ...Job) (_ *Runner, err error) {
	r, observe := &Runner{options: options}, options.Agent.Observe
	options.Agent.Observe = func(event agent.Event) {
		if step, is := event.(agent.StepEnded); is && (step.Status != agent.Failed || step.Stages.Act > 0) {
			r.acted = true
		}
		if r.folder.Observe(event); observe != nil {
			observe(event)
		}
	}
	if r.bot, err = agent.New(ctx, device, options.Agent); err != nil {
		return nil, err
	}
	for _, job := range jobs {
		if job.Check != nil {
			err = errors.Join(err, job.Check(r.bot))
		}
	}
	if options.Folder.Device = r.redact(options.Folder.Device); err == nil {
		r.folder, err = runfolder.Create(options.Folder)
	}
	if err != nil {
		return nil, errors.Join(Refused(err), r.bot.Close())
	}
	return r, nil
}

// Do tries a job until it passes or has had its retries, of which earlier attempts on other devices have used some.
func (r *Runner) Do(ctx context.Context, job Job, earlier ...*agent.Result) Case {
	done := Case{Name: r.redact(job.Name), Attempts: slices.Clip(earlier)}
	r.acted = false
	for again := true; again; {
		result, failure := r.recordAttempt(ctx, job, len(done.Attempts)+1)
		done.Attempts, done.Err = append(done.Attempts, result), failure
		done.Broken = ctx.Err() != nil || Unavailable(failure)
		again = !done.Broken && done.MayRetry(r.options.Retries)
		if r.options.Attempted != nil {
			r.options.Attempted(result, failure, again)
		}
	}
	if done.Err == nil && job.Passed != nil {
		done.Err = job.Passed()
	}
	done.Began = r.acted || errors.Is(done.Err, executor.ErrUncertain)
	r.cases = append(r.cases, done)
	return done
}

func (r *Runner) recordAttempt(ctx context.Context, job Job, attempt int) (*agent.Result, error) {
	name := r.redact(job.Name)
	r.folder.BeginFlow(name)
	result, failure := r.attempt(ctx, job, attempt)
	if result == nil {
		result = NoResult(name, r.redact(failure.Error()))
	} else if failure != nil && result.Status != agent.Failed {
		result.Status, result.Error = agent.Failed, r.redact(failure.Error())
	}
	if result.Report = r.folder.Report(); attempt > 1 {
		result.Attempt, result.Flaky = attempt, failure == nil
	}
	if picture := r.folder.EndFlow(*result); picture != "" {
		failure = withScreen(failure, picture)
	}
	return result, failure
}

func (r *Runner) attempt(ctx context.Context, job Job, attempt int) (*agent.Result, error) {
	if r.options.Prepare != nil {
		if err := r.options.Prepare(ctx, job, attempt); err != nil {
			return nil, err
		}
	}
	result, err := job.Run(ctx, r.bot)
	if result == nil {
		return nil, Refused(err)
	}
	if err == nil && r.options.Judge != nil {
		err = r.options.Judge(result)
	}
	return result, err
}

// Close finishes the run folder, as interrupted if ctx has ended. Its error is about the record alone.
func (r *Runner) Close(ctx context.Context) (*Outcome, error) {
	var failure error
	for _, done := range r.cases {
		failure = cmp.Or(failure, done.Err)
	}
	outcome := &Outcome{Cases: r.cases, Status: StatusOf(ctx, failure)}
	warning, err := r.folder.Close(outcome.Status)
	if err != nil {
		err = fmt.Errorf("the run's record is incomplete: %w", err)
	} else {
		outcome.Report, outcome.Warning = r.folder.Report(), warning
	}
	return outcome, errors.Join(err, r.bot.Close())
}

func (r *Runner) redact(text string) string { return agent.Redact(text, r.options.Agent.Secrets) }
