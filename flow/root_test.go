package flow_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mobagent/flow"
)

func TestRootKeepsFilesInside(t *testing.T) {
	outer := t.TempDir()
	dir := filepath.Join(outer, "job")
	for _, err := range []error{
		os.MkdirAll(filepath.Join(dir, "flows"), 0o700),
		os.WriteFile(filepath.Join(dir, "own.csv"), []byte("a\n1\n"), 0o600),
		os.WriteFile(filepath.Join(outer, "other.flow"), []byte("press back"), 0o600),
		os.Symlink(outer, filepath.Join(dir, "flows", "link")),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	for text, allowed := range map[string]bool{
		"for row in ../own.csv\npress back\nend": true,
		"screenshot new/a.png":                   true,
		"screenshot ../../a.png":                 false,
		`screenshot ..\..\a.png`:                 false,
		"screenshot ${up}/a.png":                 false,
		"screenshot link/a.png":                  false,
		"screenshot " + dir + "/a.png":           false,
		"include ../../other.flow":               false,
		`tap "A" near image:../../a.png`:         false,
		"install ../../a.apk":                    false,
	} {
		steps, err := flow.Parse("a.flow", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		steps.Dir, steps.Root = filepath.Join(dir, "flows"), root
		err = steps.Check(map[string]string{"up": "../.."}, nil)
		if allowed && err != nil || !allowed && (err == nil || !strings.Contains(err.Error(), "outside the job's folder\n")) {
			t.Errorf("%s: %v", text, err)
		}
	}
	if path := flow.Inside(root).Path("../other.flow"); os.WriteFile(path, nil, 0o600) == nil || os.MkdirAll(path, 0o700) == nil {
		t.Errorf("%s can be written", path)
	}
}
