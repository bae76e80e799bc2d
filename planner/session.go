package planner

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"mobagent/planner/llm"
	"mobagent/screen"
)

// attempts is how often a model is asked for one valid reply. One that fails three times will not mend.
const attempts = 3

// A Task is one goal, and what the planner must know of the run around it.
type Task struct {
	Goal string
	// Values are the run's variables, which its steps may change. Those named in Secrets are never shown.
	Values  map[string]string
	Secrets []string
	// Given holds the values that the user gave. A file or a site in one of them may be opened.
	Given  []string
	Device Device
	// Used is what the run has consumed, which every call adds to; may be nil.
	Used *llm.Usage
	// Redact hides secrets in a text, and Observe gets each call. Either may be nil.
	Redact  func(string) string
	Observe func(Call)
}

// A Device says which steps can run.
type Device struct {
	Phone, Browser bool
	// DOM says that selectors work.
	DOM bool
}

// A Scene is one screen.
type Scene struct {
	Map *screen.Map
	// Shown is Map without secrets, with the same ids.
	Shown *screen.Map
	// Picture returns the frame without secrets, with the ids drawn on it or not; nil when it must not be shown.
	Picture func(numbered bool) image.Image
}

// A Role is a part that a model plays.
type Role string

// The roles.
const (
	Planning   Role = "planner"
	Operating  Role = "operator"
	Reflecting Role = "reflector"
	Captioning Role = "captioner"
)

// A Call is the record of one request to a model, without secrets.
type Call struct {
	Role   Role   `json:"role"`
	Model  string `json:"model"`
	System string `json:"system"`
	Prompt string `json:"prompt"`
	Images int    `json:"images"`
	Reply  string `json:"reply"`
	Reason string `json:"reason,omitempty"`
	// Error is why the call failed, or why its reply was refused.
	Error string    `json:"error,omitempty"`
	MS    int64     `json:"ms"`
	Usage llm.Usage `json:"usage"`
}

// A Session is the models' side of one goal: its plan, and what has happened so far.
type Session struct {
	options Options
	task    Task
	thread  string
	plan    []string
	// current is the sub-goal in hand, from 0.
	current  int
	replan   bool
	history  []string
	captions int // asked for so far
	// searching says that the last step typed into a search field.
	searching bool
}

// NewSession starts on a goal.
func NewSession(options Options, task Task) *Session {
	if task.Used == nil {
		task.Used = &llm.Usage{}
	}
	return &Session{options: options.WithDefaults(), task: task, thread: rand.Text(), replan: true}
}

// Tell adds a line to what the models read about the goal so far.
func (s *Session) Tell(format string, args ...any) {
	s.history = append(s.history, strings.Join(strings.Fields(s.Redact(fmt.Sprintf(format, args...))), " "))
}

// Replan has the plan written anew before the next steps.
func (s *Session) Replan() { s.replan = true }

// Redact hides the run's secrets and the models' keys in a text.
func (s *Session) Redact(text string) string {
	if s.task.Redact != nil {
		text = s.task.Redact(text)
	}
	o := s.options
	for _, model := range []llm.Model{o.Model, o.Planner, o.Reflector, o.Captioner, o.Fallback} {
		if keyed, is := model.(interface{ Redact(string) string }); is {
			text = keyed.Redact(text)
		}
	}
	return text
}

func (s *Session) isSecret(name string) bool { return slices.Contains(s.task.Secrets, name) }

// A question is how to ask in one role, and how to read the answer.
type question struct {
	role  Role
	model llm.Model
	// write is told whether the model takes pictures.
	write func(sees bool) llm.Request
	// read returns the reply's reason, or why the reply is invalid.
	read func(reply string) (reason string, err error)
}

// ask puts a question until the reply is valid.
func (s *Session) ask(ctx context.Context, q question) error {
	sees, err := q.model.Sees(ctx)
	if err != nil {
		return err
	}
	var invalid error
	for tried := 0; tried < attempts; {
		if err := s.affordable(); err != nil {
			return err
		}
		request := q.write(sees)
		if invalid != nil {
			request.Prompt += "\n\nYour last reply was refused: " + invalid.Error() + "\nReply again, with one JSON object."
		}
		invalid, err = s.call(ctx, q, request)
		switch {
		case errors.Is(err, llm.ErrNoVision) && sees:
			sees = false
		case err != nil || invalid == nil:
			return err
		default:
			tried++
		}
	}
	return Stopf(InvalidReply, "%s gave no valid reply in %d tries: %v", q.model.Name(), attempts, invalid)
}

func (s *Session) call(ctx context.Context, q question, request llm.Request) (invalid, err error) {
	request.System, request.Prompt = s.Redact(request.System), s.Redact(request.Prompt)
	record := Call{Role: q.role, Model: q.model.Name(), System: request.System, Prompt: request.Prompt, Images: len(request.Pictures)}
	began := time.Now()
	reply, err := q.model.Ask(ctx, request)
	record.MS, record.Reply, record.Usage = time.Since(began).Milliseconds(), s.Redact(reply.Text), reply.Usage
	s.task.Used.Add(reply.Usage)
	if err == nil {
		if record.Reason, invalid = q.read(reply.Text); invalid != nil && reply.Cut {
			invalid = errors.New("it was cut off at the limit on its length (--max-output); be brief")
		}
	}
	if record.Reason = s.Redact(record.Reason); err != nil || invalid != nil {
		record.Error = s.Redact(errors.Join(err, invalid).Error())
	}
	if s.task.Observe != nil {
		s.task.Observe(record)
	}
	return invalid, err
}

func (s *Session) affordable() error {
	used, o := s.task.Used, s.options
	switch {
	case o.MaxTokens > 0 && used.Tokens() >= o.MaxTokens:
		return Stopf(TokenLimit, "the limit of %d tokens is reached, with %d used (--max-tokens)", o.MaxTokens, used.Tokens())
	case o.MaxCost > 0 && used.Cost >= o.MaxCost:
		return Stopf(CostLimit, "the cost limit of %g is reached, with %.4f spent (--max-cost)", o.MaxCost, used.Cost)
	}
	return nil
}
