package planner

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2/maybe"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	memoryVersion = 1
	// maxMemoryBytes is several times what the bounds on notes, runs and captions add up to.
	maxMemoryBytes = 32 << 20
)

// LoadMemory reads a memory's file, which need not exist yet.
func LoadMemory(path string) (*Memory, error) {
	// Save replaces the file, which must not happen to a link or a device.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	m := &Memory{path: path}
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return m, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is no ordinary file", path)
	case info.Size() > maxMemoryBytes:
		return nil, fmt.Errorf("%s is larger than the limit of %d MB for a memory file", path, maxMemoryBytes>>20)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if text, _, err = transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), text); err != nil {
		return nil, fmt.Errorf("%s is not in UTF-8; save it in that encoding", path)
	}
	err = m.decode(text)
	if m.Version > memoryVersion {
		return nil, fmt.Errorf("%s was written by a newer mobagent", path)
	} else if err != nil {
		return nil, fmt.Errorf("%s is no memory file; mend it or name a new one: %w", path, err)
	}
	return m, nil
}

// decode refuses whatever Save would not write back, as the file may be somebody's other one.
func (m *Memory) decode(text []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(m); err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if len(bytes.TrimSpace(text[decoder.InputOffset():])) > 0 {
		return errors.New("more text follows its JSON object")
	}
	return nil
}

// Save adds the changes to the file, if there is one.
func (m *Memory) Save() error {
	if m.path == "" {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(m.path), 0o755); err != nil {
		return err
	}
	lock := flock.New(m.path + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	latest, err := LoadMemory(m.path)
	if err != nil {
		return err
	}
	for _, change := range m.unsaved {
		change(latest)
	}
	latest.Version = memoryVersion
	text, err := json.MarshalIndent(latest, "", "  ")
	if err != nil {
		return err
	}
	if len(text) >= maxMemoryBytes {
		return fmt.Errorf("%s would be larger than the limit of %d MB; remove its long values", m.path, maxMemoryBytes>>20)
	}
	if err := maybe.WriteFile(m.path, append(text, '\n'), 0o600); err != nil {
		return err
	}
	*m = *latest
	return nil
}
