package browser

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"

	"mobagent/executor"
)

// OpenTab brings a new, blank tab to the front.
func (b *Browser) OpenTab(ctx context.Context) error {
	return b.onPage(ctx, 0, func(ctx context.Context, _ *tab) error {
		arrival := b.tabs.nextArrival()
		if err := send(ctx, b.session, target.CreateTarget, target.CreateTargetParams{URL: blankPage}); err != nil {
			return err
		}
		select {
		case <-arrival:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	})
}

// Tabs lists the tabs in the order in which they were opened.
func (b *Browser) Tabs(ctx context.Context) (tabs []executor.Tab, err error) {
	err = b.observe(ctx, func(ctx context.Context, _ *tab) error {
		reply, err := cdp.Call(ctx, b.session, target.GetTargets, target.GetTargetsParams{Filter: onlyPages})
		if tabs = nil; err != nil {
			return err
		}
		for _, t := range b.tabs.byAge() {
			for _, info := range reply.TargetInfos {
				if info.TargetID == t.id {
					tabs = append(tabs, executor.Tab{ID: string(t.id), URL: WithoutPassword(info.URL), Title: info.Title})
				}
			}
		}
		return nil
	})
	return tabs, err
}

// SwitchTab brings one of Tabs to the front.
func (b *Browser) SwitchTab(ctx context.Context, id string) error {
	if !b.tabs.raise(target.ID(id)) {
		return errTabClosed
	}
	return b.act(ctx, 0, func(ctx context.Context, t *tab) error {
		return send(ctx, b.session, target.ActivateTarget, target.ActivateTargetParams{TargetID: t.id})
	})
}

// CloseTab closes the front tab, unless it is the last.
func (b *Browser) CloseTab(ctx context.Context) error {
	if _, count := b.tabs.newest(); count == 1 {
		return errors.New("this is the only tab")
	}
	return b.act(ctx, 0, b.closeTab)
}

func (b *Browser) closeTab(ctx context.Context, t *tab) error {
	defer b.tabs.remove(t.id)
	return send(ctx, b.session, target.CloseTarget, target.CloseTargetParams{TargetID: t.id})
}

// nextArrival is closed when one more tab has been added.
func (s *tabStack) nextArrival() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.arrival = make(chan struct{})
	return s.arrival
}

func (s *tabStack) byAge() []*tab {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.SortedFunc(slices.Values(s.open), func(a, b *tab) int { return cmp.Compare(a.number, b.number) })
}

func (s *tabStack) raise(id target.ID) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.IndexFunc(s.open, func(t *tab) bool { return t.id == id })
	if i >= 0 {
		t := s.open[i]
		s.open = append(slices.Delete(s.open, i, i+1), t)
	}
	return i >= 0
}
