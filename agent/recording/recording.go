// Package recording writes what a model did to files: as a new flow with its sprites, or as changes to a user's flow.
package recording

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2/maybe"

	"mobagent/flow"
)

// A Recording is the steps that reached a goal.
type Recording struct {
	Goal    string
	Tags    []string
	Steps   []flow.Step
	Sprites Sprites
	// Doubts say where the steps are weaker than they should be.
	Doubts []string
}

// String is the text of the flow's file.
func (r *Recording) String() string {
	var out strings.Builder
	for _, comment := range append([]string{"Goal: " + r.Goal}, r.Doubts...) {
		out.WriteString("# " + strings.Join(strings.Fields(comment), " ") + "\n")
	}
	return out.String() + (&flow.Flow{Tags: r.Tags, Steps: r.Steps}).String()
}

// Save writes the flow, and its sprites beside it. Without replace, an existing file is an error that wraps fs.ErrExist.
func (r *Recording) Save(path string, replace bool) error {
	return SaveText(path, r.String(), r.Steps, r.Sprites, replace)
}

// SaveText is Save for a flow's own text, whose steps use some of the sprites.
func SaveText(path, text string, steps []flow.Step, sprites Sprites, replace bool) error {
	if _, err := os.Lstat(path); err == nil && !replace {
		return &fs.PathError{Op: "save", Path: path, Err: fs.ErrExist}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	if err := sprites.save(filepath.Dir(path), steps); err != nil {
		return err
	}
	return replaceFile(path, []byte(text))
}

// Load reads a saved recording with its sprites.
func Load(path string) (*flow.Flow, Sprites, error) {
	steps, err := flow.Load(path)
	if err != nil {
		return nil, nil, err
	}
	sprites := Sprites{}
	for _, name := range SpritesIn(steps.Steps) {
		if sprites[name], err = os.ReadFile(steps.Path(name)); err != nil {
			return nil, nil, err
		}
	}
	return steps, sprites, nil
}

// replaceFile leaves the old file whole if it fails. It writes through a link, and keeps the file's permissions.
func replaceFile(path string, data []byte) error {
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		path = linked
	}
	return maybe.WriteFile(path, data, 0o666)
}

// Sprites holds PNG files by name. A name comes from the contents, so that it is never another file's.
type Sprites map[string][]byte

// Add returns the name under which the picture will be saved.
func (s Sprites) Add(picture image.Image) string {
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // a sprite is never empty, and memory takes any write
	name := fmt.Sprintf("sprite-%.4x.png", sha256.Sum256(file.Bytes()))
	s[name] = file.Bytes()
	return name
}

// save writes those that the steps use.
func (s Sprites) save(dir string, steps []flow.Step) error {
	for _, name := range SpritesIn(steps) {
		path := filepath.Join(dir, name)
		// One that exists is the same picture, or the user's retouching of it.
		if _, err := os.Lstat(path); s[name] == nil || !errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err := replaceFile(path, s[name]); err != nil {
			return err
		}
	}
	return nil
}

// SpritesIn lists the files of the steps' image: targets.
func SpritesIn(steps []flow.Step) (names []string) {
	for step := range flow.Walk(steps) {
		names = append(names, step.Sprites()...)
	}
	return names
}
