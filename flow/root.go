package flow

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// nowhere can be neither opened nor made. Path gives it for a file outside the Root, so that a use without Allows is safe too.
var nowhere = filepath.Join(os.DevNull, "outside the job's folder")

// Inside returns a flow with no steps whose paths start at a root and stay there. A nil root confines nothing.
func Inside(root *os.Root) *Flow {
	if root == nil {
		return &Flow{}
	}
	return &Flow{Dir: root.Name(), Root: root}
}

// Allows returns an error if a filled step names a file outside the flow's Root.
func (f *Flow) Allows(step Step) error {
	if f == nil || f.Root == nil {
		return nil
	}
	for _, name := range append(step.Sprites(), step.File) {
		if name != "" && !f.holds(name) {
			return fmt.Errorf("%s is outside the job's folder\n  Write it as a path from the flow's folder, and submit from a folder that holds both", name)
		}
	}
	return nil
}

func (f *Flow) holds(name string) bool {
	if f.Root == nil {
		return true
	}
	inside, err := filepath.Rel(f.Root.Name(), within(f.Dir, name))
	if err != nil || filepath.IsAbs(within("", name)) || !filepath.IsLocal(inside) {
		return false
	}
	_, err = f.Root.Stat(inside) // which follows links, and refuses one that leads out
	return err == nil || errors.Is(err, fs.ErrNotExist)
}
