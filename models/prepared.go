package models

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/cpu"

	"mobagent/models/onnx"
)

// stampKey is the metadata of a prepared model that says what it was made from.
const stampKey = "mobagent.stamp"

// runsIntegers reports whether 8-bit arithmetic is safe here; without VNNI it would overflow.
func runsIntegers() bool { return cpu.X86.HasAVX512VNNI || cpu.X86.HasAVXVNNI }

// prepare turns a pinned recogniser into its 8-bit form, and keeps that: making it takes longer than loading it.
// A file that is not the pinned one is run as it is.
func (s *Store) prepare(model Model, files *Files) error {
	if !files.quantizable || !runsIntegers() {
		return nil
	}
	outline, err := onnx.Parse(files.ONNX)
	if err != nil {
		return Unavailable("%s: %w", files.Path, err)
	}
	outline.SetMetadata(dictionaryKey, strings.Join(files.Dictionary, "\n"))
	outline.SetMetadata(stampKey, files.stamp)
	if files.ONNX, _ = outline.Quantized(); s.preparedDir != "" {
		_ = writeAtomically(s.preparedPath(model), files.ONNX) // without it, the next start prepares it again
	}
	return nil
}

// prepared returns what prepare kept, or nil if that was made from other files or by another program.
func (s *Store) prepared(model Model) *Files {
	if !model.quantizable || !runsIntegers() || s.preparedDir == "" {
		return nil
	}
	data, err := os.ReadFile(s.preparedPath(model))
	if err != nil {
		return nil
	}
	files := &Files{Path: s.Path(model), ONNX: data}
	outline, err := onnx.Parse(data)
	if err != nil || files.Path == "" || outline.Metadata(stampKey) != stampOf(files.Path) {
		return nil
	}
	files.Dictionary = dictionaryInside(outline)
	return files
}

func (s *Store) preparedPath(model Model) string {
	return filepath.Join(s.preparedDir, model.Name+".onnx")
}

// stampOf changes with a model's files, and with the program, whose next version may prepare them otherwise.
func stampOf(path string) (stamp string) {
	program, _ := os.Executable()
	for _, name := range []string{path, filepath.Join(filepath.Dir(path), settingsFile), program} {
		if info, err := os.Stat(name); err == nil {
			stamp += fmt.Sprintln(name, info.Size(), info.ModTime().UnixNano())
		}
	}
	return stamp
}
