package planner

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2/maybe"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	memoryVersion = 1
	// maxMemoryBytes is several times what the bounds below add up to.
	maxMemoryBytes = 32 << 20
	// The oldest notes and runs give way beyond these, so that the file stays small.
	keptNotes, keptRuns, keptCaptions = 200, 200, 5000
	// shownNotes and shownRuns bound a prompt.
	shownNotes, shownRuns = 30, 2
	// shownSteps is how much of an earlier run a prompt holds.
	shownSteps = 20
)

// Memory is what outlives a screen, a goal and, with a file, a run. The zero value has no file.
// It is not safe for concurrent use, but several processes may share its file.
type Memory struct {
	Version  int               `json:"version"`
	Notes    []string          `json:"notes"`
	Values   map[string]string `json:"values"`
	Runs     []Run             `json:"runs"`
	Captions map[string]string `json:"captions,omitempty"`

	path string
	// unsaved holds the changes since the file was read, to be made again on what it holds by then.
	unsaved []func(*Memory)
}

// A Run is a goal that was met.
type Run struct {
	Goal   string   `json:"goal"`
	Apps   []string `json:"apps"`
	Steps  []string `json:"steps"`
	Answer string   `json:"answer,omitempty"`
}

// LoadMemory reads a memory's file, which need not exist yet.
func LoadMemory(path string) (*Memory, error) {
	// Save replaces the file, which must not happen to a link or a device.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is no ordinary file", path)
	}
	m := &Memory{path: path}
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return m, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	decoder := json.NewDecoder(transform.NewReader(io.LimitReader(file, maxMemoryBytes), unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	decoder.DisallowUnknownFields() // or Save would replace somebody's other file
	if err := decoder.Decode(m); err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s is no memory file; mend it or name a new one: %w", path, err)
	}
	if m.Version > memoryVersion {
		return nil, fmt.Errorf("%s was written by a newer mobagent", path)
	}
	return m, nil
}

// Save adds the changes to the file, if there is one.
func (m *Memory) Save() error {
	if m.path == "" {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(m.path), 0o755); err != nil {
		return err
	}
	lock := flock.New(m.path + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	latest, err := LoadMemory(m.path)
	if err != nil {
		return err
	}
	for _, change := range m.unsaved {
		change(latest)
	}
	latest.Version = memoryVersion
	text, err := json.MarshalIndent(latest, "", "  ")
	if err != nil {
		return err
	}
	if err := maybe.WriteFile(m.path, append(text, '\n'), 0o600); err != nil {
		return err
	}
	*m = *latest
	return nil
}

func (m *Memory) change(how func(*Memory)) {
	if how(m); m.path != "" {
		m.unsaved = append(m.unsaved, how)
	}
}

// Note keeps a line for later screens.
func (m *Memory) Note(note string) {
	note = oneLine(note, longestValue)
	m.change(func(m *Memory) {
		m.Notes = append(slices.DeleteFunc(m.Notes, func(old string) bool { return old == note }), note)
		m.Notes = m.Notes[max(0, len(m.Notes)-keptNotes):]
	})
}

// Set keeps a variable's value.
func (m *Memory) Set(name, value string) {
	m.change(func(m *Memory) { m.Values = with(m.Values, name, value) })
}

// Learn keeps a run as an example, in place of an earlier one with its goal and apps.
func (m *Memory) Learn(run Run) {
	m.change(func(m *Memory) {
		m.Runs = append(slices.DeleteFunc(m.Runs, func(old Run) bool { return old.Goal == run.Goal && slices.Equal(old.Apps, run.Apps) }), run)
		m.Runs = m.Runs[max(0, len(m.Runs)-keptRuns):]
	})
}

func (m *Memory) keepCaption(key, caption string) {
	m.change(func(m *Memory) {
		if len(m.Captions) >= keptCaptions {
			clear(m.Captions)
		}
		m.Captions = with(m.Captions, key, caption)
	})
}

func with(entries map[string]string, key, value string) map[string]string {
	if entries == nil {
		entries = map[string]string{}
	}
	entries[key] = value
	return entries
}

func (m *Memory) recentNotes() (lines []string) {
	for _, note := range m.Notes[max(0, len(m.Notes)-shownNotes):] {
		lines = append(lines, "- "+oneLine(note, longestValue))
	}
	return lines
}

// examples returns the runs in an app whose goals are most like this one, the latest first among equals.
func (m *Memory) examples(app, goal string) (lines []string) {
	runs := slices.DeleteFunc(slices.Clone(m.Runs), func(r Run) bool { return !slices.Contains(r.Apps, app) })
	slices.Reverse(runs)
	wanted := wordsOf(goal)
	shared := func(r Run) int {
		words := wordsOf(r.Goal)
		maps.DeleteFunc(words, func(word string, _ bool) bool { return !wanted[word] })
		return len(words)
	}
	slices.SortStableFunc(runs, func(a, b Run) int { return shared(b) - shared(a) })
	for _, run := range runs[:min(len(runs), shownRuns)] {
		line := strconv.Quote(oneLine(run.Goal, longestText)) + ": " + oneLine(strings.Join(run.Steps[:min(len(run.Steps), shownSteps)], "; "), longestValue)
		if run.Answer != "" {
			line += "; the answer then was " + strconv.Quote(oneLine(run.Answer, longestText))
		}
		lines = append(lines, line)
	}
	return lines
}
