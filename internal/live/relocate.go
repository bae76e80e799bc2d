package live

import (
	"fmt"
	"os"
	"path/filepath"

	"mobagent/flow"
	"mobagent/screen"
)

// FlowFor is Flow for a file at a path, from whose folder the steps' own files are then named.
func (s *Session) FlowFor(path string) (string, error) {
	steps, err := s.Parse(s.Flow())
	if err != nil {
		return "", err
	}
	path, err = filepath.Abs(path)
	if err != nil {
		return "", err
	}
	move := func(name *string) {
		if whole, err := filepath.Abs(steps.Path(*name)); err == nil && !filepath.IsAbs(*name) {
			if near, err := filepath.Rel(filepath.Dir(path), whole); err == nil {
				whole = near
			}
			*name = filepath.ToSlash(whole)
		}
	}
	for step := range flow.Walk(steps.Steps) {
		if included, _ := filepath.Abs(steps.Path(step.File)); step.Verb == flow.Include && included == path {
			return "", fmt.Errorf("the session's flow includes %s, so it needs another name", step.File)
		}
		if step.File != "" {
			move(&step.File)
		}
		if _, err := os.Stat(steps.Path(step.Text)); step.Verb == flow.Open && err == nil {
			move(&step.Text)
		}
		for _, target := range step.Targets() {
			for part := range target.Parts {
				if part.By == screen.ByImage && s.Sprite(part.Value) == nil { // Save puts the session's own beside the flow
					move(&part.Value)
				}
			}
		}
	}
	return steps.String(), nil
}
