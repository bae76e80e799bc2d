package inspector

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func put(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func held(path string) string { return string(must(os.ReadFile(path))) }

func isConflict(err error) bool {
	_, is := errors.AsType[conflict](err)
	return is
}

func TestSavingNeverLosesAnotherFile(t *testing.T) {
	dir := t.TempDir()
	own, other := put(t, filepath.Join(dir, "a.flow"), "back\n"), put(t, filepath.Join(dir, "b.flow"), "theirs")
	f := must(Open(own))
	if err := f.save("a.flow", "mine"); err != nil || held(own) != "mine" || must(os.Stat(own)).Mode().Perm() != 0o600 {
		t.Fatalf("a plain save: %v, %q, %v", err, held(own), must(os.Stat(own)).Mode())
	}
	put(t, own, "MINE")
	if err := f.save("a.flow", "more"); !isConflict(err) || held(own) != "MINE" {
		t.Errorf("a file changed elsewhere: %v, %q", err, held(own))
	}
	if err := f.save("b", "more"); !isConflict(err) || held(other) != "theirs" {
		t.Errorf("another's name: %v, %q", err, held(other))
	}
	if err := f.save("c", "more"); err != nil || f.name != "c.flow" || held(filepath.Join(dir, "c.flow")) != "more" {
		t.Errorf("a free name: %v, %q", err, f.name)
	}

	late := filepath.Join(dir, "late.flow")
	f = must(Open(late))
	put(t, late, "made meanwhile")
	if err := f.save("late.flow", "mine"); !isConflict(err) || held(late) != "made meanwhile" {
		t.Errorf("a file made elsewhere: %v, %q", err, held(late))
	}
}

func TestNoNameLeadsOutOfTheFolder(t *testing.T) {
	dir, outside := t.TempDir(), t.TempDir()
	f := must(Open(filepath.Join(dir, "a.flow")))
	for _, link := range []string{"a.flow", "link.flow"} {
		if err := os.Symlink(filepath.Join(outside, link), filepath.Join(dir, link)); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"a.flow", "link", "", "..", ".hidden", "../x", `..\x`, "sub/x", filepath.Join(outside, "x"), "x\x00", "${x}"} {
		if err := f.save(name, "back"); err == nil {
			t.Errorf("%q was taken", name)
		}
	}
	if left := must(os.ReadDir(outside)); len(left) > 0 {
		t.Errorf("%v was written outside", left)
	}
}

func TestANewFlowTakesAFreeName(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "untitled.flow", "back")
	if f := must(Open("")); f.name != "untitled-2.flow" || f.text != "" {
		t.Errorf("opened %q with %q", f.name, f.text)
	}
}

func TestWhatCannotBeEditedIsRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	for path, want := range map[string]string{
		"game.html":                          "--url",
		"nowhere/a.flow":                     "no folder",
		put(t, "latin.flow", "tap \"\xe9\""): "UTF-8",
		put(t, "json.flow", `{"steps": []}`): "convert",
		put(t, "big.flow", strings.Repeat("back\n", maxFlowBytes)): "256 KB",
	} {
		if _, err := Open(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v; want %q", path, err, want)
		}
	}
}
