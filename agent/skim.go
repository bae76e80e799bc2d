package agent

import (
	"context"
	"slices"
	"time"

	"mobagent/executor"
	"mobagent/flow"
	"mobagent/screen"
)

// skims reports whether a search may first go through a list by pixels alone, which spares it a slow tree at each
// stroke. A swipe never does: unlike a scroll, it cannot be taken back.
func (t *turn) skims(ctx context.Context) bool {
	until := t.step.Until
	if until == nil || t.step.Verb != flow.Scroll || !t.mayHurry(needOf(until), search{targets: []*screen.Target{until}}) {
		return false
	}
	for query := t.trees.Query(); !t.trees.Quick() && !t.trees.Slow(); {
		seen, err := t.current(ctx, need{})
		if err == nil {
			_, err = query.Poll(ctx, seen.frame, time.After(pollPause))
		}
		if err != nil {
			return false // the careful search meets it again
		}
	}
	return t.trees.Slow()
}

// skim searches by pixels. It returns the strokes that moved the list.
func (t *turn) skim(ctx context.Context) (moved []executor.Stroke, err error) {
	err = t.reaiming(func() error {
		stroke, err := t.planStroke(ctx, need{})
		if err == nil {
			moved, err = t.moveUntil(ctx, stroke, true)
		}
		return err
	})
	return moved, err
}

// scrollBack undoes the strokes of a skim that found nothing, so that the search can start over with the tree.
func (t *turn) scrollBack(ctx context.Context, moved []executor.Stroke) error {
	for _, stroke := range slices.Backward(moved) {
		// Only where it began is the finger sure to be on the list.
		if mirrored := stroke.From.Mul(2).Sub(stroke.To); mirrored.In(t.aimedOn) {
			stroke.To = mirrored
		} else {
			stroke.From, stroke.To = stroke.To, stroke.From
		}
		if err := t.move(ctx, stroke); err != nil {
			return err
		}
	}
	return nil
}

// searchView returns the view in which a search with strokes looks for its target. A skim asks for the tree only to settle a doubtful match.
func (t *turn) searchView(ctx context.Context, s search, skimming bool) (*view, error) {
	wanted := needOf(s.targets...)
	if skimming {
		seen, err := t.current(ctx, wanted.byPixels())
		if err != nil {
			return nil, err
		}
		if _, miss := t.match(ctx, seen, s); isNotFound(miss) {
			return seen, nil
		}
	}
	return t.lookFor(ctx, s, wanted, t.current)
}
