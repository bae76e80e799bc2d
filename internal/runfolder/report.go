package runfolder

import (
	"embed"
	"fmt"
	"html/template"
	"io"
	"strings"
	"sync"

	"mobagent/agent"
	"mobagent/planner/llm"
	"mobagent/screen"
)

//go:embed report.html report.css overview.html
var reportFiles embed.FS

var reportPage = sync.OnceValues(func() (*template.Template, error) {
	return template.New("report.html").Funcs(template.FuncMap{
		"rect": screen.Box.Rectangle, "span": span, "count": Plural, "join": strings.Join,
		"rows": rowsOf, "parts": Stages.parts, "totals": totalsOf, "failure": failedStep, "shot": newShot, "failures": failuresOf,
	}).ParseFS(reportFiles, "*.html", "*.css")
})

func writePage(to io.Writer, name string, data any) error {
	pages, err := reportPage()
	if err != nil {
		return err
	}
	return pages.ExecuteTemplate(to, name, data)
}

// A row of the timeline is a step or a call.
type row struct {
	ID   string
	Step *Step
	Call *Call
	// Omitted is how many steps before it were dropped.
	Omitted int
	// Share is its time as a percentage of the slowest row's.
	Share int64
}

func (r row) Stages() Stages {
	if r.Call != nil {
		return Stages{Model: r.Call.MS}
	}
	return r.Step.Stages
}

// OwnMS leaves out what a healed step or a `do` spent on other rows.
func (r row) OwnMS() int64 {
	s := r.Stages()
	return s.Model + s.Look + s.Act + s.Settle + s.Wait
}

func rowsOf(index int, flow *Flow) (rows []row) {
	steps, calls, last, slowest := flow.Steps, flow.Calls, 0, int64(1)
	for len(steps)+len(calls) > 0 {
		var next row
		if len(calls) > 0 && (len(steps) == 0 || calls[0].AfterStep < steps[0].Number) {
			next = row{ID: fmt.Sprintf("call-%d-%d", index, len(rows)), Call: calls[0], Omitted: calls[0].AfterStep - last}
			calls, last = calls[1:], calls[0].AfterStep
		} else {
			next = row{ID: fmt.Sprintf("step-%d-%d", index, steps[0].Number), Step: steps[0], Omitted: steps[0].Number - last - 1}
			steps, last = steps[1:], steps[0].Number
		}
		rows, slowest = append(rows, next), max(slowest, next.OwnMS())
	}
	for i := range rows {
		rows[i].Share = 100 * rows[i].OwnMS() / slowest
	}
	return rows
}

type part struct {
	Name string
	MS   int64
}

func (s Stages) parts() (parts []part) {
	for _, p := range []part{{"model", s.Model}, {"wait", s.Wait}, {"look", s.Look}, {"act", s.Act}, {"settle", s.Settle}} {
		if p.MS > 0 {
			parts = append(parts, p)
		}
	}
	return parts
}

type totals struct {
	Passed, Failed, Flaky, Healed, Steps int
	llm.Usage
}

// totalsOf counts a flow by its last attempt.
func totalsOf(record *Record) (t totals) {
	for i, flow := range record.Flows {
		t.Steps, t.Healed = t.Steps+flow.StepCount, t.Healed+len(flow.Repairs)
		t.Add(flow.Usage)
		switch {
		case i+1 < len(record.Flows) && record.Flows[i+1].Attempt > 1:
		case flow.Flaky:
			t.Flaky++
		case flow.Status == agent.Passed:
			t.Passed++
		case flow.Status == agent.Failed:
			t.Failed++
		}
	}
	return t
}

// failedStep is the step that ended a flow, if one did.
func failedStep(flow *Flow) *Step {
	if last := len(flow.Steps) - 1; flow.Status == agent.Failed && last >= 0 && flow.Steps[last].Status == agent.Failed {
		return flow.Steps[last]
	}
	return nil
}

// A shot is a picture with what is marked on it.
type shot struct {
	*Picture
	Caption string
	Target  screen.Box
	Touches [][2]int
	Changed []screen.Box
	Map     []Element
}

// newShot marks a picture of a step as its "before", its "after" or its "map". It returns nil without a picture.
func newShot(caption string, step *Step, picture *Picture) *shot {
	if picture == nil {
		return nil
	}
	s := &shot{Picture: picture, Caption: caption}
	switch {
	case caption == "map":
		s.Map = step.Map
	case caption == "before":
		s.Target, s.Touches = step.Bounds, step.Touches
	case step.Verdict == "":
		s.Caption, s.Target = "screen", step.Bounds
	default:
		s.Changed = step.Changed
	}
	return s
}

// Mapped is the picture that the step's map is of.
func (s *Step) Mapped() *Picture {
	if s.Before == nil || s.Status == agent.Failed {
		return s.After
	}
	return s.Before
}

// TagSize is the height of an element's number, in the frame's pixels.
func (s *shot) TagSize() int { return max(s.Width, s.Height) / 45 }

func span(ms int64) string {
	const second, minute = 1000, 60_000
	switch {
	case ms < second:
		return fmt.Sprintf("%d ms", ms)
	case ms < minute:
		return fmt.Sprintf("%.2f s", float64(ms)/second)
	}
	return fmt.Sprintf("%d min %d s", ms/minute, ms%minute/second)
}

// Plural writes a number with its noun, as in "2 steps".
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
