package trees

import (
	"cmp"
	"context"
	"image"
	"slices"
	"time"

	"mobagent/screen"
	"mobagent/verifier"
)

// caretShare is how many carets fit across a screen at least.
const caretShare = 100

// An Answer is a tree that was read after a frame was taken, with no action between them.
type Answer struct {
	Frame *screen.Frame
	Tree  *screen.Tree // nil if the request failed
}

// A Query is one caller's wait for one answer. No answer serves two.
type Query struct {
	source  *Source
	request *request
	frame   *screen.Frame
}

// Query returns a wait that has asked for nothing yet.
func (s *Source) Query() *Query { return &Query{source: s} }

// Begin asks for the tree of the latest frame, unless it has asked already or a request about another screen holds the device.
func (q *Query) Begin(ctx context.Context, latest *screen.Frame) {
	s := q.source
	if s.collect(); q.request != nil && (q.request == s.running || !q.request.dropped) {
		return
	}
	q.request = nil
	if s.running == nil {
		q.request, q.frame = s.start(ctx, latest), latest
	} else if s.running.frame != nil && Alike(s.running.frame, latest) {
		q.request, q.frame = s.running, latest
	}
}

// Begun reports whether the query has a request.
func (q *Query) Begun() bool { return q.request != nil }

// Poll is Begin, and waits until timeUp for the device. The answer is nil if there is none yet: poll again, with a newer frame.
func (q *Query) Poll(ctx context.Context, latest *screen.Frame, timeUp <-chan time.Time) (*Answer, error) {
	q.Begin(ctx, latest)
	select {
	case <-cmp.Or(q.request, q.source.running).done:
	case <-timeUp:
		return nil, nil
	case <-ctx.Done():
	}
	if q.source.collect(); ctx.Err() != nil || q.request == nil || q.request.dropped {
		return nil, ctx.Err()
	}
	return &Answer{Frame: q.frame, Tree: q.request.tree}, nil
}

// Await returns the answer for a frame, however long that takes within the deadline.
func (q *Query) Await(ctx context.Context, frame *screen.Frame) (answer *Answer, err error) {
	for answer == nil && err == nil {
		answer, err = q.Poll(ctx, frame, nil)
	}
	return answer, err
}

// Alike reports whether two frames show one screen, but for a blinking caret and a phone's status bar.
func Alike(a, b *screen.Frame) bool {
	whole := b.Bounds()
	return a.Pixels == b.Pixels || !slices.ContainsFunc(verifier.Compare(a, b).WithoutStatusBar(whole).Regions, func(region image.Rectangle) bool {
		return region.Dx() > whole.Dx()/caretShare
	})
}
