package runfolder

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"mobagent/agent"
)

func TestRunsAtOneTimeGetAFolderEach(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, dir := range []string{"", "out"} {
		seen := map[string]bool{}
		for range 4 {
			folder := start(t, Options{Dir: dir, Keep: 1})
			defer finish(t, folder, agent.Passed)
			folder.catchUp()
			seen[folder.dir] = true
		}
		if len(seen) != 4 {
			t.Errorf("got %v", seen)
		}
	}
}

func TestOldRunsGoButNothingOfTheUsers(t *testing.T) {
	t.Chdir(t.TempDir())
	synctest.Test(t, func(t *testing.T) {
		run := func(options Options) string {
			folder := start(t, options)
			folder.Observe(passed(noise(2, 2)))
			finish(t, folder, agent.Passed)
			return folder.dir
		}
		named, noted, marked := run(Options{Dir: "runs/19990101-000000"}), run(Options{}), run(Options{})
		must(t, os.WriteFile(filepath.Join(noted, framesDir, "bug.png"), nil, 0o644))
		must(t, os.Remove(filepath.Join(marked, expiryFile)))
		for range 9 {
			run(Options{})
		}
		want := []string{named, noted, marked, run(Options{}), run(Options{Keep: 2})}
		slices.Sort(want)
		if left, _ := filepath.Glob("runs/*"); !slices.Equal(left, want) {
			t.Errorf("%v are left, want %v", left, want)
		}
	})
}

func TestAFolderIsReusedOnlyIfItsFilesAreARuns(t *testing.T) {
	dir := t.TempDir()
	folder := start(t, Options{Dir: dir})
	folder.Observe(passed(noise(2, 2)))
	finish(t, folder, agent.Passed)
	must(t, os.WriteFile(filepath.Join(dir, "notes.txt"), nil, 0o644))
	finish(t, start(t, Options{Dir: dir}), agent.Passed)
	if _, files := sizeOf(t, dir); files != 3 {
		t.Errorf("%d files, want the new record, its report and the user's notes", files)
	}

	for _, name := range []string{reportFile, recordFile, "frames/001.png"} {
		dir := t.TempDir()
		must(t, os.Mkdir(filepath.Join(dir, framesDir), 0o755))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte("{}"), 0o644))
		_, err := Create(Options{Dir: dir})
		if bytes, files := sizeOf(t, dir); err == nil || !strings.Contains(err.Error(), "would be overwritten") || bytes != 2 || files != 1 {
			t.Errorf("with the user's %s: %v", name, err)
		}
	}
}
