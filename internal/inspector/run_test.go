package inspector

import (
	"strings"
	"sync"
	"testing"

	"mobagent/agent"
)

func TestARunMarksEachLineAndStopsAtTheFirstFailure(t *testing.T) {
	d := newDesk(t, &stillDevice{}, Options{})
	defer d.listen()()
	d.write("set n = 1\n\nif ${n} == 2\n  set n = 3\nend\nfail \"enough\"\nset n = 4\n")
	d.do("run", nothing{}, false)
	d.until("the results", func() bool {
		r := d.flow.Results
		return len(r) == 3 && r[1].Status == agent.Passed && r[3].Status == agent.Skipped && r[6].Status == agent.Failed
	})
	if said := d.said(); said.Title != "Failed at line 6" || said.Text != "enough" {
		t.Errorf("the page says %+v", said)
	}
	d.do("run", runRequest{From: 7, To: 7}, true)
	if said := d.said(); !strings.Contains(said.Text, "1 step in") || !strings.HasSuffix(said.Text, "n = 4") {
		t.Errorf("of one line, the page says %+v", said)
	}
}

func TestARunFromTheTopKnowsNoEarlierVariable(t *testing.T) {
	d := newDesk(t, &stillDevice{}, Options{})
	d.do("step", stepRequest{Step: "set n = 5"}, true)
	if d.text() != "" {
		t.Errorf("with Record off the flow became %q", d.text())
	}
	d.write("set? n = 1\nexpect ${n} == 1\n")
	d.do("run", nothing{}, true)
}

func TestARunCanBeStoppedAndNothingQueuesBehindIt(t *testing.T) {
	d := newDesk(t, &stillDevice{}, Options{})
	d.write("wait 10m\n")
	var running sync.WaitGroup
	running.Go(func() { d.post("run", nothing{}) })
	eventually(t, "the run to begin", func() bool { return d.said().Tone == working })
	if _, reply := d.post("step", stepRequest{Step: "set n = 1"}); reply != errBusy.Error() {
		t.Errorf("a step meanwhile got %s", reply)
	}
	d.post("stop", nothing{})
	if running.Wait(); d.said().Title != "Stopped" {
		t.Errorf("the page says %+v", d.said())
	}
	d.do("step", stepRequest{Step: "set n = 1", Record: true}, true)
	if d.text() != "wait 10m\nset n = 1\n" {
		t.Errorf("the flow is %q", d.text())
	}
}
