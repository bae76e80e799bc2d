package farm

import (
	"context"
	"errors"
	"fmt"
	"time"
)

const (
	// sweepInterval is short beside a lease. A sweep is two requests while all workers are well.
	sweepInterval = time.Second
	// grace is what an overdue worker gets, or half its lease if that is less. It covers a command that was on its way
	// to a phone, servers whose clocks differ, and a worker that is coming back after the servers were down.
	grace = 10 * time.Second
)

// A reaper ends the sessions of workers that have died. Every server, worker and waiting command runs one.
type reaper struct {
	client *Client
	// overdue holds, by revision, when a worker's record was first seen to be older than its lease.
	overdue map[uint64]time.Time
}

// Reap looks after the jobs of dead workers until ctx ends.
func (c *Client) Reap(ctx context.Context) {
	for r := (reaper{client: c}); ; {
		_ = r.sweep(ctx) // the next one tries again
		if !Pause(ctx, sweepInterval) {
			return
		}
	}
}

// ReapOverdue returns once each worker that is overdue now has either spoken or been given up. That is mostly at once.
func (c *Client) ReapOverdue(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, 2*grace)
	defer cancel()
	for r := (reaper{client: c}); ; {
		if err := r.sweep(ctx); err == nil && len(r.overdue) == 0 || !Pause(ctx, sweepInterval) {
			return
		}
	}
}

// sweep reads the workers' records from the one renewed longest ago, and stops at the first that is in time.
// The grace counts only while the farm answers us.
func (r *reaper) sweep(ctx context.Context) error {
	before, overdue := r.overdue, map[uint64]time.Time{}
	r.overdue = nil
	prompt, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	info, err := r.client.fleet.Info(prompt) // with no second try, since a failure must start the count again
	if err != nil {
		return err
	}
	for sequence := uint64(0); ; {
		prompt, cancel := context.WithTimeout(ctx, requestTimeout)
		message, err := readAfter(prompt, r.client.fleet, workerPrefix+"*", sequence)
		if cancel(); err != nil {
			return err
		} else if message == nil {
			break
		}
		var worker Worker
		if sequence = message.Sequence; decode(message.Data, &worker) != nil {
			continue // for a reaper of its own version
		}
		if !worker.Gone && info.TimeStamp.Sub(message.Time) < worker.Lease {
			break
		}
		since, seen := before[sequence]
		if !seen {
			since = time.Now()
		}
		if !worker.Gone && time.Since(since) < min(grace, worker.Lease/2) {
			overdue[sequence] = since
		} else if err := r.client.bury(ctx, worker, sequence); err != nil && !errors.Is(err, errConflict) {
			return err
		}
	}
	if info.Cluster == nil || info.Cluster.Leader != "" {
		r.overdue = overdue
	}
	return nil
}

// bury ends a session unless it has been renewed, and settles its jobs. The record goes last, so that if we die another finishes.
func (c *Client) bury(ctx context.Context, worker Worker, revision uint64) (err error) {
	if !worker.Gone {
		worker.Gone = true
		if revision, err = c.write(ctx, c.fleet, workerPrefix+worker.Session, worker, revision); err != nil {
			return err
		}
	}
	for _, device := range worker.Devices {
		if device.Job != "" {
			if err := c.interrupt(ctx, worker, device.Job); err != nil && !errors.Is(err, ErrNoJob) {
				return err
			}
		}
		if err := c.release(ctx, worker.Session, device); err != nil {
			return err
		}
	}
	return remove(ctx, c.fleet, revision)
}

func (c *Client) interrupt(ctx context.Context, worker Worker, id string) error {
	_, err := c.changeJob(ctx, id, func(job *Job) bool {
		if !job.runsIn(worker.Session) {
			// Writing a queued job as it is defeats a claim of the dead worker's that is still on its way.
			return job.State == Queued
		}
		why := fmt.Sprintf("the worker %s died or was cut off during the job; what it had done on %s is unknown", worker.Name, job.Latest().Device)
		job.end(Outcome{State: Interrupted, Code: CodeFailed, Error: why}, time.Now().UTC())
		return true
	})
	return err
}
