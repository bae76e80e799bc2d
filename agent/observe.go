package agent

import (
	"context"
	"time"

	"mobagent/executor"
	"mobagent/screen"
)

const (
	// viewLife is how long the look that ended one step may start the next.
	viewLife = 500 * time.Millisecond
	// treeDeadline is twice what UIAutomator usually takes. On a screen that never rests it takes 10 s to fail.
	treeDeadline = 5 * time.Second
	// quickTree is the longest wait for a tree that is worth it for a verdict alone.
	quickTree = 200 * time.Millisecond
	// treeRest is how many times as long as a failure took the tree is then left alone.
	treeRest = 5
)

// current returns the latest view if it is fresh and fit, or else a new one.
func (a *Agent) current(ctx context.Context, wanted need) (*view, error) {
	seen := a.view
	if seen == nil || time.Since(a.viewed) > viewLife || (wanted.tree && !seen.need.tree) {
		return a.observe(ctx, wanted)
	}
	if seen.need.lang != wanted.lang {
		return a.lookAgain(ctx, seen, wanted)
	}
	return seen, nil
}

// observe waits for the screen to settle and looks at it.
func (a *Agent) observe(ctx context.Context, wanted need) (*view, error) {
	frame, err := a.verifier.Settle(ctx)
	if err != nil {
		return nil, err
	}
	return a.lookAt(ctx, frame, wanted)
}

// lookAt makes the view of a frame that was just taken. The tree is asked for after the frame and never before:
// whatever looks the same in a later frame is then known to have been there when the tree was read.
func (a *Agent) lookAt(ctx context.Context, frame *screen.Frame, wanted need) (*view, error) {
	if !wanted.tree || !a.trees.worthAsking(wanted.ids) {
		wanted.tree = wanted.tree || a.trees.off
		return a.lookAgain(ctx, &view{frame: frame}, wanted)
	}
	defer a.spent.looking()()
	slow := !a.trees.quick()
	var tree *screen.Tree
	fetched := make(chan error, 1)
	go func() {
		var err error
		tree, err = a.trees.fetch(ctx)
		fetched <- err
	}()
	var early *view
	if slow {
		// Reading the pixels meanwhile leaves the looker only the fusing to do. An error will come again.
		early, _ = a.sight.look(ctx, frame, nil, wanted)
	}
	if err := <-fetched; err != nil && ctx.Err() == nil && a.trees.failures == 1 {
		a.notify("no UI tree, so going by the pixels: " + err.Error())
	}
	seen, err := a.lookAgain(ctx, &view{frame: frame, tree: tree}, wanted)
	if err == nil && early != nil {
		both, late := *seen.elements, seen.elements.Timing
		both.Timing = early.elements.Timing
		both.Timing.Fuse += late.Fuse
		both.Timing.Total += late.Total
		seen.elements = &both
	}
	return seen, err
}

// lookAgain looks at a view's frame and tree in another way.
func (a *Agent) lookAgain(ctx context.Context, earlier *view, wanted need) (*view, error) {
	defer a.spent.looking()()
	if last := a.view; last != nil && last.frame.Pixels == earlier.frame.Pixels && last.need.lang == wanted.lang {
		// The looker still has its hard look at these pixels, and would drop it for a lesser one.
		wanted.harder = wanted.harder || last.need.harder
	}
	seen, err := a.sight.look(ctx, earlier.frame, earlier.tree, wanted)
	if err != nil {
		return nil, err
	}
	a.view, a.viewed = seen, time.Now()
	a.secrets.Spot(seen.frame, seen.elements)
	return seen, nil
}

// A treeSource asks a device for its tree, and learns whether that is slow or in vain.
type treeSource struct {
	device   executor.Device
	off      bool
	working  bool
	asked    bool
	took     time.Duration // by the last request
	failures int           // in all
	restEnds time.Time
}

func (s *treeSource) worthAsking(essential bool) bool {
	return !s.off && (essential || !time.Now().Before(s.restEnds))
}

func (s *treeSource) quick() bool { return s.asked && s.took <= quickTree }

func (s *treeSource) fetch(ctx context.Context) (*screen.Tree, error) {
	ctx, cancel := context.WithTimeout(ctx, treeDeadline)
	defer cancel()
	began := time.Now()
	tree, err := s.device.Tree(ctx)
	s.asked, s.took = true, time.Since(began)
	workedBefore := s.working
	if s.working = err == nil; s.working {
		return tree, nil
	}
	// One failure of a tree that worked is a screen in transition, and no reason to do without it.
	if s.failures++; !workedBefore {
		s.restEnds = time.Now().Add(treeRest * s.took)
	}
	return nil, err
}
