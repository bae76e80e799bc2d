package mcpserver

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mobagent/executor/browser"
	"mobagent/flow"
	"mobagent/internal/live"
)

// What a file must be called for each use, so that no step reads a key or writes a script.
var (
	flowTypes  = []string{".flow", ".json"}
	pageTypes  = []string{".html", ".htm", ".xhtml", ".svg"}
	tableTypes = []string{".csv", ".tsv"}
	typesFor   = map[flow.Verb][]string{
		flow.Include: flowTypes, flow.For: tableTypes, flow.Append: tableTypes, flow.Screenshot: {".png"}, flow.Install: {".apk"},
	}
)

// A policy says which steps and files a client may use. It is a model, and what it reads on a screen can steer it.
type policy struct {
	// root is the project's folder. Absolute paths may also lie in the others.
	root   string
	others []string
	allow  []flow.Verb
}

func newPolicy(options Options) (policy, error) {
	root, err := os.Getwd()
	p := policy{root: resolved(root), others: []string{resolved(os.TempDir())}, allow: options.Allow}
	if page, is := fileOf(options.URL); is {
		p.others = append(p.others, filepath.Dir(resolved(page)))
	}
	return p, err
}

// check returns why a flow may not or cannot run. Its includes are loaded by load, and only once they are allowed.
func (p policy) check(steps *flow.Flow, device string, load func() error) error {
	permit := p.permit(steps.Dir, device)
	each := func() error {
		for step := range flow.Walk(steps.Steps) {
			filled, unknown := step.Fill(nil) // what has variables is seen again when it runs
			if unknown != nil && !step.Privileged() && step.Verb != flow.Include {
				continue
			}
			if err := permit(filled); err != nil {
				return &flow.Error{Pos: step.Pos, Err: err}
			}
		}
		return nil
	}
	if err := each(); err != nil {
		return err
	}
	if err := load(); err != nil {
		return err
	}
	return each()
}

// permit returns the test of a filled step whose paths start at dir.
func (p policy) permit(dir, device string) func(flow.Step) error {
	return func(step flow.Step) error {
		if step.Privileged() && !slices.Contains(p.allow, step.Verb) {
			return fmt.Errorf("`%s` is not offered to a model; the user can run it with `mobagent run`, or start this server with --allow %[1]s", step.Verb)
		}
		if step.Verb != flow.Open || device != browserName {
			return p.files(step, dir)
		}
		// The agent takes a file beside the flow first.
		address := (&flow.Flow{Dir: dir}).Path(filepath.Join(step.Dir, step.Text))
		if _, err := os.Stat(address); err != nil {
			address = step.Text
		}
		address, err := browser.ResolveURL(address)
		if err != nil {
			return err
		}
		return p.address(address)
	}
}

func (p policy) files(step flow.Step, dir string) (err error) {
	for _, sprite := range step.Sprites() {
		_, refused := p.file(dir, sprite, nil)
		err = errors.Join(err, refused)
	}
	if step.File == "" || err != nil {
		return err
	}
	path, err := p.file(dir, step.File, typesFor[step.Verb])
	if err != nil || step.Verb != flow.Screenshot || step.Pos.File != live.Name {
		return err
	}
	if _, err := os.Lstat(path); err == nil { // only the user's own flows replace a picture
		return fmt.Errorf("%s exists and was left as it is; give the screenshot another name", step.File)
	}
	return nil
}

// address returns why a browser may not show a URL.
func (p policy) address(address string) error {
	if !strings.HasPrefix(strings.ToLower(address), "file:") {
		return nil
	}
	path, is := fileOf(address)
	if !is {
		return fmt.Errorf("%s is no address of a file on this machine; give the file's path", address)
	}
	_, err := p.file(p.root, path, pageTypes)
	return err
}

func fileOf(address string) (path string, is bool) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "file" || parsed.Host != "" || parsed.Path == "" {
		return "", false
	}
	if path = filepath.FromSlash(parsed.Path); filepath.VolumeName(path[1:]) != "" {
		path = path[1:]
	}
	return path, true
}

// flowFile adds the extension that a name lacks.
func (p policy) flowFile(name string, types []string) (string, error) {
	if name = strings.TrimSpace(name); typeOf(name) == "" {
		name += types[0]
	}
	return p.file(p.root, name, types)
}

// file returns where a name leads through any links, or why it may not be used.
func (p policy) file(dir, name string, types []string) (string, error) {
	path := resolved((&flow.Flow{Dir: dir}).Path(name))
	folders := []string{p.root}
	if filepath.IsAbs(name) || !inside(p.root, dir) {
		folders = append(folders, p.others...)
	}
	switch {
	case !slices.ContainsFunc(folders, func(folder string) bool { return inside(folder, path) }):
		return "", fmt.Errorf("%s lies outside the project's folder, %s; use a path in there, or have the user set another with --dir", name, p.root)
	case types != nil && !slices.Contains(types, typeOf(path)):
		return "", fmt.Errorf("%s must be a file that ends in %s", name, strings.Join(types, " or "))
	}
	return path, nil
}

func typeOf(name string) string { return strings.ToLower(filepath.Ext(name)) }

func inside(folder, path string) bool {
	rest, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(rest)
}

// resolved follows the links in a path whose end may not exist yet. A link that leads nowhere gives "", which is in no folder.
func resolved(path string) string {
	if whole, err := filepath.EvalSymlinks(path); err == nil {
		return whole
	}
	if _, err := os.Lstat(path); err == nil || filepath.Dir(path) == path {
		return ""
	}
	if parent := resolved(filepath.Dir(path)); parent != "" {
		return filepath.Join(parent, filepath.Base(path))
	}
	return ""
}
