package agent

import (
	"fmt"
	"image"

	"mobagent/flow"
	"mobagent/planner"
	"mobagent/planner/llm"
	"mobagent/screen"
)

// A Status says how a step or a flow ended.
type Status string

// The statuses. Only a step can be skipped or healed.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Skipped Status = "skipped"
	Healed  Status = "healed"
)

// A Result is the record of one flow. Its steps end with the first that failed outside a `try`.
type Result struct {
	Flow       string            `json:"flow"`
	Status     Status            `json:"status"`
	Steps      []StepResult      `json:"steps"`
	Variables  map[string]string `json:"variables"`
	Answer     string            `json:"answer"`
	ModelCalls int               `json:"model_calls"`
	OCR        string            `json:"ocr"`
	MS         int64             `json:"ms"`
	Error      string            `json:"error,omitempty"`
	// Ending says why a goal's run ended, and Usage what the model's calls consumed.
	Ending planner.Ending `json:"ending,omitempty"`
	Usage  llm.Usage      `json:"usage,omitzero"`
	// Cached says that a goal was met by replaying an earlier run.
	Cached bool `json:"cached,omitempty"`
	// Repairs are the steps that were healed.
	Repairs []Repair `json:"repairs,omitempty"`
	// The rest is for whoever runs a suite and writes its report. Flaky marks a pass after a failed attempt.
	Attempt int    `json:"attempt,omitempty"`
	Flaky   bool   `json:"flaky,omitempty"`
	Report  string `json:"report,omitempty"`
}

// A StepResult is the record of one step.
type StepResult struct {
	Step string `json:"step"` // as written, with its variables unfilled
	Line int    `json:"line"`
	// File is set for a step of an included flow.
	File   string `json:"file,omitempty"`
	Status Status `json:"status"`
	// Verdict is "changed" or "unchanged" for a step that acted.
	Verdict string `json:"verdict,omitempty"`
	// Detail is what changed, what was read, or why the step was skipped.
	Detail string `json:"detail,omitempty"`
	MS     int64  `json:"ms"`
	// Reason is why a model chose the step.
	Reason string `json:"reason,omitempty"`
	// Bounds is where the target was found.
	Bounds screen.Box `json:"bounds,omitzero"`
	Error  string     `json:"error,omitempty"`
}

// A StepError is why a flow stopped.
type StepError struct {
	Pos     flow.Pos
	Step    string
	Message string // the cause, without secrets
	cause   error
}

func (e *StepError) Error() string { return fmt.Sprintf("%s: %s: %s", e.Pos, e.Step, e.Message) }

func (e *StepError) Unwrap() error { return e.cause }

// An Event is a StepEnded or a Notice.
type Event interface{ event() }

// A StepEnded comes after each step.
type StepEnded struct {
	StepResult
	// Before is the frame that an action was aimed at, and After the last that the step saw. Either may be nil.
	Before, After *screen.Frame
	// Touches holds the point that was touched, or a stroke's two ends, in Before.
	Touches []image.Point
	// Changed holds the regions of After that the action changed.
	Changed []image.Rectangle
	// Map is that of Before, or of After if the step failed or has no Before. It may be nil.
	Map *screen.Map
	// Sought is the step's targets with their variables filled in.
	Sought string
	Stages Stages
}

// A Notice is something that the user should know, which does not stop the run.
type Notice string

func (StepEnded) event() {}
func (Notice) event()    {}
