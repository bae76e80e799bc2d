package inspector

import (
	"context"
	"errors"
	"sync"
	"time"

	"mobagent/agent"
	"mobagent/executor"
	"mobagent/internal/live"
	"mobagent/screen"
	"mobagent/verifier/pixeldiff"
)

const (
	// A device tells of no change, so it is asked: often while the screen moves, less often while it is still or a step
	// has the device, and seldom while it fails.
	movingPause, stillPause, failingPause = 80 * time.Millisecond, 250 * time.Millisecond, time.Second
	// visibleLevel is the change of colour that is worth a new picture; dithering stays below it.
	visibleLevel = 4
)

var errSecretShows = errors.New("a secret may be on the screen, and there is no telling where; type it again, or start the inspector anew")

// A feed follows the screen while a page is open, and publishes each new view.
type feed struct {
	*Inspector
	// agent is held by a step, a run or a look. While the feed cannot have it, it sends pictures without maps.
	agent sync.Mutex
	// acted says that a step has run since the last look. It is guarded by agent.
	acted bool
	wake  chan struct{}

	// The rest is the feed's goroutine's alone.
	frame   *screen.Frame // of the last view
	vision  *live.Screen  // of that frame, unless it has no map
	trees   treeFollower
	tickers tickers
	changes pixeldiff.Grid
}

func newFeed(in *Inspector) *feed {
	f := &feed{Inspector: in, wake: make(chan struct{}, 1)}
	f.trees = treeFollower{device: in.device, off: in.options.Agent.VisionOnly, arrived: f.hurry}
	return f
}

// hurry ends the pause before the next look.
func (f *feed) hurry() {
	select {
	case f.wake <- struct{}{}:
	default:
	}
}

func (f *feed) run(alive context.Context) {
	for {
		watched, err := f.hub.audience(alive)
		if err != nil {
			return
		}
		f.frame = nil
		for watched.Err() == nil {
			began := time.Now()
			pause, err := f.look(alive, watched)
			f.report(err)
			select {
			// Resting for as long as it worked leaves half of the time to the app and the pointer.
			case <-time.After(max(pause, min(time.Since(began), stillPause))):
			case <-f.wake:
			case <-watched.Done():
			}
		}
		f.trees.abandon()
	}
}

func (f *feed) report(err error) {
	problem := ""
	if err != nil {
		problem, f.frame = agent.Redact(err.Error(), f.options.Agent.Secrets), nil
	}
	f.status.update(func(e *statusEvent) { e.Problem = problem })
}

// look publishes the screen if it has changed, and returns how long to leave it alone.
func (f *feed) look(ctx, watched context.Context) (time.Duration, error) {
	frame, err := f.device.Capture(ctx)
	if err != nil {
		return failingPause, err
	}
	moved := f.moved(frame)
	if !f.agent.TryLock() {
		// Only a look finds where a secret shows.
		if moved && len(f.options.Agent.Secrets) == 0 {
			f.frame, f.vision = frame, nil
			f.publish(&view{}, frame, screenEvent{})
		}
		return stillPause, nil
	}
	defer f.agent.Unlock()
	if f.acted {
		f.acted, f.frame, f.tickers = false, nil, nil
		f.trees.outdate()
		return 0, nil // the frame may be from before the step's end
	}
	if moved {
		f.frame = frame
	}
	if err := f.mapFrame(ctx, watched, moved || f.vision == nil); err != nil {
		return failingPause, err
	} else if moved {
		return movingPause, nil
	}
	return stillPause, nil
}

func (f *feed) moved(frame *screen.Frame) bool {
	if f.frame == nil || f.frame.Pixels == frame.Pixels {
		return f.frame == nil
	}
	f.changes.Compare(f.frame.Pixels, frame.Pixels, visibleLevel)
	return f.changes.Changed > 0
}

// mapFrame publishes the frame's maps, if it or the tree is new.
func (f *feed) mapFrame(ctx, watched context.Context, isNew bool) (err error) {
	before := f.vision
	if isNew {
		if f.vision, err = f.session.See(ctx, f.frame, nil, live.Fused); err != nil {
			return err
		}
		if before != nil {
			f.tickers.note(before.Map, f.vision.Map, time.Now())
		}
	}
	ticking := f.tickers.places(time.Now())
	if newTree := f.trees.follow(watched, f.vision, ticking); !isNew && !newTree {
		return nil
	}
	v := &view{seen: f.vision, ticking: ticking, maps: map[live.Sight][]screen.Element{live.Vision: listed(f.vision)}}
	if tree := f.trees.tree(); tree != nil {
		alone, err := f.session.See(ctx, f.frame, tree, live.Tree)
		if err != nil {
			return err
		}
		if v.seen, err = f.session.See(ctx, f.frame, tree, live.Fused); err != nil {
			return err
		}
		v.maps[live.Tree] = listed(alone)
	}
	if v.seen.Frame == nil {
		return errSecretShows
	}
	v.maps[live.Fused] = listed(v.seen)
	event := screenEvent{Maps: v.maps, App: v.seen.Map.App, Tree: f.trees.state(), MS: f.vision.Map.Timing.Total.Milliseconds()}
	if phone, is := f.device.(executor.Lockable); is && len(f.vision.Map.Elements) == 0 {
		if err := phone.Obstacle(ctx); err != nil {
			event.Obstacle = err.Error()
		}
	}
	f.publish(v, v.seen.Frame, event)
	return nil
}

// listed is never nil, which the page would take for a map that is not there.
func listed(seen *live.Screen) []screen.Element {
	return append([]screen.Element{}, seen.Map.Elements...)
}

func (f *feed) publish(v *view, frame *screen.Frame, event screenEvent) {
	f.views.add(v, frame)
	event.ID, event.Picture, event.Width, event.Height = v.id, v.picture.id, frame.Bounds().Dx(), frame.Bounds().Dy()
	f.hub.publish(screenTopic, event)
}
