package farm

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/nats-io/nats.go/jetstream"
)

// A record is the one message on its subject. Its revision is its sequence in the stream; 0 stands for none.

var (
	errConflict = errors.New("the record was changed by someone else")
	errFormat   = errors.New("it was written by another version of mobagent")
)

// decode refuses a record that it might misread, and then write back with parts missing.
func decode(data []byte, into any) error {
	var header struct{ Format int }
	if err := json.Unmarshal(data, &header); err != nil {
		return err
	}
	if header.Format != Format {
		return fmt.Errorf("%w, in format %d, and this one knows format %d; use the same version everywhere", errFormat, header.Format, Format)
	}
	return json.Unmarshal(data, into)
}

func read(ctx context.Context, stream jetstream.Stream, subject string, into any) (revision uint64, err error) {
	err = ask(ctx, func(ctx context.Context) error {
		message, err := stream.GetLastMsgForSubject(ctx, subject)
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		if err := decode(message.Data, into); err != nil {
			return final{fmt.Errorf("%s: %w", subject, err)}
		}
		revision = message.Sequence
		return nil
	})
	return revision, err
}

// readAfter returns the oldest message past a sequence whose subject the filter matches, or nil.
// A record moves to the end whenever it changes, so this both lists records and follows them.
func readAfter(ctx context.Context, stream jetstream.Stream, filter string, sequence uint64) (message *jetstream.RawStreamMsg, err error) {
	err = ask(ctx, func(ctx context.Context) (err error) {
		if message, err = stream.GetMsg(ctx, sequence+1, jetstream.WithGetMsgSubject(filter)); errors.Is(err, jetstream.ErrMsgNotFound) {
			return nil
		}
		return err
	})
	return message, err
}

// write replaces a record if it is still at a revision, and returns the new one, or errConflict.
// It tries for as long as ctx lasts, since until an answer comes nobody knows whether the record was written.
func (c *Client) write(ctx context.Context, stream jetstream.Stream, subject string, value any, revision uint64) (written uint64, err error) {
	data, err := json.Marshal(value)
	if err != nil {
		return 0, err
	}
	err = retry(ctx, requestTimeout, func(ctx context.Context) error {
		ack, err := c.js.Publish(ctx, subject, data, jetstream.WithExpectLastSequencePerSubject(revision))
		switch {
		case err == nil:
			written = ack.Sequence
			return nil
		case apiCode(err) == jetstream.JSErrCodeStreamWrongLastSequenceConstant:
			return errors.New("another write to the record is under way") // perhaps our own last try
		case apiCode(err) != jetstream.JSErrCodeStreamWrongLastSequence:
			return err
		}
		switch stored, err := stream.GetLastMsgForSubject(ctx, subject); {
		case errors.Is(err, jetstream.ErrMsgNotFound):
		case err != nil:
			return err
		case stored.Sequence <= revision:
			return errors.New("the server that answered is behind")
		case bytes.Equal(stored.Data, data): // an earlier try went through, and its answer was lost
			written = stored.Sequence
			return nil
		}
		return final{errConflict}
	})
	return written, err
}

// remove deletes one revision of a record, and so spares a later one.
func remove(ctx context.Context, stream jetstream.Stream, revision uint64) error {
	return ask(ctx, func(ctx context.Context) error {
		if err := stream.DeleteMsg(ctx, revision); err == nil {
			return nil
		}
		// nats.go's error does not tell a message that is gone from a failure.
		_, err := stream.GetMsg(ctx, revision)
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			return nil
		}
		return errors.Join(errors.New("the record is still there"), err)
	})
}

func (c *Client) readJob(ctx context.Context, id string) (job Job, revision uint64, err error) {
	subject, err := jobSubject(id)
	if err == nil {
		revision, err = read(ctx, c.jobs, subject, &job)
	}
	return job, revision, err
}

func (c *Client) writeJob(ctx context.Context, job Job, revision uint64) (uint64, error) {
	subject, err := jobSubject(job.ID)
	if err != nil {
		return 0, err
	}
	return c.write(ctx, c.jobs, subject, job, revision)
}

// changeJob stores what change makes of a job, unless that returns false, and starts again if someone else was quicker.
// It returns the job as it then is. A job that goes back to the queue gets its ticket first, so that none is ever without.
func (c *Client) changeJob(ctx context.Context, id string, change func(*Job) bool) (Job, error) {
	for {
		job, revision, err := c.readJob(ctx, id)
		if err != nil {
			return job, err
		} else if revision == 0 {
			return job, missing(id)
		}
		before := job.State
		if !change(&job) {
			return job, nil
		}
		if job.State == Queued && before != Queued {
			if err := c.issueTickets(ctx, revision, &job); err != nil {
				return job, err
			}
			defer c.announce(job.Selector)
		}
		if _, err = c.writeJob(ctx, job, revision); !errors.Is(err, errConflict) {
			return job, err
		}
	}
}

func missing(id string) error {
	return fmt.Errorf("%w: %s was never submitted to this farm, or is older than it keeps jobs", ErrNoJob, id)
}
