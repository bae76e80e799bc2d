package android

import (
	"context"
	"errors"
	"time"

	"mobagent/executor"
)

const (
	// slowFailure is what a dump must have cost to be given up on at once; an ordinary dump takes 2 s.
	slowFailure = 5 * time.Second
	// quickFailures in a row are more than a change of window explains.
	quickFailures = 3
	// firstRest follows them, and doubles with each further one up to longestRest, which a slow failure gets at once.
	firstRest, longestRest = 2 * time.Second, time.Minute
	// idleSpan is the quiet that uiautomator waits for.
	idleSpan = time.Second
)

// A failedDump is the latest of a run of failures.
type failedDump struct {
	err           error
	count         int
	began, until  time.Time
	app, activity string
}

// dumpUnlessHopeless answers for a dump that would fail as the last ones did, which on a moving screen takes 10 s.
func (d *Device) dumpUnlessHopeless(ctx context.Context) ([]byte, error) {
	last := d.dumps.failed
	if time.Now().Before(last.until) && !d.worthRetrying(ctx, last) {
		return nil, last.err
	}
	next := failedDump{count: last.count + 1, began: time.Now()}
	dump, err := d.dump(ctx)
	d.mu.Lock()
	starved := d.lastInput.After(next.began) // uiautomator waits for quiet, so our own input says nothing about the screen
	d.mu.Unlock()
	if err == nil || errors.Is(err, executor.ErrUnavailable) || starved && time.Since(next.began) >= d.dumps.slow {
		d.dumps.failed = failedDump{}
		return dump, err
	}
	var rest time.Duration
	if time.Since(next.began) >= d.dumps.slow {
		rest = longestRest
	} else if next.count >= quickFailures {
		rest = min(firstRest<<min(next.count-quickFailures, 8), longestRest)
	}
	if next.err, next.until = err, time.Now().Add(rest); rest > 0 {
		next.app, next.activity, _ = d.Foreground(ctx) // Unknown, they only end the rest early.
	}
	d.dumps.failed = next
	return nil, err
}

// worthRetrying reports whether what made a dump fail may be over.
func (d *Device) worthRetrying(ctx context.Context, last failedDump) bool {
	if errors.Is(last.err, errTaken) {
		return false
	}
	// An app of one activity has only its frames to show that a spinner has gone.
	if v := d.latestView(); last.count < quickFailures && v.changed.After(last.began) && v.latest.taken.Sub(v.changed) >= idleSpan {
		return true
	}
	app, activity, err := d.Foreground(ctx)
	return err != nil || app != last.app || activity != last.activity
}
