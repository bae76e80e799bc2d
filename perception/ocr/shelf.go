package ocr

import (
	"context"
	"errors"
	"io"
	"sync"
)

var errClosed = errors.New("the text reader is closed")

// A shelf holds what a Reader has loaded so far, and frees it at the end.
type shelf struct {
	mu      sync.Mutex
	slots   map[string]*slot
	closers []io.Closer
	closed  bool
}

type slot struct {
	sync.Mutex
	filled bool
	value  any
	err    error
}

// shelved loads the thing of that name once. A failure is kept too, unless ctx cut the attempt short.
func shelved[T any](ctx context.Context, s *shelf, name string, load func() (T, error)) (T, error) {
	var value T
	place := s.slot(name)
	if place == nil {
		return value, errClosed
	}
	place.Lock()
	defer place.Unlock()
	if !place.filled {
		place.value, place.err = load()
		place.filled = place.err == nil || ctx.Err() == nil
	}
	value, _ = place.value.(T)
	return value, place.err
}

func (s *shelf) slot(name string) *slot {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil
	}
	if s.slots == nil {
		s.slots = map[string]*slot{}
	}
	if s.slots[name] == nil {
		s.slots[name] = new(slot)
	}
	return s.slots[name]
}

// own closes c with the shelf, or at once if that closed while c was loading.
func (s *shelf) own(c io.Closer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		_ = c.Close()
		return
	}
	s.closers = append(s.closers, c)
}

func (s *shelf) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	var err error
	for _, c := range s.closers {
		err = errors.Join(err, c.Close())
	}
	s.closed, s.closers, s.slots = true, nil, nil
	return err
}
