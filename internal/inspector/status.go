package inspector

import (
	"context"
	"errors"
	"sync"
)

var errBusy = errors.New("the device is busy with another step; wait for it, or stop it")

// A tone is how an outcome is coloured.
type tone string

const (
	working tone = "working"
	passed  tone = "passed"
	failed  tone = "failed"
	warned  tone = "warned"
)

// An outcome is the message under the flow: what is going on, or how it ended.
type outcome struct {
	// Number tells it from an earlier one that reads the same.
	Number int    `json:"number"`
	Tone   tone   `json:"tone"`
	Title  string `json:"title"`
	Step   string `json:"step,omitempty"`
	Text   string `json:"text,omitempty"`
}

type statusEvent struct {
	Device     string `json:"device"`
	Phone      bool   `json:"phone"`
	VisionOnly bool   `json:"visionOnly"`
	// Sprite is a free name for the next one.
	Sprite  string  `json:"sprite"`
	Busy    bool    `json:"busy"`
	Outcome outcome `json:"outcome,omitzero"`
	// Problem is why the screen cannot be shown.
	Problem string `json:"problem,omitempty"`
}

// status lets one piece of work at a time have the device, and tells the pages about it.
type status struct {
	hub    *hub
	mu     sync.Mutex
	now    statusEvent
	cancel context.CancelFunc
}

func newStatus(hub *hub, first statusEvent) *status {
	hub.publish(statusTopic, first)
	return &status{hub: hub, now: first, cancel: func() {}}
}

func (s *status) update(change func(*statusEvent)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	before := s.now
	if change(&s.now); s.now != before {
		s.hub.publish(statusTopic, s.now)
	}
}

func (e *statusEvent) say(o outcome) {
	o.Number = e.Outcome.Number + 1
	e.Outcome = o
}

// begin returns the context of new work, which stop cancels. Work never queues: by its turn the screen would be another.
func (s *status) begin(ctx context.Context, o outcome) (_ context.Context, err error) {
	s.update(func(e *statusEvent) {
		if e.Busy {
			err = errBusy
			return
		}
		ctx, s.cancel = context.WithCancel(ctx)
		e.Busy = true
		e.say(o)
	})
	return ctx, err
}

func (s *status) finish(o outcome) {
	s.update(func(e *statusEvent) {
		s.cancel()
		e.Busy = false
		e.say(o)
	})
}

func (s *status) stop(context.Context, nothing) (nothing, error) {
	s.update(func(*statusEvent) { s.cancel() })
	return nothing{}, nil
}
