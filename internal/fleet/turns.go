package fleet

import (
	"context"
	"slices"
	"sync"
	"time"
)

// turns hands out a few slots by start-time fair queueing: whoever has had the least time goes next. Under
// first come, first served, a phone that keeps looking hard for a missing target would get five times the others' share.
type turns struct {
	mu    sync.Mutex
	free  int
	queue []*waiter // by start
	// now is the start of the latest turn. Nobody starts before it, so time spent idle earns no credit.
	now time.Duration
}

// An account is where a device's last turn ended, on the clock of turns.now.
type account struct{ spent time.Duration }

type waiter struct {
	start   time.Duration
	granted chan struct{}
}

// take waits for a slot, which give must return.
func (t *turns) take(ctx context.Context, who *account) error {
	t.mu.Lock()
	who.spent = max(who.spent, t.now)
	w := &waiter{start: who.spent, granted: make(chan struct{})}
	at := slices.IndexFunc(t.queue, func(other *waiter) bool { return other.start > w.start })
	if at < 0 {
		at = len(t.queue)
	}
	t.queue = slices.Insert(t.queue, at, w)
	t.grant()
	t.mu.Unlock()

	select {
	case <-w.granted:
		return nil
	case <-ctx.Done():
		t.withdraw(w)
		return ctx.Err()
	}
}

func (t *turns) withdraw(w *waiter) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if at := slices.Index(t.queue, w); at >= 0 {
		t.queue = slices.Delete(t.queue, at, at+1)
		return
	}
	t.free++ // it was granted meanwhile
	t.grant()
}

func (t *turns) give(who *account, took time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	who.spent += took
	t.free++
	t.grant()
}

func (t *turns) grant() {
	for ; t.free > 0 && len(t.queue) > 0; t.free-- {
		t.now = t.queue[0].start
		close(t.queue[0].granted)
		t.queue = slices.Delete(t.queue, 0, 1)
	}
}

func (t *turns) waiting() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return len(t.queue)
}
