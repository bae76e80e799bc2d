package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"time"

	"mobagent/executor"
	"mobagent/flow"
	"mobagent/screen"
	"mobagent/verifier"
)

const (
	// maxStrokes ends a search through an endless feed, unless the step has a timeout of its own.
	maxStrokes = 50
	// endStrokes in a row without effect mean the end of the list; after only one, more may still be loading.
	endStrokes = 2
	// smallestList is how many times shorter than a stroke a list can be; a smaller change is a counter or a spinner.
	smallestList = 5
)

// moveUntil strokes until the target shows, the list ends, or the search has gone on too long.
// It returns the strokes that had an effect.
func (t *turn) moveUntil(ctx context.Context, stroke executor.Stroke, skimming bool) (moved []executor.Stroke, err error) {
	s := search{purpose: screen.ToSee, targets: []*screen.Target{t.step.Until}, several: true}
	began := time.Now()
	var last *screen.Map
	shortened := false
	for strokes, futile := 0, 0; ; strokes++ {
		if some, err := t.handlePopUps(ctx, skimming); err != nil {
			return nil, err
		} else if some {
			last = nil // the last stroke may have gone to the pop-up
		}
		seen, err := t.searchView(ctx, s, skimming)
		if err != nil {
			return nil, err
		}
		if last != nil && (!t.changed || sameTexts(last, seen.elements)) {
			futile++
		} else {
			futile = 0
		}
		earlier := last
		last = seen.elements
		var limit error
		switch {
		case futile == endStrokes:
			limit = errors.New("reached the end")
		case t.step.Timeout != nil && time.Since(began) >= *t.step.Timeout:
			limit = fmt.Errorf("gave up after %s", *t.step.Timeout)
		case t.step.Timeout == nil && strokes == maxStrokes:
			limit = fmt.Errorf("gave up after %d strokes (a `timeout` allows more)", maxStrokes)
		}
		found, miss := t.match(ctx, seen, s)
		if isNotFound(miss) && limit != nil {
			found, miss = t.await(ctx, s)
		}
		switch {
		case miss == nil:
			t.report.Verdict = cmp.Or(t.report.Verdict, verifier.Verdict{}.String())
			t.report.Bounds, t.report.Detail = screen.BoxOf(found[0].Bounds), fmt.Sprintf("found after %d strokes", strokes)
			return moved, nil
		case !isNotFound(miss):
			return nil, miss
		case limit != nil:
			return moved, fmt.Errorf("%w, and %w", limit, miss)
		}
		next := stroke
		if shorter, overshot := t.shorterStroke(stroke, earlier, seen.elements); overshot && !shortened {
			next.To = clamp(stroke.From.Mul(2).Sub(stroke.To), seen.frame.Bounds()) // back to where it began
			stroke, shortened = shorter, true
		}
		if err := t.move(ctx, next); err != nil {
			return nil, err
		} else if t.changed {
			moved = append(moved, next)
		}
	}
}

// sameTexts reports whether a screen has several texts and none of them has changed or moved, whatever else did.
func sameTexts(before, after *screen.Map) bool {
	const several = 5 // more than a title bar has above a gallery of pictures
	texts := 0
	for _, e := range after.Elements {
		if e.Text != "" {
			texts++
		}
	}
	return texts >= several && len(verifier.CompareMaps(before, after)) == 0
}

// shorterStroke reports whether the last scroll went past rows unseen, in a list whose size only the pixels have now shown.
func (t *turn) shorterStroke(stroke executor.Stroke, before, after *screen.Map) (shorter executor.Stroke, overshot bool) {
	if before == nil || !t.changed || t.step.Verb != flow.Scroll || t.step.Distance.Value > 0 {
		return stroke, false
	}
	var list image.Rectangle
	for _, region := range t.report.Changed {
		list = list.Union(region)
	}
	travel := stroke.To.Sub(stroke.From)
	length, room := max(travel.Y, -travel.Y), list.Dy()
	if travel.Y == 0 {
		length, room = max(travel.X, -travel.X), list.Dx()
	}
	// A row that is in both maps shows that none was skipped.
	followed := slices.ContainsFunc(verifier.CompareMaps(before, after), func(c verifier.Change) bool {
		return c.Kind == verifier.Moved && c.After.Text != ""
	})
	if followed || room > length || room < length/smallestList {
		return stroke, false
	}
	stroke.To = stroke.From.Add(travel.Mul(room * scrollPercent).Div(length * 100))
	return stroke, true
}
