package planner

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

const (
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

// Fork returns a copy for another goroutine. It shares the file, as another process would.
func (m *Memory) Fork() *Memory {
	fork := *m
	fork.Notes, fork.Runs, fork.unsaved = slices.Clone(m.Notes), slices.Clone(m.Runs), slices.Clone(m.unsaved)
	fork.Values, fork.Captions = maps.Clone(m.Values), maps.Clone(m.Captions)
	return &fork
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
