package android

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync/atomic"
	"time"

	"mobagent/executor/android/adb"
)

const (
	// defaultReconnect outlasts the 10 s between the adb server's own attempts to reach a device over TCP.
	defaultReconnect = 15 * time.Second
	// restartGrace leaves whoever stopped the adb server the time to start their own, which ours would be in the way of.
	restartGrace = 2 * time.Second
	// redialInterval paces the two waits that no event ends: for the server's port, and for a device's.
	redialInterval = 200 * time.Millisecond
	// lastLook is how long a device that has been given up on may take to say that it is back.
	lastLook = 2 * time.Second
)

// A link follows one device through a dropped cable or a restarted server. A nil link never finds its device again.
type link struct {
	server   adb.Server
	serial   string
	patience time.Duration
	progress io.Writer
	turn     chan struct{} // held by the one caller who is waiting

	outages atomic.Int64
	lostAt  atomic.Pointer[time.Time] // nil while the device answers
}

// outageCount grows each time that the device is found to be away.
func (l *link) outageCount() int64 {
	if l == nil {
		return 0
	}
	return l.outages.Load()
}

func (l *link) answered() {
	if l != nil && l.lostAt.Swap(nil) != nil {
		fmt.Fprintf(l.progress, "device %s is back\n", l.serial)
	}
}

// restore waits until the device takes commands again, or returns why it does not, which is cause if nothing more is known.
// The patience is for a whole outage, so that a dead phone costs it once and not for each command.
func (l *link) restore(ctx context.Context, cause error) error {
	if l == nil {
		return cause
	}
	select {
	case l.turn <- struct{}{}:
		defer func() { <-l.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	ctx, cancel := context.WithTimeout(ctx, max(l.patience-l.away(), lastLook))
	defer cancel()
	for {
		err := l.watch(ctx, &cause)
		if err == nil {
			l.answered()
			return nil
		}
		if ctx.Err() == nil && !errors.Is(err, errStillAway) {
			cause = err
			l.lost()
		}
		if l.away() >= l.patience || pause(ctx, redialInterval) != nil {
			return cause
		}
	}
}

var errStillAway = errors.New("still away")

// watch follows the server's list until the device is ready in it, and keeps why it is not in state.
func (l *link) watch(ctx context.Context, state *error) error {
	for entries, err := range l.server.Track(ctx) {
		_, untracked := errors.AsType[adb.Refusal](err)
		polled := untracked || err != nil && l.away() >= restartGrace
		if polled {
			entries, err = l.server.Devices(ctx) // This starts a local server.
		}
		if err != nil {
			return err
		}
		i := slices.IndexFunc(entries, func(e adb.Entry) bool { return e.Serial == l.serial })
		if i >= 0 && entries[i].State == adb.Ready {
			return nil
		}
		l.lost()
		if *state = goneError(l.serial); i >= 0 {
			*state = stateError(entries[i])
		} else if adb.IsAddress(l.serial) {
			// A new server knows nothing of what the old one reached over TCP.
			if l.server.Connect(ctx, l.serial) == nil {
				return nil
			}
			break
		}
		if polled || l.away() >= l.patience {
			break
		}
	}
	return errStillAway
}

func (l *link) lost() {
	if l.lostAt.CompareAndSwap(nil, new(time.Now())) {
		l.outages.Add(1)
		if l.patience > 0 {
			fmt.Fprintf(l.progress, "device %s is out of reach; waiting up to %v for it\n", l.serial, l.patience)
		}
	}
}

// away is how long the present outage has lasted.
func (l *link) away() time.Duration {
	if since := l.lostAt.Load(); since != nil {
		return time.Since(*since)
	}
	return 0
}
