package runfolder

import (
	"slices"
	"time"

	"mobagent/agent"
	"mobagent/planner"
	"mobagent/screen"
)

const (
	// A long run keeps its first and its latest steps and calls: some 30 MB with their frames.
	keptFirst, keptLatest = 100, 400
	// It also keeps the leadUp to each of its first keptFailures failures and repairs.
	leadUp, keptFailures = 5, 40
)

// A scribe builds the record, and keeps it within bounds.
type scribe struct {
	record Record
	disk   disk
	album  album
	// pause is the time from a change to the checkpoint that saves it.
	pause time.Duration

	systems  map[planner.Role]string // the latest system prompt of each role
	entries  int
	latest   []*entry
	failures int
	// failed is the screen of the last step, if that failed.
	failed *screen.Frame
}

// An entry is a step or a call that may yet be dropped.
type entry struct {
	drop   func()
	pinned bool
}

func newScribe(dir string, record Record, write writeFunc) *scribe {
	s := &scribe{record: record, disk: disk{dir: dir, write: write}, pause: shortestPause, systems: map[planner.Role]string{}}
	s.album = album{disk: &s.disk, uses: map[*Picture]int{}}
	return s
}

func (s *scribe) begin() {
	_ = s.checkpoint() // the next one tries again
	s.disk.reserve()
}

func (s *scribe) beginFlow(name string) {
	s.record.Flows = append(s.record.Flows, &Flow{Result: agent.Result{Flow: name, Status: Running}, Steps: []*Step{}})
}

func (s *scribe) flow() *Flow { return s.record.Flows[len(s.record.Flows)-1] }

func (s *scribe) note(event agent.Event) {
	switch event := event.(type) {
	case agent.Notice:
		s.notice(string(event))
	case agent.ModelCalled:
		s.addCall(event.Call)
	}
}

func (s *scribe) notice(text string) {
	if text = clip(text, keptTextRunes); len(s.record.Notices) < keptNotices && !slices.Contains(s.record.Notices, text) {
		s.record.Notices = append(s.record.Notices, text)
	}
}

// addStep needs the event's frames only if it failed, and then only the last.
func (s *scribe) addStep(event agent.StepEnded, before, after *thumbnail) {
	flow, step := s.flow(), stepOf(event)
	flow.StepCount++
	flow.Stages.add(step.Stages)
	step.Number = flow.StepCount
	step.Before, step.After = s.album.add(before), s.album.add(after)
	flow.Steps = append(flow.Steps, step)
	s.keep(func() {
		flow.Steps = without(flow.Steps, step)
		s.album.release(step.Before)
		s.album.release(step.After)
	})
	if s.failed = nil; event.Status == agent.Failed {
		s.failed = event.After
	} else if event.Status == agent.Healed {
		s.pin()
	}
}

func without[T comparable](list []T, item T) []T {
	at := slices.Index(list, item)
	return slices.Delete(list, at, at+1)
}

// keep counts a new step or call, and drops the oldest that is not to stay.
func (s *scribe) keep(drop func()) {
	if s.entries++; s.entries <= keptFirst {
		return
	}
	if s.latest = append(s.latest, &entry{drop: drop}); len(s.latest) > keptLatest {
		if !s.latest[0].pinned {
			s.latest[0].drop()
		}
		s.latest = s.latest[1:]
	}
}

// pin keeps the latest entries for good, if there is still room.
func (s *scribe) pin() bool {
	if s.failures++; s.failures > keptFailures {
		return false
	}
	for _, entry := range s.latest[max(0, len(s.latest)-leadUp):] {
		entry.pinned = true
	}
	return true
}

func (s *scribe) endFlow(result agent.Result) *Picture {
	flow, failed := s.flow(), s.failed
	flow.Result, s.failed = result, nil
	flow.Result.Steps = nil
	if result.Status != agent.Failed || !s.pin() || failed == nil {
		return nil
	}
	name, data := s.album.encodeExactly(failed.Pixels)
	if s.insist(func() error { return s.disk.save(name, data) }) == nil {
		flow.Failure = &Picture{File: name, Width: failed.Bounds().Dx(), Height: failed.Bounds().Dy()}
	}
	return flow.Failure
}
