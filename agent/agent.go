// Package agent runs flows on a device. It is where the stages meet: it looks, finds a step's target, acts, and verifies.
//
//	bot, err := agent.New(ctx, phone, agent.Options{VisionOnly: true})
//	if err != nil { … }
//	defer bot.Close()
//	result, err := bot.Run(ctx, steps)
package agent

import (
	"cmp"
	"context"
	"image"
	"time"

	"mobagent/executor"
	"mobagent/perception"
	"mobagent/screen"
	"mobagent/verifier"
)

// DefaultTimeout is how long a step waits for its target unless it is told otherwise.
const DefaultTimeout = 10 * time.Second

// Options configure an Agent. The zero value uses the tree and the default models.
type Options struct {
	// VisionOnly never asks the device for its tree.
	VisionOnly bool
	// Timeout is how long a step waits for its target; DefaultTimeout if zero.
	Timeout time.Duration
	// Variables are what a flow's ${name} starts with.
	Variables map[string]string
	// Secrets are variables whose values appear in no result, error or event, and in no frame of an event.
	Secrets map[string]string
	// Perception configures the engine that New starts.
	Perception perception.Options
	// Looker replaces that engine, so that agents can share one: give each its own Engine.Watch().
	Looker Looker
	// Observe is called with each event, between steps; it should return quickly.
	Observe func(Event)
}

// A Looker turns frames into maps, as perception's Engine and Watcher do.
type Looker interface {
	Look(ctx context.Context, frame *screen.Frame, request perception.Request) (*screen.Map, error)
}

// An Agent drives one device. It is not safe for concurrent use.
type Agent struct {
	device   executor.Device
	options  Options
	engine   *perception.Engine // nil when the caller brought a Looker
	sight    sight
	verifier *verifier.Verifier
	trees    treeSource
	secrets  secrets
	// view is the latest look, until an action or a wait outdates it.
	view   *view
	viewed time.Time
	// acted is when the last action ended.
	acted time.Time
	// typedAt is the field of the last step, if that typed.
	typedAt image.Rectangle
	// spent is the time of the step in progress so far.
	spent Stages
}

// New returns an agent for a device, which stays the caller's to close.
func New(ctx context.Context, device executor.Device, options Options) (*Agent, error) {
	options.Timeout = cmp.Or(options.Timeout, DefaultTimeout)
	if options.Observe == nil {
		options.Observe = func(Event) {}
	}
	a := &Agent{device: device, options: options, secrets: newSecrets(options.Secrets)}
	if options.Looker == nil {
		engine, err := perception.New(ctx, options.Perception)
		if err != nil {
			return nil, err
		}
		a.engine, options.Looker = engine, engine.Watch()
	}
	a.sight = sight{looker: options.Looker}
	a.sight.selector, _ = device.(executor.Selector)
	_, isPhone := device.(executor.Launcher)
	a.verifier = verifier.New(device.Capture, verifier.Options{StatusBar: isPhone})
	a.trees = treeSource{device: device, off: options.VisionOnly}
	return a, nil
}

// Close frees the models that New loaded.
func (a *Agent) Close() error {
	if a.engine == nil {
		return nil
	}
	return a.engine.Close()
}

// Look returns the settled screen and its map.
func (a *Agent) Look(ctx context.Context) (*screen.Frame, *screen.Map, error) {
	seen, err := a.observe(ctx, need{tree: true})
	if err != nil {
		return nil, nil, err
	}
	if front, can := a.device.(executor.Foreground); can && seen.elements.App == "" {
		named := *seen.elements
		if named.App, named.Activity, err = front.Foreground(ctx); err == nil {
			return seen.frame, &named, nil
		}
	}
	return seen.frame, seen.elements, nil
}

// Find returns where a tap on the target would go, waiting for it as long as patience.
// Without exactly one match, the error is a *screen.NotFoundError or a *screen.AmbiguousError.
func (a *Agent) Find(ctx context.Context, target screen.Target, patience time.Duration) (screen.Match, error) {
	if err := a.checkTarget(&target); err != nil {
		return screen.Match{}, err
	}
	found, err := a.await(ctx, search{purpose: screen.ToAct, targets: []*screen.Target{&target}, patience: patience})
	if err != nil {
		return screen.Match{}, err
	}
	return found[0], nil
}

func (a *Agent) notify(text string) { a.options.Observe(Notice(a.secrets.redact(text))) }
