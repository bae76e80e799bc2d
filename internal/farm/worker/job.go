package worker

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"syscall"
	"time"

	"mobagent/internal/farm"
)

var errCancelled = errors.New("the job was cancelled")

// A limitError is the cause of a job's end when its time is up.
type limitError time.Duration

func (e limitError) Error() string {
	return fmt.Sprintf("the job was stopped at its limit of %s; a longer --limit allows more", time.Duration(e))
}

// do runs a claimed job and records its end. It reports whether the device was lost.
func (d *device) do(job farm.Job) (lost bool) {
	d.enter(busy)
	d.logf("%s: %s started: %.100s", d.serial, job.ID, job.Spec.Name)
	began := time.Now()
	ctx, stop := context.WithCancelCause(d.working)
	var listening sync.WaitGroup
	listening.Go(func() {
		if d.client.AwaitCancel(ctx, job.ID) {
			stop(errCancelled)
		}
	})
	outcome := d.perform(ctx, job)
	stop(nil)
	listening.Wait()

	// Unless the job can be tried again, a lost device is a failure, as it is for `run`.
	if lost = outcome.State == farm.Interrupted && outcome.Code == farm.CodeUnavailable; lost && !job.Repeatable && !outcome.Untouched {
		outcome.State = farm.Failed
	}
	d.Metrics.observe(job, outcome.State, time.Since(began))
	if _, err := d.session.Finish(job, outcome); err != nil {
		d.logf("%s: %s %s, but the farm was not told: %v", d.serial, job.ID, outcome.State, err)
		return lost
	}
	why, _, _ := strings.Cut(outcome.Error, "\n")
	d.logf("%s", strings.TrimSpace(fmt.Sprintf("%s: %s %s after %.2f s  %s", d.serial, job.ID, outcome.State, time.Since(began).Seconds(), why)))
	return lost
}

func (d *device) perform(ctx context.Context, job farm.Job) farm.Outcome {
	folder, err := d.store.prepare(ctx, job.Spec)
	if err != nil {
		outcome := farm.Outcome{State: farm.Failed, Code: farm.CodeBadInput, Error: "the job's files: " + err.Error(), Untouched: true}
		// A host whose disk is full must not fail the whole queue.
		if errors.Is(err, farm.ErrUnreachable) || errors.Is(err, syscall.ENOSPC) {
			outcome.State, outcome.Code = farm.Interrupted, farm.CodeUnavailable
		}
		return cutShort(ctx, outcome)
	}
	defer folder.remove()
	outcome := d.act(ctx, Task{Serial: d.serial, Spec: job.Spec, Folder: folder.files, Results: folder.results})
	// The results of a job that ended during an outage are worth waiting for.
	for {
		if outcome.Results, err = folder.send(d.session.Context()); !errors.Is(err, farm.ErrUnreachable) || d.session.Leased() || d.session.Context().Err() != nil {
			break
		}
	}
	if err != nil {
		outcome.Error = strings.TrimSpace(fmt.Sprintf("%s\nthe results could not be stored: %v", outcome.Error, err))
	}
	return outcome
}

// act runs the task within one term of the lease.
func (d *device) act(ctx context.Context, task Task) farm.Outcome {
	term, err := d.session.Term()
	if err != nil {
		return farm.Outcome{State: farm.Interrupted, Code: farm.CodeFailed, Error: err.Error(), Untouched: true}
	}
	acting, stop := context.WithCancelCause(term.Context())
	defer stop(nil)
	defer context.AfterFunc(ctx, func() { stop(context.Cause(ctx)) })()
	if limit := task.Spec.Limit; limit > 0 {
		defer time.AfterFunc(limit, func() { stop(limitError(limit)) }).Stop()
	}
	task.Guard = term.Check
	return cutShort(acting, d.host.Run(acting, task))
}

// cutShort gives a job that did not pass the reason why ctx ended, if it has.
func cutShort(ctx context.Context, outcome farm.Outcome) farm.Outcome {
	cause := context.Cause(ctx)
	if cause == nil || outcome.State == farm.Passed {
		return outcome
	}
	outcome = farm.Outcome{State: farm.Interrupted, Code: farm.CodeFailed, Error: cause.Error(), Untouched: outcome.Untouched}
	if _, late := errors.AsType[limitError](cause); late {
		outcome.State = farm.Failed
	} else if errors.Is(cause, errCancelled) {
		outcome.State = farm.Cancelled
	}
	return outcome
}
