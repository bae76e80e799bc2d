package inspector

import (
	"context"
	"image"
	"slices"
	"time"

	"mobagent/executor"
	"mobagent/internal/live"
	"mobagent/screen"
	"mobagent/verifier"
)

const (
	// treeRest is the least time between two trees of a screen that moves but says the same.
	treeRest = time.Second
	// failedTreeRest is how many times as long as a failure took the tree is then left alone, as a game's always fails.
	failedTreeRest = 5
)

// A treeState tells the page why a view has no tree.
type treeState string

const (
	treeReady   treeState = "ready"
	treePending treeState = "pending"
	treeNone    treeState = "none"
	treeOff     treeState = "off"
)

// A fetch is one request for the tree.
type fetch struct {
	// of is the look just before it, or nil once a step has outdated it.
	of   *live.Screen
	done chan struct{}
	// These are set when done is closed. A tree that failed is nil.
	tree     *screen.Tree
	slow     bool
	restEnds time.Time
}

// A treeFollower gets trees in the background, since a phone takes 2 s for one and the picture must not wait.
// A tree stays in use for as long as the pixels say what they said when it was asked for.
type treeFollower struct {
	device  executor.Device
	off     bool
	arrived func()
	// current fits the screen, and next is on its way. Either may be nil.
	current, next *fetch
	previous      *live.Screen
	slow          bool
	// restEnds follows the last failure.
	restEnds time.Time
}

// follow takes the latest look at the pixels, and reports whether the tree or its state is now another.
func (t *treeFollower) follow(ctx context.Context, vision *live.Screen, ticking []image.Rectangle) bool {
	if t.off {
		return false
	}
	fits := func(earlier *live.Screen) bool {
		return earlier != nil && saysTheSame(earlier.Map, vision.Map, ticking)
	}
	before := t.current
	if t.next != nil {
		select {
		case <-t.next.done:
			if t.slow = t.next.slow; t.next.tree == nil {
				t.restEnds = t.next.restEnds
			}
			if fits(t.next.of) {
				t.current = t.next
			}
			t.next = nil
		default:
		}
	}
	if t.current != nil && !fits(t.current.of) {
		t.current = nil
	}
	wanted := t.current == nil || (t.current.of != vision || t.current.tree == nil) && time.Now().After(t.current.restEnds)
	// A slow tree waits for two looks that agree, which show that a transition is over.
	if wanted && t.next == nil && (!t.slow || fits(t.previous)) && time.Now().After(t.restEnds) {
		t.next = t.ask(ctx, vision)
	}
	t.previous = vision
	return t.current != before
}

func (t *treeFollower) ask(ctx context.Context, vision *live.Screen) *fetch {
	f := &fetch{of: vision, done: make(chan struct{})}
	go func() {
		began := time.Now()
		tree, err := t.device.Tree(ctx)
		rest := time.Since(began)
		if f.slow = rest > treeRest; err == nil {
			f.tree = tree
		} else {
			rest *= failedTreeRest
		}
		f.restEnds = time.Now().Add(max(rest, treeRest))
		close(f.done)
		t.arrived()
	}()
	return f
}

// outdate drops the trees from before a step, which may have changed what only a tree shows.
func (t *treeFollower) outdate() {
	if t.current, t.previous = nil, nil; t.next != nil {
		t.next.of = nil
	}
}

// abandon waits for a request whose context has ended.
func (t *treeFollower) abandon() {
	if t.next != nil {
		<-t.next.done
	}
	t.current, t.next, t.previous = nil, nil, nil
}

func (t *treeFollower) tree() *screen.Tree {
	if t.current == nil {
		return nil
	}
	return t.current.tree
}

func (t *treeFollower) state() treeState {
	switch {
	case t.off:
		return treeOff
	case t.tree() != nil:
		return treeReady
	case t.current != nil, time.Now().Before(t.restEnds):
		return treeNone
	}
	return treePending
}

// saysTheSame lets pictures come and go, as they do on a moving backdrop, and lets text change where it ticks.
func saysTheSame(before, after *screen.Map, ticking []image.Rectangle) bool {
	return before.Size() == after.Size() && !slices.ContainsFunc(verifier.CompareMaps(before, after), func(c verifier.Change) bool {
		worded := c.Before != nil && c.Before.Text != "" || c.After != nil && c.After.Text != ""
		ticks := slices.ContainsFunc(ticking, screen.Center(c.Bounds()).In)
		return !ticks && !live.Misread(c) && (worded || c.Kind == verifier.StateChanged || c.Kind == verifier.KeyboardChanged)
	})
}
