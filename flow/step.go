// Package flow is the step language: its types, parser and printer.
package flow

import (
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mobagent/screen"
)

// A Flow is steps that run in order.
type Flow struct {
	Name  string   // what errors and reports call it
	Dir   string   // where its relative paths start
	Tags  []string // in lower case; they choose the flows of a suite
	Steps []Step
	// Root, if set, is a folder that holds Dir, and outside which no step reads or writes.
	Root *os.Root
	// Unsaved holds the paths of sprites that the agent has been given, and that are in no file yet.
	Unsaved map[string]bool
}

// Path finds a file that the flow names.
func (f *Flow) Path(name string) string {
	if !f.holds(name) {
		return nowhere
	}
	return within(f.Dir, name)
}

// within takes either kind of slash, so that a flow from Windows runs anywhere.
func within(dir, name string) string {
	if name = filepath.FromSlash(strings.ReplaceAll(name, `\`, "/")); filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(dir, name)
}

// A Step is one line of a flow, with the lines inside it if it is a block. Its texts hold `${name}` until Fill.
type Step struct {
	Pos      Pos
	Dir      string // the folder of the included file that it is from, seen from the flow's
	Verb     Verb
	Optional bool // skipped when Target is absent

	Target *screen.Target // what is tapped, typed into, swiped on, dragged, expected or read
	To     *screen.Target // where a drag or swipe ends
	Until  *screen.Target // what a scroll or swipe looks for

	Subject   Subject // what is read, tested or cleared, where that is not simply Target
	Text      string  // what is typed, opened, chosen, fired, asked for, or sought in Subject; or an app
	File      string  // what is included, looped over, appended to, saved, installed, or compared with the screen
	Key       screen.Key
	Direction Direction
	Variable  string // what `read`, `set`, `append`, `for` or `do` gives a value
	Value     *Expr  // what `set` stores, or the comparison that is tested
	Cells     []Cell // what `append` adds, or `for` goes through

	Permissions []string // what is granted

	Loop   Loop // how a `repeat` uses its test
	Not    bool // turns a test round; `on-dialog dismiss`
	Enter  bool // submit after typing
	Fresh  bool // restart the app
	NewTab bool // open it in another tab
	Full   bool // a screenshot of the whole page

	Duration  time.Duration   // of a press, a stroke or a wait
	Distance  screen.Length   // of a stroke
	Offset    screen.Position // from the target's centre
	Times     int             // 0 means once; in a `repeat`, no count
	Max       int             // the most rounds of a loop, or steps of a `do`; 0 for the default
	Tolerance float64         // the per cent of the screen that may differ from File
	Timeout   *time.Duration  // nil for the run's own
	// Late holds the numbers, times and keys that are written with variables, by the word that leads them.
	Late map[string]string

	Body []Step // of a block, or of an included flow
	Else []Step
}

// IsBlock reports whether the step has lines of its own, up to an `end`.
func (s *Step) IsBlock() bool { return slices.Contains([]Verb{If, Repeat, For, Try, Whenever}, s.Verb) }

// Walk yields each step, and then the steps inside it.
func Walk(steps []Step) iter.Seq[*Step] {
	return func(yield func(*Step) bool) { walk(steps, yield) }
}

func walk(steps []Step, yield func(*Step) bool) bool {
	for i := range steps {
		if !yield(&steps[i]) || !walk(steps[i].Body, yield) || !walk(steps[i].Else, yield) {
			return false
		}
	}
	return true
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
