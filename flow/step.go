// Package flow is the step language: its types, parser and printer.
package flow

import (
	"fmt"
	"path/filepath"
	"time"

	"mobagent/screen"
)

// A Flow is steps that run in order.
type Flow struct {
	Name  string // what errors and reports call it
	Dir   string // where its relative paths start
	Steps []Step
}

// Path finds a file that the flow names.
func (f *Flow) Path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(f.Dir, filepath.FromSlash(name))
}

// A Step is one line of a flow. Its texts hold `${name}` until Fill.
type Step struct {
	Pos      Pos
	Verb     Verb
	Optional bool // skipped when Target is absent

	Target *screen.Target // what is tapped, typed into, swiped on, dragged, expected or read
	To     *screen.Target // where a drag or swipe ends
	Until  *screen.Target // what a scroll or swipe looks for

	Text      string // what is typed, launched or opened
	Key       screen.Key
	Direction Direction
	Variable  string // where `read` puts its value; with no Target it reads the app in front

	Not   bool // `expect not`
	Enter bool // submit after typing
	Fresh bool // restart the app

	Duration time.Duration   // of a press, a stroke or a wait
	Distance screen.Length   // of a stroke
	Offset   screen.Position // from the target's centre
	Times    int             // 0 means once
	Timeout  *time.Duration  // nil for the run's own
}

// Targets lists the targets that the step has.
func (s *Step) Targets() (targets []*screen.Target) {
	for _, target := range []*screen.Target{s.Target, s.To, s.Until} {
		if target != nil {
			targets = append(targets, target)
		}
	}
	return targets
}

// A Verb is what a step does.
type Verb string

// The verbs.
const (
	Launch       Verb = "launch"
	Open         Verb = "open"
	Tap          Verb = "tap"
	DoubleTap    Verb = "double-tap"
	LongPress    Verb = "long-press"
	RightClick   Verb = "right-click"
	Hover        Verb = "hover"
	Type         Verb = "type"
	Swipe        Verb = "swipe"
	Scroll       Verb = "scroll"
	Drag         Verb = "drag"
	Press        Verb = "press"
	HideKeyboard Verb = "hide-keyboard"
	Expect       Verb = "expect"
	Read         Verb = "read"
	Wait         Verb = "wait"
)

// A Direction is where a swipe moves the finger, or where a scroll moves the view.
type Direction string

// The directions.
const (
	Up    Direction = "up"
	Down  Direction = "down"
	Left  Direction = "left"
	Right Direction = "right"
)

// A Pos is where a step was written.
type Pos struct {
	File string
	Line int // from 1
}

func (p Pos) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// An Error is a fault in a flow as written, found before any step runs.
type Error struct {
	Pos Pos
	Err error
}

func (e *Error) Error() string { return fmt.Sprintf("%s: %v", e.Pos, e.Err) }

func (e *Error) Unwrap() error { return e.Err }
