package mcpserver

import (
	"context"
	"errors"

	"mobagent/agent"
	"mobagent/executor"
	"mobagent/flow"
	"mobagent/internal/live"
	"mobagent/perception"
	"mobagent/screen"
)

// A seat is one device, and all that the client has seen and done on it.
type seat struct {
	name    string
	device  executor.Device
	session *live.Session
	shown   listing
	// found holds the matches of the latest find that shown lacks.
	found []entry
	// start is the address at which a browser's flow begins, and chosen the latest that a call named.
	start, chosen string
	// saved holds each flow that was saved from here, with its start.
	saved map[string]string
	// lost marks a browser that no longer answers. A phone reconnects by itself.
	lost bool
}

func (s *server) newSeat(ctx context.Context, name string, device executor.Device) (*seat, error) {
	if known := s.seats[name]; known != nil && !known.lost {
		return known, device.Close()
	}
	options := s.options.Agent
	options.Looker, options.Observe = &lateLooker{engine: s.options.Engine}, s.observe
	session, err := live.New(ctx, device, live.Options{Agent: options, Dir: s.policy.root, Permit: s.policy.permit(s.policy.root, name)})
	if err != nil {
		return nil, errors.Join(err, device.Close())
	}
	s.seats[name] = &seat{name: name, device: device, session: session, saved: map[string]string{}}
	return s.seats[name], nil
}

// close has nobody to tell of a failure.
func (p *seat) close() { _, _ = p.session.Close(), p.device.Close() }

// open shows an address. That starts the flow if there is none yet, and is a step of it otherwise.
func (p *seat) open(ctx context.Context, address string) error {
	err := p.session.Borrow(ctx, func(device executor.Device) error { return device.Open(ctx, address) })
	switch {
	case err != nil:
		p.probe(ctx, err)
	case p.session.Empty():
		p.start = address
	default:
		p.session.Record(flow.Step{Verb: flow.Open, Text: flow.Literal(address)})
	}
	return err
}

// probe finds out, after an error, whether a browser is beyond use or merely could not load a page.
func (p *seat) probe(ctx context.Context, err error) {
	if p.name == browserName && errors.Is(err, executor.ErrUnavailable) {
		_, err = p.device.Capture(ctx)
		p.lost = errors.Is(err, executor.ErrUnavailable)
	}
}

// A lateLooker lets a device open while the models still load.
type lateLooker struct {
	engine  func(context.Context) (*perception.Engine, error)
	watcher *perception.Watcher
}

func (l *lateLooker) Look(ctx context.Context, frame *screen.Frame, request perception.Request) (*screen.Map, error) {
	if l.watcher == nil {
		engine, err := l.engine(ctx)
		if err != nil {
			return nil, err
		}
		l.watcher = engine.Watch()
	}
	return l.watcher.Look(ctx, frame, request)
}

func (s *server) redact(text string) string { return agent.Redact(text, s.options.Agent.Secrets) }
