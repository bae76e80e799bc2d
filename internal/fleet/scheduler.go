// Package fleet drives the phones of one host at once, with one set of models.
package fleet

import (
	"context"
	"sync"
	"time"

	"mobagent/models"
	"mobagent/perception"
	"mobagent/screen"
)

// A Scheduler shares one engine among devices. Only so many looks run at once, and devices that wait get equal time.
// It is safe for concurrent use.
type Scheduler struct {
	engine *perception.Engine
	turns  *turns
}

// NewScheduler loads the models for about this many devices. Options.Threads bounds all their looks together.
func NewScheduler(ctx context.Context, options perception.Options, devices int) (*Scheduler, error) {
	// A network gains less from a second thread than a second look does, so cores go to looks first.
	cores := models.Threads(options.Threads)
	slots := min(max(devices, 1), cores)
	options.Threads = cores / slots
	engine, err := perception.New(ctx, options)
	if err != nil {
		return nil, err
	}
	return &Scheduler{engine: engine, turns: &turns{free: slots}}, nil
}

// OCR names the engine that reads text.
func (s *Scheduler) OCR() string { return s.engine.OCR() }

// Waiting is how many looks are queued now.
func (s *Scheduler) Waiting() int { return s.turns.waiting() }

// Close frees the models. No look may be in progress.
func (s *Scheduler) Close() error { return s.engine.Close() }

// Seat returns a device's agent.Looker. It needs no closing.
func (s *Scheduler) Seat() *Seat { return &Seat{scheduler: s, watcher: s.engine.Watch()} }

// A Seat looks at the successive frames of one device, each in its turn. Only Usage may be called during a look.
type Seat struct {
	// Observe, if set, is told of each look that needed a turn.
	Observe func(queued, took time.Duration)

	scheduler *Scheduler
	watcher   *perception.Watcher
	account   account

	mu    sync.Mutex
	usage Usage
}

// Usage is the sum of a seat's looks.
type Usage struct {
	Looks int
	// Queued is the time spent waiting for a turn, and Busy the time spent in one.
	Queued, Busy time.Duration
}

// Usage returns the sums so far.
func (s *Seat) Usage() Usage {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.usage
}

// Look maps the device's next frame, redoing only what changed.
func (s *Seat) Look(ctx context.Context, frame *screen.Frame, request perception.Request) (*screen.Map, error) {
	if s.watcher.Knows(frame, request) {
		return s.watcher.Look(ctx, frame, request)
	}
	return s.inTurn(ctx, func() (*screen.Map, error) { return s.watcher.Look(ctx, frame, request) })
}

// LookAfresh maps a frame and reuses nothing, as a benchmark must.
func (s *Seat) LookAfresh(ctx context.Context, frame *screen.Frame) (*screen.Map, error) {
	return s.inTurn(ctx, func() (*screen.Map, error) { return s.scheduler.engine.Look(ctx, frame, perception.Request{}) })
}

func (s *Seat) inTurn(ctx context.Context, look func() (*screen.Map, error)) (*screen.Map, error) {
	asked := time.Now()
	if err := s.scheduler.turns.take(ctx, &s.account); err != nil {
		return nil, err
	}
	began := time.Now()
	seen, err := look()
	queued, took := began.Sub(asked), time.Since(began)
	s.scheduler.turns.give(&s.account, took)

	s.mu.Lock()
	s.usage = Usage{s.usage.Looks + 1, s.usage.Queued + queued, s.usage.Busy + took}
	s.mu.Unlock()
	if s.Observe != nil {
		s.Observe(queued, took)
	}
	return seen, err
}
