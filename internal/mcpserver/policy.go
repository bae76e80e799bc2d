package mcpserver

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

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
	root    string
	others  []string
	allow   []flow.Verb
	secrets map[string]string
}

func newPolicy(options Options) (policy, error) {
	root, err := os.Getwd()
	p := policy{root: resolved(root), others: []string{resolved(os.TempDir())}, allow: options.Allow, secrets: options.Agent.Secrets}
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
			if err := p.keepsSecrets(*step); err != nil {
				return &flow.Error{Pos: step.Pos, Err: err}
			}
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

// keepsSecrets lets the client's own steps type a secret, and not send it in an address or learn it by comparing.
func (p policy) keepsSecrets(step flow.Step) error {
	if step.Verb == flow.Type {
		step.Text = ""
	}
	for _, name := range append(step.Variables(), step.Variable) {
		if _, secret := p.secrets[name]; secret && step.Pos.File == live.Name {
			return fmt.Errorf(`%s is a secret, which can only be typed: type "${%[1]s}" into "Password"`, name)
		}
	}
	return nil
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
