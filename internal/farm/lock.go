package farm

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
)

// A lock gives a phone to one session, for as long as that lasts.
type lock struct {
	Format  int    `json:"format"`
	Session string `json:"session"`
	Worker  string `json:"worker"`
	Serial  string `json:"serial"`
}

func lockSubject(id string) string {
	return fmt.Sprintf("%s%.16x", lockPrefix, sha256.Sum256([]byte(id)))
}

// A HeldError says that a phone is another worker's, or this one's by another cable.
type HeldError struct{ Worker, Serial string }

func (e *HeldError) Error() string {
	return fmt.Sprintf("standing by: %s has this phone as %s", e.Worker, e.Serial)
}

// Hold takes a phone for this session, or returns a *HeldError.
func (s *Session) Hold(device Device) error {
	c, ours := s.client, lock{Format: Format, Session: s.id, Worker: s.name, Serial: device.Serial}
	for {
		var held lock
		revision, err := read(s.alive, c.fleet, lockSubject(device.ID), &held)
		if err == nil && revision != 0 && held != ours {
			err = c.checkGone(s.alive, held)
		}
		if err == nil {
			_, err = c.write(s.alive, c.fleet, lockSubject(device.ID), ours, revision)
		}
		if !errors.Is(err, errConflict) {
			return err
		}
	}
}

// checkGone returns nil only if a lock's session is over for certain.
func (c *Client) checkGone(ctx context.Context, held lock) error {
	var holder Worker
	switch revision, err := read(ctx, c.fleet, workerPrefix+held.Session, &holder); {
	case err != nil:
		return err
	case revision == 0:
		// A deposed leader may still answer a read, but it cannot accept a write.
		return c.bury(ctx, Worker{Format: Format, Name: held.Worker, Session: held.Session}, 0)
	case !holder.Gone:
		return &HeldError{held.Worker, held.Serial}
	}
	return nil
}

// Release frees a phone, if this session holds it.
func (s *Session) Release(device Device) error {
	for {
		if err := s.client.release(s.alive, s.id, device); !errors.Is(err, ErrUnreachable) || s.alive.Err() != nil {
			return err
		}
	}
}

func (c *Client) release(ctx context.Context, session string, device Device) error {
	var held lock
	revision, err := read(ctx, c.fleet, lockSubject(device.ID), &held)
	if err != nil || held.Session != session || held.Serial != device.Serial {
		return err
	}
	return remove(ctx, c.fleet, revision)
}
