package runfolder

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"time"

	"mobagent/agent"
	"mobagent/executor"
)

// NotRun is the status of a flow that no phone tried.
const NotRun agent.Status = "not run"

// A Summary is what the run.json of an Overview holds.
type Summary struct {
	Format  int          `json:"format"`
	Status  agent.Status `json:"status"`
	Started time.Time    `json:"started"`
	MS      int64        `json:"ms"`
	Sharded bool         `json:"sharded"`
	Devices []Phone      `json:"devices"`
	// Flows are in the order in which they ended.
	Flows []Entry `json:"flows"`
}

// A Phone is one of a Summary's.
type Phone struct {
	Serial string `json:"serial"`
	executor.Info
	// Folder is relative to the overview's. It exists if Recorded is set.
	Folder   string `json:"folder"`
	Recorded bool   `json:"recorded"`
	// QueuedMS is how long its looks waited for the host's models, in all.
	QueuedMS int64 `json:"queued_ms"`
	// Error is why it could not take part, or stopped.
	Error string `json:"error,omitempty"`
}

// An Entry is how a flow ended, by its last attempt.
type Entry struct {
	Flow   string       `json:"flow"`
	Device string       `json:"device,omitempty"`
	Status agent.Status `json:"status"`
	Flaky  bool         `json:"flaky,omitempty"`
	MS     int64        `json:"ms"`
	Error  string       `json:"error,omitempty"`
	// Report is its place in its phone's report, relative to the overview's folder.
	Report string `json:"report,omitempty"`
}

// Report is the address of the phone's report.
func (p Phone) Report() string { return path.Join(p.Folder, reportFile) }

// Attempt is the address of one of the attempts in the phone's report, counted from 0.
func (p Phone) Attempt(index int) string { return fmt.Sprintf("%s#flow-%d", p.Report(), index) }

// Tone is the entry's class on the page.
func (e Entry) Tone() string {
	switch {
	case e.Flaky:
		return "flaky"
	case e.Status == NotRun:
		return "skipped"
	}
	return string(e.Status)
}

// A Count is entries by their Tone, with their time.
type Count struct {
	Tones map[string]int
	MS    int64
}

// Counts has a count for each serial, and one of all under "".
func (s *Summary) Counts() map[string]*Count {
	counts := map[string]*Count{"": {Tones: map[string]int{}}}
	for _, phone := range s.Devices {
		counts[phone.Serial] = &Count{Tones: map[string]int{}}
	}
	for _, e := range s.Flows {
		for _, key := range slices.Compact([]string{"", e.Device}) {
			counts[key].Tones[e.Tone()]++
			counts[key].MS += e.MS
		}
	}
	return counts
}

// ByFlow returns each flow's entries, by phone. Flows that failed somewhere come first.
func (s *Summary) ByFlow() (flows [][]Entry) {
	sorted := slices.SortedStableFunc(slices.Values(s.Flows), func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.Flow, b.Flow), cmp.Compare(a.Device, b.Device))
	})
	for i, e := range sorted {
		if i == 0 || e.Flow != sorted[i-1].Flow {
			flows = append(flows, nil)
		}
		flows[len(flows)-1] = append(flows[len(flows)-1], e)
	}
	rank := func(entries []Entry) int {
		if slices.ContainsFunc(entries, func(e Entry) bool { return e.Status == agent.Failed }) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(flows, func(a, b []Entry) int { return rank(a) - rank(b) })
	return flows
}

// failuresOf lists the phones on which each error came.
func failuresOf(entries []Entry) map[string][]string {
	serials := map[string][]string{}
	for _, e := range entries {
		if e.Status == agent.Failed {
			serials[e.Error] = append(serials[e.Error], e.Device)
		}
	}
	return serials
}
