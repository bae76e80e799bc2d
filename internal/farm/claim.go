package farm

import (
	"context"
	"errors"
	"fmt"
	"time"
)

const (
	// recordLag is ample for a record to follow its ticket.
	recordLag = 100 * time.Millisecond
	// maxErrorRunes keeps a record small; the results hold the whole message.
	maxErrorRunes = 2000
)

// Claim makes the ticket's job this device's, or returns nil if the job is another's or over. Either way the ticket is used up.
func (s *Session) Claim(t *Ticket, serial string) (*Job, error) {
	var offer ticket
	switch err := decode(t.message.Data(), &offer); {
	case errors.Is(err, errFormat):
		_ = t.message.NakWithDelay(patience) // for a worker that can read it
		return nil, fmt.Errorf("a job is left in the queue: %w", err)
	case err != nil || !idPattern.MatchString(offer.ID) || Submission(offer.ID) == offer.ID:
		_ = t.message.Term()
		return nil, errors.New("a message in the queue is no job, and was dropped")
	}
	job, revision, err := s.recordOf(t, offer)
	switch {
	case err != nil || revision != 0 && revision <= offer.After:
		_ = t.message.NakWithDelay(recordLag)
		return nil, err
	case revision == 0 || job.State != Queued:
		return nil, t.message.Ack()
	}
	// The worker's record names the job first, so that whoever finds the worker dead also finds the job.
	if err = s.setJob(serial, job.ID); err == nil {
		job.State = Running
		job.Attempts = append(job.Attempts, Attempt{Worker: s.name, Session: s.id, Device: serial, Started: time.Now().UTC(), Outcome: Outcome{State: Running}})
		if _, err = s.client.writeJob(s.alive, job, revision); errors.Is(err, errConflict) {
			job, err = s.wonAfterAll(job)
		}
	}
	if err != nil {
		s.clearJob(serial)
		if t.HandBack(); errors.Is(err, errConflict) {
			err = nil
		}
		return nil, err
	}
	_ = t.message.Ack() // if this is lost, the next worker finds the job taken
	return &job, nil
}

// recordOf reads the record of a ticket's job, and makes it if the submitter has not.
func (s *Session) recordOf(t *Ticket, offer ticket) (Job, uint64, error) {
	job, revision, err := s.client.readJob(s.alive, offer.ID)
	if err != nil || revision != 0 || offer.After != 0 {
		return job, revision, err
	}
	if about, err := t.message.Metadata(); err == nil {
		offer.Ticket = about.Sequence.Stream
	}
	if revision, err = s.client.writeJob(s.alive, offer.Job, 0); errors.Is(err, errConflict) {
		return s.client.readJob(s.alive, offer.ID)
	}
	return offer.Job, revision, err
}

// wonAfterAll finds a claim whose answer was lost, and which was then written over by a request to cancel.
func (s *Session) wonAfterAll(claimed Job) (Job, error) {
	for {
		job, _, err := s.client.readJob(s.alive, claimed.ID)
		if errors.Is(err, ErrUnreachable) && s.alive.Err() == nil {
			continue
		}
		if err == nil && (!job.runsIn(s.id) || job.Latest().Device != claimed.Latest().Device) {
			err = errConflict
		}
		return job, err
	}
}

// Finish records how a claimed job ended, waiting for the farm as long as the session lasts. It returns the job as it then is.
func (s *Session) Finish(claimed Job, outcome Outcome) (Job, error) {
	outcome.Error = fmt.Sprintf("%.*s", maxErrorRunes, outcome.Error)
	for {
		job, err := s.client.changeJob(s.alive, claimed.ID, func(job *Job) bool {
			ours := job.runsIn(s.id) && len(job.Attempts) == len(claimed.Attempts)
			if ours {
				job.end(outcome, time.Now().UTC())
			}
			return ours
		})
		switch {
		case err == nil || errors.Is(err, ErrNoJob):
			s.clearJob(claimed.Latest().Device)
			return job, err
		case !Pause(s.alive, longestPause):
			return job, err
		}
	}
}

// AwaitCancel returns true once someone cancels a running job, and false when ctx ends.
func (c *Client) AwaitCancel(ctx context.Context, id string) bool {
	changed, stop := c.changes(id)
	defer stop()
	// The first look covers the moment before the subscription held; the later ones, a notice that was lost.
	for look := time.Second; ; look = patience / 2 {
		select {
		case <-ctx.Done():
			return false
		case <-changed:
		case <-time.After(look):
		}
		if job, _, err := c.readJob(ctx, id); err == nil && job.Cancelling {
			return true
		}
	}
}
