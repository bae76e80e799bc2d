package fleet

import (
	"os"
	"path/filepath"
	"testing"

	"mobagent/internal/suite"
)

func TestPhonesThatShareAFlowLoseNoneOfItsFiles(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	steps := parse(t, "a.flow", "screenshot home.png\nappend phone=\"${device}\" to seen.csv")
	steps.Dir = dir
	KeepApart(steps)
	_, _, err := drive(t.Context(), t, Options{Named: Mentions(steps)}, []*fake{{serial: "10.0.0.7:5555"}, {serial: "b"}}, []suite.Job{suite.FlowJob(steps)})
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"home-10.0.0.7_5555.png", "home-b.png"} {
		if _, err := os.Stat(filepath.Join(dir, name)); err != nil {
			t.Error(err)
		}
	}
	if table, _ := os.ReadFile(filepath.Join(dir, "seen.csv")); len(table) > len("\uFEFFphone\r\n10.0.0.7_5555\r\nb\r\n") || len(table) < len("phone\n10.0.0.7_5555\nb\n") {
		t.Errorf("the table is %q", table)
	}
}
