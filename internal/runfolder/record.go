package runfolder

import (
	"time"

	"mobagent/agent"
	"mobagent/screen"
)

// Format is the version of run.json. It goes up when a field changes its meaning or goes away.
const Format = 1

// The statuses that only a record has. One that stays Running was killed, or crashed.
const (
	Running     agent.Status = "running"
	Interrupted agent.Status = "interrupted"
)

// What is kept of one step or call, so that no screen or reply can make the record grow.
const (
	keptRegions   = 24
	keptElements  = 150
	keptNameRunes = 80
	keptTextRunes = 16_000
	keptNotices   = 20
)

// A Record is what run.json holds.
type Record struct {
	Format  int          `json:"format"`
	Status  agent.Status `json:"status"`
	Device  string       `json:"device"`
	Started time.Time    `json:"started"`
	MS      int64        `json:"ms"`
	Notices []string     `json:"notices,omitempty"`
	Flows   []*Flow      `json:"flows"`
}

// A Flow is one attempt at a flow or a goal. Of a long one, Steps and Calls hold only some.
type Flow struct {
	agent.Result
	StepCount int     `json:"step_count"`
	Stages    Stages  `json:"stages_ms"`
	Steps     []*Step `json:"steps"`
	Calls     []*Call `json:"calls,omitempty"`
	// Failure is the exact screen at which the flow failed.
	Failure *Picture `json:"failure,omitempty"`
}

// A Step is a step's result with its pictures. Coordinates are those of the frames as captured.
type Step struct {
	Number int `json:"number"` // from 1
	agent.StepResult
	Sought  string       `json:"sought,omitempty"`
	Stages  Stages       `json:"stages_ms"`
	Before  *Picture     `json:"before,omitempty"`
	After   *Picture     `json:"after,omitempty"`
	Touches [][2]int     `json:"touches,omitempty"`
	Changed []screen.Box `json:"changed,omitempty"`
	// Map is that of Before, or of After if the step failed or did not act.
	Map []Element `json:"map,omitempty"`
}

// Stages is milliseconds by stage; see agent.Stages.
type Stages struct {
	Model  int64 `json:"model,omitempty"`
	Look   int64 `json:"look"`
	Act    int64 `json:"act"`
	Settle int64 `json:"settle"`
	Wait   int64 `json:"wait"`
}

func (s *Stages) add(more Stages) {
	*s = Stages{s.Model + more.Model, s.Look + more.Look, s.Act + more.Act, s.Settle + more.Settle, s.Wait + more.Wait}
}

// An Element is what the report shows of one.
type Element struct {
	ID     int         `json:"id"`
	Kind   screen.Kind `json:"kind"`
	Name   string      `json:"name,omitempty"` // as a target has it
	Bounds screen.Box  `json:"bounds"`
	Flags  []string    `json:"flags,omitempty"`
	Behind bool        `json:"behind,omitempty"`
}

// A Picture is a saved frame.
type Picture struct {
	File string `json:"file"` // relative to the folder
	// Width and Height are the frame's; the file may be smaller.
	Width  int `json:"width"`
	Height int `json:"height"`
}

func stepOf(event agent.StepEnded) *Step {
	spent := event.Stages
	ms := func(d time.Duration) int64 { return d.Round(time.Millisecond).Milliseconds() }
	step := &Step{
		StepResult: event.StepResult, Sought: clip(event.Sought, keptTextRunes),
		Stages: Stages{Look: ms(spent.Look), Act: ms(spent.Act), Settle: ms(spent.Settle), Wait: ms(spent.Wait)},
	}
	for _, touch := range event.Touches {
		step.Touches = append(step.Touches, [2]int{touch.X, touch.Y})
	}
	for _, region := range event.Changed[:min(len(event.Changed), keptRegions)] {
		step.Changed = append(step.Changed, screen.BoxOf(region))
	}
	if event.Map != nil {
		for _, e := range event.Map.Elements {
			if !e.Key && len(step.Map) < keptElements {
				step.Map = append(step.Map, elementOf(e))
			}
		}
	}
	return step
}

func elementOf(e screen.Element) Element {
	var name screen.Target
	switch {
	case e.Text != "":
		name = screen.Target{By: screen.ByLabel, Value: e.Text}
	case e.NamedByApp():
		name = screen.Target{By: screen.ByLabel, Value: e.Label}
	case e.Icon != "":
		name = screen.Target{By: screen.ByIcon, Value: e.Icon}
	case e.ResourceID != "":
		name = screen.Target{By: screen.ByID, Value: e.ShortID()}
	}
	name.Value = clip(name.Value, keptNameRunes)
	states := e.Flags &^ (screen.Clickable | screen.LongClickable | screen.Editable)
	return Element{ID: e.ID, Kind: e.Kind, Name: name.String(), Bounds: screen.BoxOf(e.Bounds), Flags: states.Names(), Behind: e.Behind}
}

func clip(text string, runes int) string {
	for i := range text {
		if runes--; runes < 0 {
			return text[:i] + "…"
		}
	}
	return text
}
