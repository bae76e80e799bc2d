package inspector

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mobagent/agent"
)

func draftOf(t *testing.T, text string) (*draft, string) {
	t.Helper()
	path := put(t, filepath.Join(t.TempDir(), "a.flow"), text)
	return newDraft(newHub(), must(Open(path)), agent.Options{Variables: map[string]string{"given": "1"}}), path
}

func TestFaultsComeWithTheirLines(t *testing.T) {
	for text, want := range map[string][]int{
		"# only a comment\n":                           nil,
		"tap \"${given}\"\n":                           nil,
		"back\ntapp \"a\"\n\nswipe around\n":           {2, 4},
		"back\ntap \"${other}\"\ntap image:none.png\n": {2, 3},
	} {
		d, _ := draftOf(t, text)
		if len(d.faults) != len(want) {
			t.Fatalf("%q has the faults %v", text, d.faults)
		}
		for i, fault := range d.faults {
			if fault.Line != want[i] || strings.Contains(fault.Message, "a.flow") {
				t.Errorf("%q has the faults %v", text, d.faults)
			}
		}
	}
}

func TestAnEditOfAnOlderTextIsRefused(t *testing.T) {
	d, _ := draftOf(t, "back")
	seen := d.revision
	if err := d.add([]string{"press home"}, agent.StepResult{Status: agent.Passed}); err != nil {
		t.Fatal(err)
	}
	if _, err := d.edit(t.Context(), editRequest{Text: "back\n# note", Revision: seen}); !isConflict(err) || d.text != "back\npress home\n" {
		t.Errorf("%v, and the text is %q", err, d.text)
	}
	must(d.edit(t.Context(), editRequest{Text: d.text + "back", Revision: d.revision}))
	if d.results[2].Status != agent.Passed {
		t.Error("an edit below a line took its result")
	}
	must(d.edit(t.Context(), editRequest{Text: "\n" + d.text, Revision: d.revision}))
	if len(d.results) > 0 {
		t.Errorf("results stayed on lines that have moved: %v", d.results)
	}
}

func TestTheDraftFollowsTheFileUnlessThatLosesSomething(t *testing.T) {
	d, path := draftOf(t, "back\n")
	put(t, path, "press home\n")
	if must(d.refresh(t.Context(), nothing{})); d.text != "press home\n" {
		t.Errorf("a clean draft stayed %q", d.text)
	}
	must(d.edit(t.Context(), editRequest{Text: "mine", Revision: d.revision}))
	put(t, path, "theirs")
	if must(d.refresh(t.Context(), nothing{})); d.text != "mine" {
		t.Errorf("an edited draft became %q", d.text)
	}
	if must(d.load(t.Context(), nothing{})); d.text != "theirs" || must(d.rescue()) != "" {
		t.Errorf("loading gave %q", d.text)
	}
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	if must(d.refresh(t.Context(), nothing{})); held(must(d.rescue())) != "theirs" {
		t.Errorf("the last copy became %q", d.text)
	}
}
