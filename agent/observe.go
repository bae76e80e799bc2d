package agent

import (
	"context"
	"time"

	"mobagent/screen"
)

// viewLife is how long the look that ended one step may start the next.
const viewLife = 500 * time.Millisecond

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
	if !a.asksForTree(wanted) {
		wanted.tree = wanted.tree || a.options.VisionOnly
		return a.lookAgain(ctx, &view{frame: frame}, wanted)
	}
	defer a.spent.looking()()
	query := a.trees.Query()
	if a.trees.Quick() {
		answer, err := query.Await(ctx, frame)
		if err != nil {
			return nil, err
		}
		return a.lookAgain(ctx, &view{frame: frame, tree: answer.Tree}, wanted)
	}
	// Reading the pixels meanwhile leaves the looker only the fusing to do.
	query.Begin(ctx, frame)
	early, err := a.sight.look(ctx, frame, nil, wanted.byPixels())
	if err != nil {
		return nil, err
	}
	seen, err := a.addTree(ctx, query, early, wanted, nil)
	if err == nil {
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

// capture takes the device's frame, and dates it if the device did not.
func (a *Agent) capture(ctx context.Context) (*screen.Frame, error) {
	if a.closed {
		return nil, ErrClosed
	}
	began := time.Now()
	frame, err := a.device.Capture(ctx)
	if err == nil && frame.Taken.IsZero() {
		frame = &screen.Frame{Pixels: frame.Pixels, Taken: began}
	}
	return frame, err
}
