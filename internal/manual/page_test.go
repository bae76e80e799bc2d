package manual

import (
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const root = "../.."

func readPages(t *testing.T) []Page {
	t.Helper()
	pages, err := Read(root)
	if err != nil {
		t.Fatal(err)
	}
	return pages
}

func TestAPageGivesItsExamplesAndAnchors(t *testing.T) {
	page := parse("a.md", []byte(strings.ReplaceAll(`# ~run --json~, and MiniWoB++
## Limits
## Limits
See ~mobagent run
--out~, but not ~mobagent~ or ~--out~.
~~~
tpa "Play"
~~~
~~~
$ PIN=1 mobagent find '"A b"' \
  $SHOT # a comment
mobagent says no
~~~
~~~sh
client add -- bin/mobagent mcp | tee log
~~~
~~~json
{"servers": {"phone": {"command": "mobagent", "args": ["mcp", "--url", "x"]}}}
~~~
`, "~", "`")))
	if want := []string{"run---json-and-miniwob", "limits", "limits-1"}; !slices.Equal(page.Anchors, want) {
		t.Errorf("anchors %q, want %q", page.Anchors, want)
	}
	var got []string
	for _, example := range page.Examples {
		calls, err := example.Calls("mobagent")
		got = append(got, fmt.Sprintf("%s %s %q %v", example.Place, example.Language, calls, err))
	}
	want := []string{
		`a.md:4 sh [["run" "--out"]] <nil>`,
		`a.md:6 flow [] <nil>`,
		`a.md:9 sh [["find" "\"A b\"" "SHOT"]] <nil>`,
		`a.md:14 sh [["mcp"]] <nil>`,
		`a.md:17 json [["mcp" "--url" "x"]] <nil>`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	pages := readPages(t)
	linked := map[string]bool{"README.md": true, "examples/README.md": true}
	for _, page := range pages {
		for _, link := range page.Links {
			to, err := url.Parse(link.To)
			if err != nil {
				t.Errorf("%s: %v", link.Place, err)
				continue
			} else if to.IsAbs() {
				continue
			}
			file := page.Path
			if to.Path != "" {
				file = path.Join(path.Dir(page.Path), to.Path)
				linked[file] = true
			}
			target := slices.IndexFunc(pages, func(p Page) bool { return p.Path == file })
			if _, err := os.Stat(filepath.Join(root, file)); err != nil {
				t.Errorf("%s: there is no %s", link.Place, file)
			} else if to.Fragment != "" && target >= 0 && !slices.Contains(pages[target].Anchors, to.Fragment) {
				t.Errorf("%s: %s has no #%s, only %s", link.Place, file, to.Fragment, pages[target].Anchors)
			}
		}
	}
	for _, page := range pages {
		if !linked[page.Path] {
			t.Errorf("no page links to %s", page.Path)
		}
	}
}
