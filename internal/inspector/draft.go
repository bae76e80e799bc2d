package inspector

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"mobagent/agent"
)

// A draft is the flow in the editor. It lives here and not in the page, so that it survives a reload.
type draft struct {
	hub  *hub
	file *File
	// values are the variables and secrets that a run starts with.
	values map[string]string
	redact func(string) string

	mu       sync.Mutex
	text     string
	revision int
	faults   []fault
	results  map[int]lineResult
	// line is the one that was last added or run, which the page keeps in view.
	line    int
	running bool
}

type lineResult struct {
	Status agent.Status `json:"status"`
	MS     int64        `json:"ms"`
}

type flowEvent struct {
	Name     string             `json:"name"`
	Folder   string             `json:"folder"`
	Exists   bool               `json:"exists"`
	Unsaved  bool               `json:"unsaved"`
	Text     string             `json:"text"`
	Revision int                `json:"revision"`
	Faults   []fault            `json:"faults"`
	Results  map[int]lineResult `json:"results"`
	Line     int                `json:"line"`
}

func newDraft(hub *hub, file *File, options agent.Options) *draft {
	d := &draft{hub: hub, file: file, values: map[string]string{}, results: map[int]lineResult{}}
	d.redact = func(text string) string { return agent.Redact(text, options.Secrets) }
	maps.Copy(d.values, options.Variables)
	maps.Copy(d.values, options.Secrets)
	_ = d.update(func() error { return d.setText(file.text) }) // Open has checked its size
	return d
}

// update makes a change, and tells the pages.
func (d *draft) update(change func() error) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	err := change()
	d.hub.publish(flowTopic, flowEvent{
		Name: d.file.name, Folder: d.file.folder, Exists: d.file.stored != nil, Unsaved: d.text != d.file.text,
		Text: d.text, Revision: d.revision, Faults: d.faults, Results: d.results, Line: d.line,
	})
	return err
}

// setText keeps the results of the lines before the first that differs.
func (d *draft) setText(text string) error {
	if len(text) > maxFlowBytes {
		return errTooLarge
	}
	was, is, same := strings.Split(d.text, "\n"), strings.Split(text, "\n"), 0
	for same < min(len(was), len(is)) && was[same] == is[same] {
		same++
	}
	maps.DeleteFunc(d.results, func(line int, _ lineResult) bool { return line > same })
	d.text, d.revision, d.faults = text, d.revision+1, d.faultsOf(text)
	return nil
}

type editRequest struct {
	Text string
	// Revision is the one that the page has edited.
	Revision int
}

func (d *draft) edit(_ context.Context, request editRequest) (edited revision, err error) {
	err = d.update(func() error {
		if request.Revision != d.revision {
			return conflict{errors.New("another page has changed the flow meanwhile; Ctrl+Z brings your text back")}
		}
		err := d.setText(request.Text)
		edited.Revision = d.revision
		return err
	})
	return edited, err
}

type revision struct {
	Revision int `json:"revision"`
}

func (d *draft) blank() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return isBlank(d.text)
}

// add appends lines, the last of which has just run.
func (d *draft) add(lines []string, result agent.StepResult) error {
	return d.update(func() error {
		text := d.text
		if text != "" && !strings.HasSuffix(text, "\n") {
			text += "\n"
		}
		if err := d.setText(text + strings.Join(lines, "\n") + "\n"); err != nil {
			return err
		}
		d.line = strings.Count(d.text, "\n")
		d.results[d.line] = lineResult{result.Status, result.MS}
		return nil
	})
}

// runnable returns the text with all but some lines emptied, so that those keep their numbers.
func (d *draft) runnable(only runRequest) (string, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	lines := strings.Split(d.text, "\n")
	if only == (runRequest{}) {
		// Files may have come or gone since the last edit.
		if faults := d.faultsOf(d.text); len(faults) > 0 {
			return "", fmt.Errorf("nothing has run, as line %d has a fault: %s", faults[0].Line, faults[0].Message)
		}
	} else if only.From < 1 || only.From > only.To || only.To > len(lines) {
		return "", fmt.Errorf("the flow has lines 1 to %d", len(lines))
	} else {
		lines = slices.Concat(make([]string, only.From-1), lines[only.From-1:only.To])
	}
	text := strings.Join(lines, "\n")
	if isBlank(text) {
		return "", errors.New("there is no step to run; click the screen to add one")
	}
	return text, nil
}

// beginRun clears the results of some lines, and has note keep new ones until end is called.
func (d *draft) beginRun(only runRequest) (end func()) {
	_ = d.update(func() error {
		maps.DeleteFunc(d.results, func(line int, _ lineResult) bool { return only.To == 0 || only.From <= line && line <= only.To })
		d.running, d.line = true, max(1, only.From)
		return nil
	})
	return func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.running = false
	}
}

func (d *draft) note(result agent.StepResult) {
	_ = d.update(func() error {
		if d.running {
			d.results[result.Line], d.line = lineResult{result.Status, result.MS}, result.Line
		}
		return nil
	})
}

// isBlank reports whether a text has only comments.
func isBlank(text string) bool {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			return false
		}
	}
	return true
}
