package mcpserver

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mobagent/flow"
	"mobagent/internal/live"
)

func TestStepsKeepToTheProjectsFiles(t *testing.T) {
	outer := resolved(t.TempDir())
	root := filepath.Join(outer, "project")
	for name, text := range map[string]string{
		"project/page.html": "", "project/.env": "", "project/logo.png": "", "project/rows.csv": "a\n1", "private.html": "", "private.csv": "a\n1",
		"project/own.flow": "screenshot logo.png", "project/wipe.flow": "clear-data Notes", "private.flow": "private words",
	} {
		path := filepath.Join(outer, name)
		if os.MkdirAll(filepath.Dir(path), 0o777) != nil || os.WriteFile(path, []byte(text), 0o666) != nil {
			t.Fatal("cannot write", path)
		}
	}
	if os.Symlink(outer, filepath.Join(root, "up")) != nil || os.Symlink(filepath.Join(outer, "new.csv"), filepath.Join(root, "dangling.csv")) != nil {
		t.Fatal("cannot link")
	}
	t.Chdir(root)
	p := policy{root: root, secrets: map[string]string{"PIN": "4471"}}
	for text, refusal := range map[string]string{
		"open page.html": "", "open https://example.org": "", "screenshot shots/new.png": "", "include own.flow": "", "for row in rows.csv\nwait 1s\nend": "",
		"open .env": "ends in .html", `open "."`: "ends in .html", "open ../private.html": "outside", "open up/private.html": "outside",
		"open file://" + outer + "/private.html": "outside", "open FILE://" + root + "/%2e%2e/private.html": "outside", "open file:private.html": "no address",
		"screenshot logo.png": "exists", "screenshot ../new.png": "outside", `screenshot up\new.png`: "outside", "tap image:../logo.png": "outside",
		`append "a" to dangling.csv`: "outside", "for row in ../private.csv\nwait 1s\nend": "outside", "include ../private.flow": "outside",
		`type "${PIN}"`: "", `open "https://example.org/${PIN}"`: "only be typed", "expect ${PIN} > 5000": "only be typed", "set? PIN = 1": "only be typed",
		"include .env": "ends in .flow", "include wipe.flow": "--allow clear-data", `clear-data "${app}"`: "--allow clear-data",
	} {
		steps, err := flow.Parse(live.Name, []byte(text))
		if err != nil {
			t.Error(err)
			continue
		}
		steps.Dir = root
		err = p.check(steps, browserName, func() error { return steps.Check(p.secrets, nil) })
		if (err == nil) != (refusal == "") || err != nil && !strings.Contains(err.Error(), refusal) {
			t.Errorf("%s: got %v, want %q", text, err, refusal)
		}
	}
	p.others = []string{outer}
	for name, allowed := range map[string]bool{"a": true, "b/a.flow": true, outer + "/a.flow": true, "../a.flow": false, "a.sh": false, ".bashrc": false} {
		if _, err := p.flowFile(name, flowTypes); (err == nil) != allowed {
			t.Errorf("%s: %v", name, err)
		}
	}
}
