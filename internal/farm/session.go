package farm

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"
)

const (
	// DefaultLease outlasts a cluster's election, of up to 9 s, twice over.
	DefaultLease = 20 * time.Second
	// beats is how many times a lease is renewed in its own length.
	beats = 8
)

// A Worker is the record of one session of a worker process.
type Worker struct {
	Format  int           `json:"format"`
	Name    string        `json:"name"`
	Session string        `json:"session"`
	Lease   time.Duration `json:"lease_ns"`
	// Beat makes each renewal differ from the last.
	Beat    uint64   `json:"beat"`
	Devices []Device `json:"devices"`
	// Gone is set by whoever ends the session. It is then never renewed again.
	Gone bool `json:"gone,omitempty"`
}

// A Device is a phone that a worker sees.
type Device struct {
	Serial string `json:"serial"`
	// ID is the same for all the workers that see the phone.
	ID     string `json:"id,omitempty"`
	Labels Labels `json:"labels,omitempty"`
	Job    string `json:"job,omitempty"`
	// Trouble says why it takes no jobs from this worker now.
	Trouble string `json:"trouble,omitempty"`
}

// ErrSessionOver says that the farm has given the worker up for dead, or that it has left.
var ErrSessionOver = errors.New("the worker's session is over")

// A Session is a worker's standing in the farm. One lease covers all its devices and jobs.
type Session struct {
	client   *Client
	id, name string
	alive    context.Context // ends with the session
	end      context.CancelCauseFunc
	renewing sync.WaitGroup
	hurry    chan struct{} // asks for a renewal now

	mu     sync.Mutex
	record Worker
	stored chan struct{} // closed once the record as it is now has been written
	term   *Term
}

// Join starts a session, which lasts until Leave or until the farm ends it. ctx covers only the joining.
func (c *Client) Join(ctx context.Context, name string, lease time.Duration) (*Session, error) {
	s := &Session{client: c, id: newID(), name: name, hurry: make(chan struct{}, 1), stored: make(chan struct{})}
	s.record = Worker{Format: Format, Name: name, Session: s.id, Lease: lease}
	s.alive, s.end = context.WithCancelCause(context.WithoutCancel(ctx))
	stored := s.stored
	s.renewing.Go(func() { s.end(s.renew(lease)) })
	select {
	case <-stored:
		return s, nil
	case <-s.alive.Done():
	case <-ctx.Done():
		s.end(ctx.Err())
	}
	s.renewing.Wait()
	return nil, context.Cause(s.alive)
}

// Context ends when the session does.
func (s *Session) Context() context.Context { return s.alive }

func (s *Session) renew(lease time.Duration) error {
	for revision := uint64(0); ; {
		s.mu.Lock()
		s.record.Beat++
		record, stored := s.record, s.stored
		record.Devices, s.stored = slices.Clone(record.Devices), make(chan struct{})
		s.mu.Unlock()
		// The lease counts from before the write, and for everyone else from after it.
		sent := time.Now()
		var err error
		if revision, err = s.client.write(s.alive, s.client.fleet, workerPrefix+s.id, record, revision); errors.Is(err, errConflict) {
			return ErrSessionOver
		} else if err != nil {
			return err
		}
		s.mu.Lock()
		if s.term == nil || !s.term.extend(sent.Add(lease)) {
			s.term = newTerm(s.alive, sent.Add(lease))
		}
		s.mu.Unlock()
		close(stored)
		select {
		case <-s.hurry:
		case <-time.After(time.Until(sent.Add(lease / beats))):
		case <-s.alive.Done():
			return nil
		}
	}
}

// Leased reports whether the lease holds now.
func (s *Session) Leased() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.term.Check() == nil
}

// Term returns the present stretch of the lease. If that has run out it waits for the next.
func (s *Session) Term() (*Term, error) {
	for {
		s.mu.Lock()
		term, stored := s.term, s.stored
		s.mu.Unlock()
		if term.Check() == nil {
			return term, nil
		}
		if err := s.await(stored); err != nil {
			return nil, err
		}
	}
}

// Abandon ends the session without a word to the farm, and so ends every call that waits for it.
func (s *Session) Abandon() { s.end(ErrSessionOver) }

// Leave ends the session, whose devices must all have stopped, and frees them for other workers at once.
func (s *Session) Leave(ctx context.Context) error {
	s.Abandon()
	s.renewing.Wait()
	for {
		var record Worker
		revision, err := read(ctx, s.client.fleet, workerPrefix+s.id, &record)
		if err == nil && revision != 0 {
			err = s.client.bury(ctx, record, revision)
		}
		if !errors.Is(err, errConflict) {
			return err
		}
	}
}
