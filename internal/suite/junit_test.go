package suite

import (
	"bytes"
	"encoding/xml"
	"testing"
	"time"

	"mobagent/agent"
)

func TestJUnitTellsEachEnding(t *testing.T) {
	passed := &agent.Result{Status: agent.Passed, MS: 1500}
	failed := &agent.Result{Status: agent.Failed, Error: "a.flow:2: tap \"]]><b>&\x1b\": nothing matches\n  Nearest labels"}
	var out bytes.Buffer
	err := WriteJUnit(&out, time.Now(), []Case{
		{Name: "passed", Attempts: []*agent.Result{passed}},
		{Name: "flaky", Attempts: []*agent.Result{failed, passed}},
		{Name: "failed", Attempts: []*agent.Result{failed, failed}},
		{Name: "broken", Attempts: []*agent.Result{failed}, Broken: true},
		{Name: "never run"},
	})
	var file junitFile
	if err == nil {
		err = xml.Unmarshal(out.Bytes(), &file)
	}
	if err != nil {
		t.Fatal(err)
	}
	if s := file.Suites[0]; s.Tests != 5 || s.Failures != 1 || s.Errors != 1 || s.Skipped != 1 || s.tally != file.tally {
		t.Errorf("the counts are wrong in %s", &out)
	}
	c := file.Suites[0].Cases
	if c[0].Time != 1.5 || c[0].Flakes != nil || len(c[1].Flakes) != 1 || c[1].Failure != nil || len(c[2].Reruns) != 1 || c[3].Error == nil || c[4].Skipped == nil {
		t.Errorf("the cases are wrong in %s", &out)
	}
	if got := c[2].Failure.Message; got != "a.flow:2: tap \"]]><b>&\uFFFD\": nothing matches" {
		t.Errorf("the message is %q", got)
	}
}
