package models

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A Store is a folder of models, filled from the hub as they are needed. Processes may share one.
type Store struct {
	// Dir is the folder.
	Dir string
	// Chosen says that the user named Dir, so that what is in it is theirs and is not held to our hashes.
	Chosen bool

	endpoint string
	// The folders that remember failed downloads, and models made ready to run; empty if the user has no cache.
	failures, preparedDir string
	progress              io.Writer
	patience              time.Duration
}

// hubPatience is how long the hub may stay silent. A hanging hub costs one start this much.
const hubPatience = 8 * time.Second

// NewStore opens the folder dir, or the user's cache if dir is empty. Downloads are announced on progress, which may be nil.
func NewStore(dir string, progress io.Writer) *Store {
	store := &Store{
		Dir: dir, Chosen: dir != "",
		endpoint: strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/"),
		progress: cmp.Or(progress, io.Discard),
		patience: hubPatience,
	}
	if cache, err := os.UserCacheDir(); err == nil {
		store.Dir = cmp.Or(dir, filepath.Join(cache, "mobagent", "models"))
		store.failures = filepath.Join(cache, "mobagent", "failed-downloads")
		store.preparedDir = filepath.Join(cache, "mobagent", "prepared")
	}
	return store
}

// Path returns the model's ONNX file, or "" if the store lacks it.
func (s *Store) Path(model Model) string {
	if s.Dir == "" {
		return ""
	}
	places := []string{filepath.Join(model.Repo, graphFile)}
	if s.Chosen {
		for _, place := range model.copies {
			places = append(places, place, filepath.Join("models", place))
		}
	}
	for _, place := range places {
		path := filepath.Join(s.Dir, place)
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			return path
		}
	}
	return ""
}

// Ensure downloads the model if the store lacks it. Unlike Pull, it repeats a recent failure's error without asking the hub again.
func (s *Store) Ensure(ctx context.Context, model Model) error {
	if s.Path(model) != "" {
		return nil
	}
	return s.download(ctx, model, true)
}

// Pull downloads the model unless the store has a sound copy.
func (s *Store) Pull(ctx context.Context, model Model) error {
	if _, err := s.read(model); err == nil {
		return nil
	}
	return s.download(ctx, model, false)
}

// Files is a model in memory.
type Files struct {
	Path string
	ONNX []byte
	// Dictionary holds a recogniser's characters, without the blank before them and the space after.
	Dictionary []string

	quantizable bool
	stamp       string // taken before the files were read
}

// Load returns a model in the form that runs best on this processor. It first downloads one that is missing, or damaged in the cache.
func (s *Store) Load(ctx context.Context, model Model) (*Files, error) {
	if files := s.prepared(model); files != nil {
		return files, nil
	}
	files, err := s.read(model)
	if err != nil {
		if err = s.download(ctx, model, true); err == nil {
			files, err = s.read(model)
		}
	}
	if err != nil {
		return nil, err
	}
	return files, s.prepare(model, files)
}

func (s *Store) read(model Model) (*Files, error) {
	files := &Files{Path: s.Path(model)}
	if files.Path == "" {
		return nil, Unavailable("%s is not in %s", model.Repo, s.Dir)
	}
	files.stamp = stampOf(files.Path)
	var err error
	if files.ONNX, err = os.ReadFile(files.Path); err != nil {
		return nil, Unavailable("%w", err)
	}
	// Hashing and parsing each take as long as a look, and a step may be waiting.
	verified := make(chan error, 1)
	go func() { verified <- model.verify(files.ONNX) }()
	if model.Reads {
		files.Dictionary, err = loadDictionary(files)
	}
	mismatch := <-verified
	if !s.Chosen {
		err = cmp.Or(mismatch, err)
	}
	if err != nil {
		return nil, Unavailable("%s: %w", files.Path, err)
	}
	files.quantizable = mismatch == nil && model.quantizable
	return files, nil
}

func (m Model) verify(data []byte) error {
	sum := sha256.Sum256(data)
	if got := hex.EncodeToString(sum[:]); got != m.SHA256 {
		return fmt.Errorf("its SHA-256 is %s, not the pinned %s", got, m.SHA256)
	}
	return nil
}
