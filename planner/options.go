// Package planner turns a goal and an element map into steps, with a language model: it plans, operates, reflects
// and remembers. It never touches a device; package agent runs the steps.
package planner

import (
	"cmp"
	"fmt"
	"time"

	"mobagent/planner/llm"
)

// The defaults of Options.
const (
	// DefaultMaxSteps is twice what a long chore in one app takes.
	DefaultMaxSteps = 50
	// DefaultMaxTime allows a local model on a CPU about thirty calls.
	DefaultMaxTime = 30 * time.Minute
	// DefaultMinConfidence is the point below which a model is more likely wrong than right.
	DefaultMinConfidence = 0.5
	// DefaultImageSize keeps the numbers on a phone's screenshot legible, in pixels of the longer side.
	DefaultImageSize = 1024
	// DefaultImageQuality is the JPEG quality at which small text has no fringes.
	DefaultImageQuality = 80
)

// Options say who pursues goals and within what bounds. Only Model is needed.
type Options struct {
	// Model is the operator, and plays every role that has no model of its own.
	Model llm.Model
	// Planner writes the plan in a call of its own. Without it, the operator's reply holds the plan.
	Planner   llm.Model
	Reflector llm.Model
	// Captioner describes icons that have no name; nil for no captions.
	Captioner llm.Model
	// Fallback is asked when the operator's confidence is below MinConfidence, or its replies are invalid.
	Fallback      llm.Model
	MinConfidence float64

	// MaxSteps and MaxTime bound each goal.
	MaxSteps int
	MaxTime  time.Duration
	// MaxTokens and MaxCost bound a whole run, unless they are zero.
	MaxTokens int
	MaxCost   float64

	// Tools are the groups of steps that the model is offered; DefaultTools if nil.
	Tools []Group
	// AllowRisky lets steps pay, delete and send unasked.
	AllowRisky bool

	// System replaces the operator's instructions, though not the description of its reply.
	System string
	Hints  []string
	// AppNotes are by package or host, and shown while that app is in front.
	AppNotes map[string]string
	// Memory outlives a goal; nil starts each one afresh.
	Memory *Memory

	ImageSize, ImageQuality int
	// Coordinates is how a vision model points; guessed from its name if empty.
	Coordinates Coordinates
}

// WithDefaults fills in what is unset.
func (o Options) WithDefaults() Options {
	o.Reflector = cmp.Or(o.Reflector, o.Model)
	o.MinConfidence = cmp.Or(o.MinConfidence, DefaultMinConfidence)
	o.MaxSteps, o.MaxTime = cmp.Or(o.MaxSteps, DefaultMaxSteps), cmp.Or(o.MaxTime, DefaultMaxTime)
	o.ImageSize, o.ImageQuality = cmp.Or(o.ImageSize, DefaultImageSize), cmp.Or(o.ImageQuality, DefaultImageQuality)
	if o.Tools == nil {
		o.Tools = DefaultTools
	}
	if o.Memory == nil {
		o.Memory = &Memory{}
	}
	return o
}

// An Ending says why the pursuit of a goal ended.
type Ending string

// The endings. Only Done is a success.
const (
	Done         Ending = "done"
	GaveUp       Ending = "gave_up"
	NeedsPerson  Ending = "needs_person"
	NotAllowed   Ending = "not_allowed"
	Cycle        Ending = "cycle"
	NoProgress   Ending = "no_progress"
	StepLimit    Ending = "max_steps"
	TokenLimit   Ending = "max_tokens"
	CostLimit    Ending = "max_cost"
	TimeLimit    Ending = "max_time"
	InvalidReply Ending = "invalid_reply"
	// Fault is a lost device or model, or an interruption.
	Fault Ending = "error"
)

// A Stop is the error of a goal that was not reached.
type Stop struct {
	Ending Ending
	Reason string
}

func (s *Stop) Error() string { return s.Reason }

// Stopf returns a Stop with a formatted reason.
func Stopf(ending Ending, format string, args ...any) error {
	return &Stop{ending, fmt.Sprintf(format, args...)}
}
