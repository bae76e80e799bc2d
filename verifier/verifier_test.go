package verifier

import (
	"context"
	"image"
	"testing"
	"time"

	"mobagent/screen"
)

func TestALongWaitOnAStillScreenCapturesLittleAndKeepsOneBuffer(t *testing.T) {
	clock, captures := &stage{now: epoch}, 0
	v := New(func(context.Context) (*screen.Frame, error) {
		captures++
		return &screen.Frame{Pixels: image.NewRGBA(image.Rect(0, 0, 32, 32)), Taken: clock.now}, nil
	}, Options{Clock: clock})
	first, _ := v.Capture(t.Context())
	if err := v.Watch(t.Context(), time.Minute); err != nil {
		t.Fatal(err)
	}
	end := epoch.Add(time.Minute)
	if last := v.Frame(); captures > 300 || last.Pixels != first.Pixels || end.Sub(last.Taken) > 3*frameInterval || !clock.now.Equal(end) {
		t.Errorf("%d captures, the last %v before the end", captures, end.Sub(last.Taken))
	}
}
