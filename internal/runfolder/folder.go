// Package runfolder keeps the record of a run: run.json, frames as image files, and report.html.
package runfolder

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"mobagent/agent"
	"mobagent/screen"
)

// Format is the version of run.json. It goes up when a field changes its meaning or goes away.
const Format = 1

// A Record is what run.json holds.
type Record struct {
	Format  int          `json:"format"`
	Status  agent.Status `json:"status"`
	Device  string       `json:"device"`
	Started time.Time    `json:"started"`
	Notices []string     `json:"notices,omitempty"`
	Flows   []Flow       `json:"flows"`
}

// A Flow is a flow's result with its steps' pictures.
type Flow struct {
	agent.Result
	Steps []Step `json:"steps"`
}

// A Step is a step's result with its pictures. Coordinates are those of the frames as captured.
type Step struct {
	agent.StepResult
	Before  *Picture     `json:"before,omitempty"`
	After   *Picture     `json:"after,omitempty"`
	Touches [][2]int     `json:"touches,omitempty"`
	Changed []screen.Box `json:"changed,omitempty"`
}

// markedRegions bounds the changed regions that are kept for a step.
const markedRegions = 24

// A Folder records one run. Its methods are called from one goroutine.
type Folder struct {
	dir    string
	record Record
	steps  []Step // of the flow in progress
	album  *album
}

// Create makes the folder dir, or if that is empty a new one under runs/.
func Create(dir, device string) (*Folder, error) {
	started := time.Now()
	var err error
	if dir == "" {
		dir, err = makeUnique(filepath.Join("runs", started.Format("20060102-150405")))
	}
	if err == nil {
		err = os.MkdirAll(filepath.Join(dir, framesDir), 0o755)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot make the run's folder; name another with --out: %w", err)
	}
	record := Record{Format: Format, Status: agent.Passed, Device: device, Started: started, Flows: []Flow{}}
	return &Folder{dir: dir, record: record, album: newAlbum(dir)}, nil
}

// makeUnique leaves it to the file system to say who was first, so that parallel runs never share a folder.
func makeUnique(base string) (string, error) {
	if err := os.MkdirAll(filepath.Dir(base), 0o755); err != nil {
		return "", err
	}
	for n, dir := 2, base; ; n, dir = n+1, fmt.Sprintf("%s-%d", base, n) {
		if err := os.Mkdir(dir, 0o755); !errors.Is(err, fs.ErrExist) {
			return dir, err
		}
	}
}

// Report is the path of report.html.
func (f *Folder) Report() string { return filepath.Join(f.dir, "report.html") }

// Observe records an event. It does not wait for the disk.
func (f *Folder) Observe(event agent.Event) {
	switch event := event.(type) {
	case agent.Notice:
		f.record.Notices = append(f.record.Notices, string(event))
	case agent.StepEnded:
		step := Step{StepResult: event.StepResult, Before: f.album.add(event.Before)}
		if event.Status == agent.Failed {
			step.After = f.album.addExactly(event.After)
		} else {
			step.After = f.album.add(event.After)
		}
		for _, touch := range event.Touches {
			step.Touches = append(step.Touches, [2]int{touch.X, touch.Y})
		}
		for _, region := range event.Changed[:min(len(event.Changed), markedRegions)] {
			step.Changed = append(step.Changed, screen.BoxOf(region))
		}
		f.steps = append(f.steps, step)
	}
}

// EndFlow closes the record of the steps so far. It returns the file that shows the screen at a failure, if any.
func (f *Folder) EndFlow(result agent.Result) (failureScreen string) {
	if result.Status == agent.Failed {
		f.record.Status = agent.Failed
		if last := len(f.steps) - 1; last >= 0 && f.steps[last].After != nil {
			failureScreen = filepath.Join(f.dir, f.steps[last].After.File)
		}
	}
	f.record.Flows, f.steps = append(f.record.Flows, Flow{result, f.steps}), nil
	return failureScreen
}

// Close waits for the frames, and writes run.json and the report. It writes what it can, also when some of it fails.
func (f *Folder) Close() error {
	framesErr := f.album.close()
	for _, flow := range f.record.Flows {
		for i := range flow.Steps {
			step := &flow.Steps[i]
			step.Before, step.After = step.Before.ifSaved(), step.After.ifSaved()
		}
	}
	data, jsonErr := json.MarshalIndent(f.record, "", " ")
	if jsonErr == nil {
		jsonErr = os.WriteFile(filepath.Join(f.dir, "run.json"), append(data, '\n'), 0o644)
	}
	return errors.Join(framesErr, jsonErr, writeReport(f.Report(), f.record))
}

// A Picture is a saved frame.
type Picture struct {
	File string `json:"file"` // relative to the folder
	// Width and Height are the frame's; the file may be smaller.
	Width  int `json:"width"`
	Height int `json:"height"`

	pixels *image.RGBA // until written
	saved  bool
}

func (p *Picture) ifSaved() *Picture {
	if p == nil || !p.saved {
		return nil
	}
	return p
}
