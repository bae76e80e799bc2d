// Package live is one person's or one model's use of one device, a step at a time: look, act, name what is on the
// screen, and keep the steps as a flow.
package live

import (
	"context"
	"errors"
	"sync"

	"mobagent/agent"
	"mobagent/agent/recording"
	"mobagent/executor"
	"mobagent/flow"
)

// Options configure a Session.
type Options struct {
	// Agent configures the session's agent. Its Observe sees each step as it ends.
	Agent agent.Options
	// Dir is where the steps' relative paths start; empty for the working directory.
	Dir string
	// Followed says that the caller follows the screen with See. Steps then cost no look before or after them, an Outcome
	// has no After, and a chosen target is sought on the screen that it was chosen on.
	Followed bool
	// Permit, if set, can refuse a step just before it runs, when its variables are filled in.
	Permit func(flow.Step) error
}

// A Session is safe for concurrent use: callers take turns at the device, and one that waits can be cancelled.
// Nothing that it returns holds a secret.
type Session struct {
	device  executor.Device
	options Options
	bot     *agent.Agent
	live    *agent.Live
	// turn holds a token while someone uses the device, the agent or latest.
	turn chan struct{}
	// latest is the last look.
	latest *Screen

	// mu guards what follows, which can be read while a step runs.
	mu    sync.Mutex
	steps []flow.Step
	// whenevers are those of steps that stay in force.
	whenevers []flow.Step
	sprites   recording.Sprites
}

// New starts a session on a device, which stays the caller's to close.
func New(ctx context.Context, device executor.Device, options Options) (*Session, error) {
	bot, err := agent.New(ctx, device, options.Agent)
	if err != nil {
		return nil, err
	}
	live := bot.Live(options.Dir)
	live.Restrict(options.Permit)
	return &Session{
		device: device, options: options, bot: bot, live: live,
		turn: make(chan struct{}, 1), sprites: recording.Sprites{},
	}, nil
}

// Close waits for the call in progress, and frees the models that New loaded.
func (s *Session) Close() error {
	return s.inTurn(context.Background(), s.bot.Close)
}

// Borrow gives the device to use alone, such as for a run with a report. What it does is not recorded.
func (s *Session) Borrow(ctx context.Context, use func(executor.Device) error) error {
	return s.inTurn(ctx, func() error {
		s.latest = nil
		return use(s.device)
	})
}

func (s *Session) inTurn(ctx context.Context, work func() error) error {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	err := work()
	if err != nil {
		if safe := s.live.Redact(err.Error()); safe != err.Error() {
			return redactedError{safe, err}
		}
	}
	return err
}

// A redactedError keeps its cause for errors.Is, and the cause's words to itself.
type redactedError struct {
	text  string
	cause error
}

func (e redactedError) Error() string { return e.text }

func (e redactedError) Is(target error) bool { return errors.Is(e.cause, target) }
