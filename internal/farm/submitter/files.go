package submitter

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mobagent/flow"
	"mobagent/internal/farm"
)

// openRoot opens the folder that becomes the jobs': the working directory, or if the flows are elsewhere, the one that holds them all.
// Nothing outside it is sent, so a flow from a stranger cannot post the user's other files.
func openRoot(flows []*flow.Flow) (*os.Root, error) {
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	var top string
	for i, steps := range flows {
		if steps.Dir, err = filepath.Abs(steps.Dir); err != nil {
			return nil, err
		} else if i == 0 {
			top = steps.Dir
		}
		for !holds(top, steps.Dir) && top != filepath.Dir(top) {
			top = filepath.Dir(top)
		}
	}
	if holds(here, top) {
		top = here
	}
	return os.OpenRoot(top)
}

func holds(folder, path string) bool {
	inside, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(inside)
}

// specOf checks a flow as its worker will, and lists its files.
func (p *Prepared) specOf(steps *flow.Flow) (farm.Spec, error) {
	spec := p.Spec
	steps.Root = p.root
	if err := steps.CheckAssuming(spec.Variables, spec.Secrets); err != nil {
		return spec, err
	}
	names, err := steps.Files(spec.Variables)
	if err != nil {
		return spec, err
	}
	spec.Name, spec.Dir = steps.Name, p.inside(steps.Dir)
	if spec.Steps == "" {
		spec.Flow = p.inside(filepath.Join(steps.Dir, filepath.Base(steps.Name)))
		if _, err := p.root.Stat(spec.Flow); err != nil {
			return spec, fmt.Errorf("%s is a link that leads outside the job's folder, %s; name the file itself", steps.Name, p.root.Name())
		}
		spec.Files = []string{spec.Flow}
	}
	for _, name := range names {
		spec.Files = append(spec.Files, p.inside(steps.Path(name)))
	}
	return spec, p.checkFilesForSecrets(spec.Files)
}

// checkFilesForSecrets is checkSecrets for flows and tables.
func (p *Prepared) checkFilesForSecrets(names []string) error {
	for _, name := range names {
		if len(p.Spec.Secrets) == 0 || !slices.Contains([]string{".flow", ".json", ".csv", ".tsv"}, strings.ToLower(filepath.Ext(name))) {
			continue
		}
		text, err := p.root.ReadFile(name)
		if err = cmp.Or(err, p.refuseSecrets(name, string(text))); err != nil {
			return err
		}
	}
	return nil
}

func (p *Prepared) inside(path string) string {
	name, _ := filepath.Rel(p.root.Name(), path) // both are absolute; and the root refuses what is left if not
	return filepath.ToSlash(name)
}
