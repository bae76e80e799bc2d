package farm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	// MaxJobs is the most in one submission: ten for each of 10,000 devices.
	MaxJobs = 100_000
	// maxJobBytes leaves room for the attempts in a message, which NATS limits to 1 MB by default.
	maxJobBytes = 512 << 10
	// inFlight is how many tickets or records are written at once, so that a cluster stores them in batches.
	inFlight = 32
)

// ErrTooLarge is wrapped by the error for a submission past a limit.
var ErrTooLarge = errors.New("too large")

// ErrTooMany is the one for more than MaxJobs.
var ErrTooMany = fmt.Errorf("%w: a submission holds at most %d jobs", ErrTooLarge, MaxJobs)

// Name gives jobs their IDs, as one new submission, and checks their size. Nothing is sent yet.
func Name(jobs []Job) error {
	if len(jobs) > MaxJobs {
		return ErrTooMany
	}
	submission, now := newID(), time.Now().UTC()
	for i := range jobs {
		job := &jobs[i]
		job.Format, job.ID, job.State, job.Submitted = Format, fmt.Sprintf("%s-%d", submission, i+1), Queued, now
		if data, err := json.Marshal(job); err != nil {
			return err
		} else if len(data) > maxJobBytes {
			return fmt.Errorf("%w: the steps, variables and file names of %.80s exceed %d KB; move them into a flow or a table", ErrTooLarge, job.Spec.Name, maxJobBytes>>10)
		}
	}
	return nil
}

// Submit queues named jobs in their order. A job is safe once its ticket is stored: a worker makes the record if we cannot.
func (c *Client) Submit(ctx context.Context, jobs []Job) error {
	records, ctx := errgroup.WithContext(ctx)
	records.SetLimit(inFlight)
	announced := map[string]bool{}
	for some := range slices.Chunk(jobs, inFlight) {
		var batch []*Job
		for _, job := range some {
			batch = append(batch, &job)
		}
		if err := c.issueTickets(ctx, 0, batch...); err != nil {
			return errors.Join(records.Wait(), err)
		}
		for _, job := range batch {
			if token := job.Selector.token(); !announced[token] {
				announced[token] = true
				c.announce(job.Selector)
			}
			records.Go(func() error { return c.createJob(ctx, *job) })
		}
	}
	return records.Wait()
}

// createJob yields to a worker that was quicker.
func (c *Client) createJob(ctx context.Context, job Job) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if _, err := c.writeJob(ctx, job, 0); !errors.Is(err, errConflict) {
		return err
	}
	return nil
}

// Cancel ends jobs that are queued, and asks the workers of running ones to stop them. It returns them as they then are.
func (c *Client) Cancel(ctx context.Context, jobs []Job) ([]Job, error) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(inFlight)
	after := make([]Job, len(jobs))
	// The last first, so that a device that is freed does not take the next of them.
	for i := len(jobs) - 1; i >= 0; i-- {
		group.Go(func() (err error) {
			after[i], err = c.cancel(ctx, jobs[i].ID)
			return err
		})
	}
	return after, group.Wait()
}

func (c *Client) cancel(ctx context.Context, id string) (Job, error) {
	ctx, stop := context.WithTimeout(ctx, patience)
	defer stop()
	job, err := c.changeJob(ctx, id, func(job *Job) bool {
		if job.State.Final() {
			return false
		}
		if job.Cancelling = true; job.State == Queued {
			job.State = Cancelled
		}
		return true
	})
	if err == nil && job.State == Cancelled && job.Ticket != 0 {
		err = remove(ctx, c.queue, job.Ticket)
	}
	return job, err
}
