package suite

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func TestLoad(t *testing.T) {
	t.Chdir(t.TempDir())
	err := os.CopyFS(".", fstest.MapFS{
		"all/b.FLOW":         {Data: []byte("tags Smoke shop\npress back")},
		"all/a.flow":         {Data: []byte("tags slow\npress back")},
		"all/c.flow":         {Data: []byte("press back")},
		"all/._a.flow":       {Data: []byte("\x00")},
		"all/parts/log.flow": {Data: []byte("press back")},
		"none/notes.txt":     {},
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ paths, tags, want string }{
		{"all", "", "all/a.flow all/b.FLOW all/c.flow "},
		{"all/c.flow all/parts", "", "all/c.flow all/parts/log.flow "},
		{"all", "SMOKE", "all/b.FLOW "},
		{"all", "shop,slow", "all/a.flow all/b.FLOW "},
		{"all", "smoke smoek", `no flow has the tag "smoek"; their tags are shop, slow, smoke`},
		{"none", "", "none holds no .flow file; the folders inside it are not searched"},
	} {
		flows, err := Load(strings.Fields(test.paths), strings.Fields(test.tags))
		got := ""
		for _, f := range flows {
			got += f.Name + " "
		}
		if err != nil {
			got = err.Error()
		}
		if got != test.want {
			t.Errorf("%s with tags %q: got %q, want %q", test.paths, test.tags, got, test.want)
		}
	}
}
