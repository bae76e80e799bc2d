package runfolder

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mobagent/agent"
)

// overviewOf records a step on each phone, and returns the overview's folder.
func overviewOf(t *testing.T, options Options, serials ...string) string {
	t.Helper()
	overview, err := CreateOverview(options, serials, false)
	must(t, err)
	for i, serial := range serials {
		folder := start(t, overview.Folder(i))
		folder.Observe(passed(noise(8, 8)))
		finish(t, folder, agent.Passed)
		overview.Update(func(s *Summary) {
			s.Flows = append(s.Flows, Entry{Flow: "<i>.flow", Device: serial, Status: agent.Failed, Error: "<script>"})
		})
	}
	must(t, overview.Close(agent.Failed))
	return filepath.Dir(overview.Report())
}

func exists(path ...string) bool {
	_, err := os.Stat(filepath.Join(path...))
	return err == nil
}

func TestAnEarlierRunsPhonesAreReplacedAndTheUsersFilesStay(t *testing.T) {
	options := Options{Dir: t.TempDir()}
	dir := overviewOf(t, options, "a", "b", "<img>")
	if page, _ := os.ReadFile(filepath.Join(dir, reportFile)); strings.Contains(string(page), "<img>") || strings.Contains(string(page), "<script>") || !strings.Contains(string(page), "&lt;i&gt;.flow") {
		t.Errorf("text became markup in %s", page)
	}
	must(t, os.WriteFile(filepath.Join(dir, devicesDir, "b", "notes.txt"), nil, 0o644))
	finish(t, start(t, options), agent.Passed)
	if exists(dir, devicesDir, "a") || exists(dir, devicesDir, "b", recordFile) || !exists(dir, devicesDir, "b", "notes.txt") {
		t.Error("the wrong files are left")
	}
}

func TestOldOverviewsArePrunedUnlessTheyHoldMore(t *testing.T) {
	t.Chdir(t.TempDir())
	annotated := overviewOf(t, Options{Keep: 1}, "a")
	must(t, os.WriteFile(filepath.Join(annotated, devicesDir, "a", "notes.txt"), nil, 0o644))
	plain, latest := overviewOf(t, Options{Keep: 1}, "a"), overviewOf(t, Options{Keep: 1}, "a")
	if !exists(annotated) || exists(plain) || !exists(latest) {
		t.Errorf("annotated %v, plain %v, latest %v", exists(annotated), exists(plain), exists(latest))
	}
}

func TestEachSerialGetsAFolderOfItsOwnInside(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		taken := map[string]bool{}
		for _, name := range FileNames(rapid.SliceOf(rapid.StringMatching(`[aA./\\:_2-]{0,4}`)).Draw(t, "serials")) {
			if taken[strings.ToLower(name)] || !filepath.IsLocal(name) || strings.ContainsAny(name, `/\:`) || name[0] == '.' {
				t.Fatalf("got %q", name)
			}
			taken[strings.ToLower(name)] = true
		}
	})
}
