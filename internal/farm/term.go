package farm

import (
	"context"
	"errors"
	"sync"
	"time"
)

// ErrCutOff says that a worker's lease ran out, so that it must leave its phones alone.
var ErrCutOff = errors.New("the worker lost touch with the farm for longer than its lease")

// A Term is a stretch of time in which a worker's lease never ran out. A job acts within one.
type Term struct {
	ctx   context.Context
	end   context.CancelCauseFunc
	timer *time.Timer

	mu    sync.Mutex
	until time.Time
}

func newTerm(session context.Context, until time.Time) *Term {
	t := &Term{until: until}
	t.ctx, t.end = context.WithCancelCause(session)
	t.timer = time.AfterFunc(time.Until(until), func() { t.end(ErrCutOff) })
	return t
}

// Context ends with the term.
func (t *Term) Context() context.Context { return t.ctx }

// Check returns an error once the term is over. It is for the moment before each command to a phone:
// in a process that was frozen, the command could be quicker than the timer.
func (t *Term) Check() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	// The monotonic clock stands still while the machine sleeps, so the wall clock counts too.
	if now := time.Now(); !now.Before(t.until) || !now.Round(0).Before(t.until) {
		t.end(ErrCutOff)
	}
	return context.Cause(t.ctx)
}

// extend reports whether the term was still going.
func (t *Term) extend(until time.Time) bool {
	if t.Check() != nil {
		return false
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.until = until
	return t.timer.Reset(time.Until(until))
}
