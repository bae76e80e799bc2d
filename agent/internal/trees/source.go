// Package trees asks a device for its UI tree in the background: with a deadline, one request at a time, and ever
// more rarely while that fails.
package trees

import (
	"context"
	"fmt"
	"time"

	"mobagent/screen"
)

const (
	// deadline is twice what UIAutomator usually takes. On a screen that never rests it takes 10 s to fail.
	deadline = 5 * time.Second
	// quick is the longest that a tree may take and still be worth waiting for at every look.
	quick = 200 * time.Millisecond
	// firstWait is how long the first request may run before the tree counts as slow. It allows for a cold start.
	firstWait = 300 * time.Millisecond
	// restFactor is how many times as long as a failure took the tree is then left alone.
	restFactor = 5
	// From the third failure in a row, the rest is at least shortestRest, and doubles up to longestRest.
	shortestRest, longestRest = 5 * time.Second, 2 * time.Minute
)

// A Source is one device's tree. It is not safe for concurrent use.
type Source struct {
	fetch func(context.Context) (*screen.Tree, error)
	// failed is told of the first failure.
	failed func(error)

	running  *request
	asked    time.Time // when the last request began
	answered bool
	took     time.Duration // by the last request
	worked   bool          // at any time
	failures int           // in a row
	// starved says that the last request ran out of time while actions went on. UIAutomator waits for quiet.
	starved  bool
	restEnds time.Time
}

// A request is one call of fetch. What follows done is its goroutine's until that is closed.
type request struct {
	// frame was taken before it began. It is nil once an action has outdated the request.
	frame  *screen.Frame
	began  time.Time
	cancel context.CancelFunc
	done   chan struct{}

	tree  *screen.Tree
	err   error
	ended time.Time
	// dropped says that the caller gave up, so that the outcome tells nothing about the device.
	dropped bool
}

// NewSource returns a Source that calls fetch, which must end with its context, and tells failed of the first failure.
func NewSource(fetch func(context.Context) (*screen.Tree, error), failed func(error)) *Source {
	return &Source{fetch: fetch, failed: failed}
}

// Quick reports whether the tree is known to come at once.
func (s *Source) Quick() bool {
	s.collect()
	return s.answered && s.took <= quick
}

// Slow reports whether the tree is known to keep a step waiting.
func (s *Source) Slow() bool {
	if s.collect(); s.answered {
		return s.took > quick
	}
	return s.running != nil && time.Since(s.running.began) >= firstWait
}

// Resting reports whether the tree has been failing, and is to be left alone for now.
func (s *Source) Resting() bool {
	s.collect()
	return time.Now().Before(s.restEnds)
}

// RestingSince reports whether the tree is resting, and has not been tried since a moment.
func (s *Source) RestingSince(moment time.Time) bool { return s.Resting() && s.asked.Before(moment) }

// Outdate says that an action is about to change the screen. A running request goes on, since a device that is cut
// off may stay busy, but nobody gets its tree.
func (s *Source) Outdate() {
	if s.collect(); s.running != nil {
		s.running.frame = nil
	}
}

// Close ends the running request, and waits for it.
func (s *Source) Close() {
	if s.running != nil {
		s.running.cancel()
		<-s.running.done
		s.running = nil
	}
}

func (s *Source) start(ctx context.Context, frame *screen.Frame) *request {
	limit := deadline
	if s.starved { // the device may have to finish that one first
		limit *= 2
	}
	timed, cancel := context.WithTimeout(ctx, limit)
	r := &request{frame: frame, began: time.Now(), cancel: cancel, done: make(chan struct{})}
	go func() {
		defer close(r.done)
		defer cancel()
		if r.tree, r.err = s.fetch(timed); r.err != nil {
			r.tree, r.dropped = nil, ctx.Err() != nil
			if timed.Err() != nil {
				r.err = fmt.Errorf("it did not come within %v, as on a screen that never stops moving", limit)
			}
		}
		r.ended = time.Now()
	}()
	s.running, s.asked = r, r.began
	return r
}

// collect learns from the running request if that has ended.
func (s *Source) collect() {
	r := s.running
	if r == nil {
		return
	}
	select {
	case <-r.done:
	default:
		return
	}
	s.running = nil
	took := r.ended.Sub(r.began)
	if r.dropped && took < firstWait {
		return
	}
	if s.answered, s.took = true, took; r.err == nil {
		s.worked, s.starved, s.failures, s.restEnds = true, false, 0, time.Time{}
	} else if !r.dropped {
		s.noteFailure(r)
	}
}

func (s *Source) noteFailure(r *request) {
	s.failures++
	if s.starved = r.frame == nil && s.took >= deadline && s.failures == 1; s.starved {
		return
	}
	if s.failed != nil {
		s.failed(r.err)
		s.failed = nil
	}
	// One failure of a tree that has worked is a screen in transition, and no reason to do without it.
	if s.worked && s.failures == 1 {
		return
	}
	rest := restFactor * s.took
	if doublings := s.failures - 3; doublings >= 0 {
		rest = min(max(rest, shortestRest)<<min(doublings, 8), longestRest)
	}
	s.restEnds = r.ended.Add(rest)
}
