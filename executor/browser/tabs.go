package browser

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"mobagent/executor"
)

var (
	errTabClosed = errors.New("the tab has closed")
	errNoTabs    = fmt.Errorf("%w: the page has closed the browser's last tab", executor.ErrUnavailable)
	errCrashed   = fmt.Errorf("%w: the page has crashed; it may have run out of memory", executor.ErrUnavailable)
)

var onlyPages = target.Filter{{Type: "page"}}

// A tabStack holds the open tabs, the one in front last.
type tabStack struct {
	mu      sync.Mutex
	open    []*tab
	closed  bool
	added   int
	arrival chan struct{} // nil unless someone waits for a new tab
}

// followTabs takes over every tab, now and later, and returns when the first is ready.
func (b *Browser) followTabs(root context.Context) error {
	first := make(chan struct{})
	opened := sync.OnceFunc(func() { close(first) })
	err := chromedp.ListenBrowser(root, func(event any) {
		switch event := event.(type) {
		case *target.EventAttachedToTarget:
			if t := b.tabs.add(root, event.TargetInfo.TargetID); t != nil {
				b.inBackground(func() { b.adopt(root, t) })
				opened()
			}
		case *target.EventTargetDestroyed:
			b.tabs.remove(event.TargetID)
		}
	})
	if err != nil {
		return err
	}
	if _, err := cdp.Call(root, b.session, target.SetDiscoverTargets, target.SetDiscoverTargetsParams{Discover: true, Filter: onlyPages}); err != nil {
		return err
	}
	if err := b.holdNewTabs(root, true); err != nil {
		return err
	}
	select {
	case <-first:
	case <-root.Done():
		return root.Err()
	}
	_, err = b.tabs.front(root)
	return err
}

// holdNewTabs makes each new tab wait for us, or its first script could open a dialog that nobody answers.
// Turning that off lets the waiting ones go on, and turning it on reports every tab that is open.
func (b *Browser) holdNewTabs(ctx context.Context, hold bool) error {
	params := target.SetAutoAttachParams{AutoAttach: hold, WaitForDebuggerOnStart: hold, Flatten: new(true)}
	if hold {
		params.Filter = onlyPages
	}
	return send(ctx, b.session, target.SetAutoAttach, params)
}

// inBackground does what an event calls for, since a listener may not send commands. Close waits for it.
func (b *Browser) inBackground(job func()) {
	b.tabs.mu.Lock()
	defer b.tabs.mu.Unlock()
	if !b.tabs.closed {
		b.work.Go(job)
	}
}

// add returns nil for a tab that is known already.
func (s *tabStack) add(root context.Context, id target.ID) *tab {
	s.mu.Lock()
	defer s.mu.Unlock()
	if slices.ContainsFunc(s.open, func(t *tab) bool { return t.id == id }) {
		return nil
	}
	t := newTab(root, id)
	s.added++
	t.number, s.open = s.added, append(s.open, t)
	if s.arrival != nil {
		close(s.arrival)
		s.arrival = nil
	}
	return t
}

func (s *tabStack) remove(id target.ID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.open, func(t *tab) bool { return t.id == id }); i >= 0 {
		s.open[i].end(errTabClosed)
		s.open = slices.Delete(s.open, i, i+1)
		if len(s.open) > 0 {
			s.open[len(s.open)-1].changes.Add(1)
		}
	}
}

func (s *tabStack) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
}

// newest returns nil when there is no tab, and says how many are open.
func (s *tabStack) newest() (*tab, int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.open) == 0 {
		return nil, 0
	}
	return s.open[len(s.open)-1], len(s.open)
}

func (s *tabStack) inFront(t *tab) bool {
	newest, _ := s.newest()
	return newest == t
}

// front waits until the newest tab can be used.
func (s *tabStack) front(ctx context.Context) (*tab, error) {
	for {
		t, _ := s.newest()
		if t == nil {
			return nil, errNoTabs
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-t.ready:
		case <-t.alive.Done():
		}
		if err := context.Cause(t.alive); err != nil && !errors.Is(err, errTabClosed) {
			return nil, err
		} else if err == nil {
			return t, nil
		}
	}
}
