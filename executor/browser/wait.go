package browser

import (
	"context"
	"errors"
	"sync"
	"time"
)

const (
	// loadGrace is how long a loading page is left alone. After it, a slow advert no longer keeps us from looking.
	loadGrace = 3 * time.Second
	// drawGrace is how long a page may take over what an action set off before its screen is taken as it is.
	drawGrace = 5 * time.Second
)

// A loadState says whether a tab is loading a document.
type loadState struct {
	mu    sync.Mutex
	done  chan struct{} // nil unless loading
	since time.Time
}

func (l *loadState) start() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.done == nil {
		l.done, l.since = make(chan struct{}), time.Now()
	}
}

func (l *loadState) stop() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.done != nil {
		close(l.done)
		l.done = nil
	}
}

// wait returns when the load has ended, or has gone on for loadGrace.
func (l *loadState) wait(ctx context.Context) {
	l.mu.Lock()
	done, since := l.done, l.since
	l.mu.Unlock()
	if done == nil {
		return
	}
	select {
	case <-done:
	case <-time.After(time.Until(since.Add(loadGrace))):
	case <-ctx.Done():
	}
}

// catchUp waits until the screen shows the last action and the current document. It costs nothing if it does already.
func (t *tab) catchUp(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, drawGrace)
	defer cancel()
	for changes := t.changes.Load(); changes != t.drawn.Load(); changes = t.changes.Load() {
		t.loading.wait(ctx)
		// The page draws in the first frame, and that frame is on the screen once the second begins.
		t.awaitFrames(ctx, 2, drawGrace)
		t.loading.wait(ctx)
		if errors.Is(ctx.Err(), context.Canceled) {
			return
		}
		t.drawn.Store(changes)
	}
}

const framesScript = `async count => { while (count--) await new Promise(requestAnimationFrame) }`

// awaitFrames waits for the page's animation frames. A page that is leaving or stuck has none, which is no error.
func (t *tab) awaitFrames(ctx context.Context, count int, limit time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	_ = t.call(ctx, nil, framesScript, count)
}

// holdUntil keeps a finger or a key where it is.
func holdUntil(ctx context.Context, moment time.Time) {
	select {
	case <-time.After(time.Until(moment)):
	case <-ctx.Done():
	}
}
