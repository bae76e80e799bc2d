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
	"errors"
	"image"
	"maps"
	"os"
	"time"

	"mobagent/agent/internal/secret"
	"mobagent/agent/internal/trees"
	"mobagent/executor"
	"mobagent/flow"
	"mobagent/perception"
	"mobagent/planner"
	"mobagent/screen"
	"mobagent/verifier"
)

// DefaultTimeout is how long a step waits for its target unless it is told otherwise.
const DefaultTimeout = 10 * time.Second

// ErrClosed is returned by an agent that is asked to look or act after Close.
var ErrClosed = errors.New("the agent is closed")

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
	// Heal hands a step whose target is missing to the model of Goals, at most three times in a flow.
	Heal bool
	// Perception configures the engine that New starts.
	Perception perception.Options
	// Looker replaces that engine, so that agents can share one: give each its own Engine.Watch().
	Looker Looker
	// Goals has the models and limits for Pursue and `do`; nil for none.
	Goals *planner.Options
	// GoalFolder, if set, is where the files that a goal names are, and none may be outside it. A flow has its own Root.
	GoalFolder *os.Root
	// Confirm asks the user about a model's step that pays, deletes or sends unasked. If it is nil, the goal stops there.
	Confirm func(ctx context.Context, what string) bool
	// Observe is called with each event, on the goroutine that called the agent; it should return quickly.
	Observe func(Event)
}

func (o Options) withDefaults() Options {
	o.Timeout, o.Variables, o.Secrets = cmp.Or(o.Timeout, DefaultTimeout), maps.Clone(o.Variables), maps.Clone(o.Secrets)
	if o.Observe == nil {
		o.Observe = func(Event) {}
	}
	if o.Goals != nil {
		o.Goals = new(o.Goals.WithDefaults())
	}
	return o
}

// A Looker turns frames into maps, as perception's Engine and Watcher do.
type Looker interface {
	Look(ctx context.Context, frame *screen.Frame, request perception.Request) (*screen.Map, error)
}

// An Agent drives one device, and is not safe for concurrent use. Agents of different devices may run side by side.
type Agent struct {
	device   executor.Device
	options  Options
	engine   *perception.Engine // nil when the caller brought a Looker
	sight    sight
	verifier *verifier.Verifier
	trees    *trees.Source
	secrets  *secret.Keeper
	closed   bool
	// running is the flow in progress, if there is one.
	running *run
	// view is the latest look, until an action or a wait outdates it.
	view   *view
	viewed time.Time
	// acted is when the last action ended.
	acted time.Time
	// canvasUntil is when the screen stops counting as one that has no tree to speak of.
	canvasUntil time.Time
	// typedAt is the field of the last step, if that typed.
	typedAt image.Rectangle
	// spent is the time of the step in progress so far.
	spent Stages
	// vet is set while Live runs a step that was chosen on an earlier screen.
	vet Vet
	// permit is set where some steps are not allowed.
	permit func(flow.Step) error
}

// New returns an agent for a device, which stays the caller's to close.
func New(ctx context.Context, device executor.Device, options Options) (*Agent, error) {
	if device == nil {
		return nil, errors.New("an agent needs a device, such as one from android.Open or browser.Start")
	}
	options = options.withDefaults()
	a := &Agent{device: device, options: options, secrets: secret.New(options.Secrets)}
	if options.Looker == nil {
		engine, err := perception.New(ctx, options.Perception)
		if err != nil {
			return nil, err
		}
		a.engine, options.Looker = engine, engine.Watch()
	}
	a.sight = sight{looker: options.Looker}
	a.sight.dom, _ = device.(executor.DOM)
	a.sight.selector, _ = device.(executor.Selector)
	a.verifier = verifier.New(a.capture, verifier.Options{StatusBar: a.isPhone()})
	a.trees = trees.NewSource(device.Tree, func(err error) { a.notify("no UI tree, so going by the pixels: " + err.Error()) })
	return a, nil
}

// Close ends a request for the tree that is still running, and frees the models that New loaded.
func (a *Agent) Close() error {
	a.closed = true
	a.trees.Close()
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
	return seen.frame, a.withApp(ctx, seen.elements), nil
}

// withApp adds the app in front to a map that lacks it, if the device can tell.
func (a *Agent) withApp(ctx context.Context, m *screen.Map) *screen.Map {
	if front, can := a.device.(executor.Foreground); can && m.App == "" {
		named := *m
		var err error
		if named.App, named.Activity, err = front.Foreground(ctx); err == nil {
			return &named
		}
	}
	return m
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

func (a *Agent) notify(text string) { a.options.Observe(Notice(a.secrets.Redact(text))) }
