package verifier

import (
	"context"
	"time"
)

// A Clock tells and passes time, so that settling can be tested without waiting.
type Clock interface {
	Now() time.Time
	// SleepUntil returns at t, at once if t has passed, or with the context's error when that is done.
	SleepUntil(ctx context.Context, t time.Time) error
}

// SystemClock is the real time.
type SystemClock struct{}

// Now is time.Now.
func (SystemClock) Now() time.Time { return time.Now() }

// SleepUntil implements Clock.
func (SystemClock) SleepUntil(ctx context.Context, t time.Time) error {
	if wait := time.Until(t); wait > 0 {
		select {
		case <-time.After(wait):
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}
