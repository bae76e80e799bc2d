package flow

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestFilesListsAllThatARunReads(t *testing.T) {
	dir := t.TempDir()
	needed := []string{"builds/app-7.apk", "home.png", "items [1]/axe.png", "items [1]/rope.png", "lib/coin.png", "lib/start.flow", "page.html", "rows.csv"}
	files := map[string]string{
		"lib/start.flow": `tap "Buy" near image:coin.png`,
		"a.flow": "install builds\\app-${build}.apk\ninclude lib/start.flow\nopen page.html\nopen ${url}\nopen https://example.com\n" +
			"for row in rows.csv\ntap image:\"items [1]/${row.item}.png\"\nend\nexpect screen home.png\nscreenshot old.png\nappend 1 to new.csv",
	}
	for _, name := range append([]string{"a.flow", "builds/app-6.apk", "items [1]/notes.txt", "old.png"}, needed...) {
		if err := os.MkdirAll(filepath.Join(dir, filepath.Dir(name)), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), []byte(files[name]), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	steps, err := Load(filepath.Join(dir, "a.flow"))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := steps.Files(map[string]string{"build": "7"}); err != nil || !slices.Equal(got, needed) {
		t.Errorf("got %q, %v", got, err)
	}
	if err := steps.Check(map[string]string{"build": "8", "url": "a"}, nil); err == nil || !strings.Contains(err.Error(), "a.flow:1: builds\\app-8.apk cannot be read") {
		t.Errorf("a missing APK gives %v", err)
	}
}
