package models

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestAPreparedModelServesOnlyWhileItsSourceIsUnchanged(t *testing.T) {
	pinned, store := loadTiny(t), NewStore(t.TempDir(), nil)
	store.preparedDir = t.TempDir()
	path := filepath.Join(store.Dir, TinyReader.Repo, graphFile)
	settings, err := os.ReadFile(filepath.Join(filepath.Dir(pinned.Path), settingsFile))
	if err != nil {
		t.Fatal(err)
	}
	write(t, path, pinned.ONNX)
	write(t, filepath.Join(filepath.Dir(path), settingsFile), settings)
	load := func() *Files {
		t.Helper()
		files, err := store.Load(t.Context(), TinyReader)
		if err != nil || !slices.Equal(files.Dictionary, pinned.Dictionary) {
			t.Fatalf("another dictionary, or %v", err)
		}
		return files
	}

	first := load()
	if kept := store.prepared(TinyReader) != nil; kept != runsIntegers() || !bytes.Equal(load().ONNX, first.ONNX) {
		t.Errorf("kept: %v; or the second load differs", kept)
	}
	write(t, store.preparedPath(TinyReader), first.ONNX[:len(first.ONNX)/2])
	if !bytes.Equal(load().ONNX, first.ONNX) {
		t.Error("half a prepared file was used")
	}
	write(t, path, outline())
	if !bytes.Equal(load().ONNX, outline()) {
		t.Error("the user's own model gave way to the prepared one")
	}
}
