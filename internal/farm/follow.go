package farm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
)

// lookInterval is how late a change is seen when its notice was lost.
const lookInterval = time.Second

// changes signals when a job of these IDs may have changed. It is only a hint.
func (c *Client) changes(ids ...string) (changed <-chan *nats.Msg, stop func()) {
	notices := make(chan *nats.Msg, 1)
	var subscriptions []*nats.Subscription
	for _, id := range ids {
		subject, _ := jobSubject(id) // whoever reads the job reports a bad ID
		subscription, err := c.conn.Subscribe(changedPrefix+subject, func(notice *nats.Msg) {
			select {
			case notices <- notice:
			default:
			}
		})
		if err == nil {
			subscriptions = append(subscriptions, subscription)
		}
	}
	return notices, func() {
		for _, subscription := range subscriptions {
			_ = subscription.Unsubscribe()
		}
	}
}

// scan calls back with each job that the filter matches and that has changed since a sequence, which it moves on.
func (c *Client) scan(ctx context.Context, filter string, sequence *uint64, found func(Job)) error {
	for {
		message, err := readAfter(ctx, c.jobs, filter, *sequence)
		if message == nil {
			return err
		}
		var job Job
		if err := decode(message.Data, &job); err != nil {
			return fmt.Errorf("%s: %w", message.Subject, err)
		}
		if subject, _ := jobSubject(job.ID); subject != message.Subject { // the ID names a folder at the submitter's
			return fmt.Errorf("%s holds the record of another job", message.Subject)
		}
		*sequence = message.Sequence
		found(job)
	}
}

// Jobs returns the jobs with these IDs, each of a job or of a whole submission, in the order of their submission.
func (c *Client) Jobs(ctx context.Context, ids ...string) ([]Job, error) {
	jobs := map[string]Job{}
	for _, id := range ids {
		filter, err := jobSubject(strings.ToLower(id))
		var sequence uint64
		if err == nil {
			err = c.scan(ctx, filter, &sequence, func(job Job) { jobs[job.ID] = job })
		}
		if err != nil {
			return nil, err
		} else if sequence == 0 {
			return nil, missing(id)
		}
	}
	return inOrder(jobs), nil
}

// Recent returns the jobs that changed last: at most count, and fewer where one job made several of the changes.
func (c *Client) Recent(ctx context.Context, count uint64) ([]Job, error) {
	info, err := streamInfo(ctx, c.jobs)
	if err != nil {
		return nil, err
	}
	jobs, sequence := map[string]Job{}, info.State.LastSeq-min(count, info.State.LastSeq)
	err = c.scan(ctx, jobPrefix+">", &sequence, func(job Job) { jobs[job.ID] = job })
	return inOrder(jobs), err
}

func inOrder(jobs map[string]Job) []Job {
	return slices.SortedFunc(maps.Values(jobs), func(a, b Job) int {
		return cmp.Or(a.Submitted.Compare(b.Submitted), cmp.Compare(len(a.ID), len(b.ID)), cmp.Compare(a.ID, b.ID))
	})
}

// Follow calls back with each state that it sees the jobs in, and returns after the final one of each.
// It outlasts any outage of the servers, and gives up dead workers itself, as there may be nobody else to.
func (c *Client) Follow(ctx context.Context, jobs []Job, seen func(Job)) error {
	open, cursors := map[string]bool{}, map[string]*uint64{}
	for _, job := range jobs {
		open[job.ID], cursors[Submission(job.ID)] = true, new(uint64)
	}
	changed, stop := c.changes(slices.Collect(maps.Keys(cursors))...)
	defer stop()
	var reaping sync.WaitGroup
	defer reaping.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	reaping.Go(func() { c.Reap(ctx) })
	expiry := time.NewTicker(patience)
	defer expiry.Stop()
	for {
		var err error
		for submission, sequence := range cursors {
			err = cmp.Or(err, c.scan(ctx, jobPrefix+submission+".*", sequence, func(job Job) {
				if !open[job.ID] {
					return
				}
				if job.State.Final() {
					delete(open, job.ID)
				}
				seen(job)
			}))
		}
		if len(open) == 0 || err != nil && !errors.Is(err, ErrUnreachable) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-changed:
		case <-time.After(lookInterval):
		case <-expiry.C:
			id := slices.Min(slices.Collect(maps.Keys(open)))
			if _, revision, err := c.readJob(ctx, id); err == nil && revision == 0 {
				return missing(id)
			}
		}
	}
}
