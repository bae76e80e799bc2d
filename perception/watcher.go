package perception

import (
	"cmp"
	"context"
	"image"
	"time"

	"mobagent/perception/detect"
	"mobagent/perception/fuse"
	"mobagent/perception/icons"
	"mobagent/perception/ocr"
	"mobagent/screen"
	"mobagent/verifier/pixeldiff"
)

// A Watcher looks at successive frames of one screen, and redoes only what changed.
// Its maps are the same as the Engine's. It is not safe for concurrent use.
type Watcher struct {
	engine   *Engine
	surveys  *surveys
	readings *ocr.Cache
	names    *icons.Cache
	changes  pixeldiff.Grid

	pixels *image.RGBA // of the last frame
	// What those pixels gave, and when asked how; nil once they have changed.
	sight   *sight
	mapped  *screen.Map
	request Request
}

// Watch returns a Watcher that has seen nothing yet.
func (e *Engine) Watch() *Watcher {
	return &Watcher{engine: e, surveys: new(surveys), readings: ocr.NewCache(), names: icons.NewCache()}
}

// Look maps the next frame.
func (w *Watcher) Look(ctx context.Context, frame *screen.Frame, request Request) (*screen.Map, error) {
	start := time.Now()
	if w.advance(frame.Pixels) || request.Harder != w.request.Harder || request.Lang != w.request.Lang {
		w.sight = nil
	}
	var timing screen.Timing
	if w.sight == nil {
		w.mapped = nil
		var err error
		if w.sight, err = w.see(ctx, frame, request, &timing); err != nil {
			return nil, err
		}
	}
	if w.mapped == nil || request.Tree != w.request.Tree {
		timing.Fuse = timed(func() { w.mapped = w.fused(frame, request.Tree) })
	}
	if w.request = request; !request.Harder {
		w.dropOutdatedSurveys()
	}
	mapped := *w.mapped
	mapped.Timing = timing
	mapped.Timing.Total = time.Since(start)
	return &mapped, nil
}

// Knows reports whether Look would answer at once, with no network to run.
func (w *Watcher) Knows(frame *screen.Frame, request Request) bool {
	return w.sight != nil && frame.Pixels == w.pixels && request.Harder == w.request.Harder && request.Lang == w.request.Lang
}

// advance tells the surveys where the pixels differ from the last frame's, and reports whether they do.
func (w *Watcher) advance(pixels *image.RGBA) bool {
	last := w.pixels
	if w.pixels = pixels; last == nil || last == pixels {
		return last == nil
	}
	w.changes.Compare(last, pixels, 0)
	for row := 0; row < w.changes.Rows && w.changes.Changed > 0; row++ {
		var span image.Rectangle
		for i := row * w.changes.Cols; i < (row+1)*w.changes.Cols; i++ {
			if w.changes.Counts[i] > 0 {
				span = span.Union(w.changes.Tile(i))
			}
		}
		for i := 0; i < len(w.surveys) && !span.Empty(); i++ {
			w.surveys[i].Changed(span)
		}
	}
	return w.changes.Changed > 0
}

// dropOutdatedSurveys frees the levels that a harder look used on some earlier screen, which take more than a frame.
func (w *Watcher) dropOutdatedSurveys() {
	for i := range w.surveys {
		if w.surveys[i].Outdated() {
			w.surveys[i] = detect.Survey{}
		}
	}
}

func (w *Watcher) fused(frame *screen.Frame, tree *screen.Tree) *screen.Map {
	mapped := &screen.Map{Width: frame.Bounds().Dx(), Height: frame.Bounds().Dy(), OCR: cmp.Or(w.sight.ocr, w.engine.OCR())}
	mapped.Elements, mapped.Keyboard = fuse.Elements(frame, w.sight.Seen, tree)
	if tree != nil {
		mapped.App, mapped.Activity = tree.App, tree.Activity
	}
	return mapped
}

func timed(work func()) time.Duration {
	start := time.Now()
	work()
	return time.Since(start)
}
