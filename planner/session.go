package planner

import (
	"crypto/rand"
	"fmt"
	"image"
	"slices"
	"strings"

	"mobagent/planner/llm"
	"mobagent/screen"
)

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
