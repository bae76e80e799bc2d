package models

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	// retryAfter keeps an offline machine from waiting on the hub at every start.
	retryAfter = time.Hour
	// lockPoll is short beside a download.
	lockPoll = 50 * time.Millisecond
)

// download fetches a model under a lock, so that processes that start together fetch it once.
func (s *Store) download(ctx context.Context, model Model, heedFailures bool) error {
	if s.Dir == "" {
		return Unavailable("there is no cache folder to keep models in; set HOME, or name a folder with --models")
	}
	if s.Chosen && s.Path(model) != "" {
		_, err := s.read(model) // the user's own file is never replaced
		return err
	}
	folder := filepath.Join(s.Dir, model.Repo)
	if err := s.recentFailure(model); err != nil && heedFailures {
		return err
	}
	if err := os.MkdirAll(s.Dir, 0o755); err != nil {
		return Unavailable("cannot keep models in %s: %w", s.Dir, err)
	}
	lock := flock.New(filepath.Join(s.Dir, ".lock"))
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		return Unavailable("cannot keep models in %s: %w", s.Dir, err)
	}
	defer lock.Close()

	// Whoever held the lock may have fetched it, or failed to.
	if _, err := s.read(model); err == nil {
		return nil
	}
	if err := s.recentFailure(model); err != nil && heedFailures {
		return err
	}
	graph, settings, err := s.fetchModel(ctx, model)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		s.rememberFailure(model, err)
		return Unavailable("%s could not be downloaded: %w", model.Repo, err)
	}
	s.forgetFailures(model)

	// The graph comes last: a store that has it has the whole model.
	if settings != nil {
		err = writeAtomically(filepath.Join(folder, settingsFile), settings)
	}
	if err == nil {
		err = writeAtomically(filepath.Join(folder, graphFile), graph)
	}
	if err != nil {
		return Unavailable("cannot keep models in %s: %w", s.Dir, err)
	}
	return nil
}

// writeAtomically is called under the store's lock, so one temporary name serves, and a crash leaves no pile of them.
func writeAtomically(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), "*.part")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(data)
	if err := errors.Join(err, file.Chmod(0o644), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// failureNotes names the file that marks the whole hub as out of reach, and the one for this model alone.
func (s *Store) failureNotes(model Model) []string {
	if s.failures == "" {
		return nil
	}
	hub := filepath.Join(s.failures, fmt.Sprintf("%.8x", sha256.Sum256([]byte(s.endpoint))))
	return []string{hub, hub + "-" + model.Name}
}

func (s *Store) recentFailure(model Model) error {
	for _, note := range s.failureNotes(model) {
		info, err := os.Stat(note)
		if err != nil || time.Since(info.ModTime()).Abs() > retryAfter {
			continue
		}
		if reason, err := os.ReadFile(note); err == nil {
			return Unavailable("%s could not be downloaded within the last hour: %s", model.Repo, reason)
		}
	}
	return nil
}

// rememberFailure does its best: without the note, the next start only asks the hub again.
func (s *Store) rememberFailure(model Model, failure error) {
	notes := s.failureNotes(model)
	if notes == nil || os.MkdirAll(s.failures, 0o755) != nil {
		return
	}
	note := notes[1]
	if errors.Is(failure, errNoAnswer) {
		note = notes[0]
	}
	_ = os.WriteFile(note, []byte(failure.Error()), 0o600)
}

func (s *Store) forgetFailures(model Model) {
	for _, note := range s.failureNotes(model) {
		_ = os.Remove(note)
	}
}
