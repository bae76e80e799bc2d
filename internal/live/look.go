package live

import (
	"context"
	"fmt"
	"time"

	"mobagent/agent"
	"mobagent/screen"
)

// A Sight is what a map is made from.
type Sight string

// The sights. Steps always go by Fused, which is Vision for an agent that is VisionOnly.
const (
	Fused  Sight = "fused"
	Vision Sight = "vision"
	Tree   Sight = "tree"
)

// A Screen is one look. It is shared and never changed.
type Screen struct {
	// Frame is nil in the rare case that there is no telling where a secret shows.
	Frame *screen.Frame
	Map   *screen.Map
	view  agent.View
	at    time.Time
	// pixels is the map without the tree, where it has cost nothing to keep.
	pixels *screen.Map
}

func screenOf(view agent.View) *Screen {
	return &Screen{Frame: view.Frame, Map: view.Map, view: view, at: time.Now()}
}

// Look returns the settled screen. An empty sight is Fused.
func (s *Session) Look(ctx context.Context, sight Sight) (seen *Screen, err error) {
	err = s.inTurn(ctx, func() error {
		if seen, err = s.look(ctx, false); err == nil {
			seen, err = s.through(ctx, seen, sight)
		}
		return err
	})
	return seen, err
}

func (s *Session) look(ctx context.Context, reuse bool) (*Screen, error) {
	view, err := s.live.Look(ctx, reuse)
	if err != nil {
		return nil, err
	}
	s.latest = screenOf(view)
	return s.latest, nil
}

func (s *Session) through(ctx context.Context, seen *Screen, sight Sight) (_ *Screen, err error) {
	other := *seen
	switch sight {
	case "", Fused:
	case Vision:
		other.Map, err = s.live.FromPixels(ctx, seen.view)
	case Tree:
		other.Map = s.live.FromTree(seen.view)
	default:
		err = fmt.Errorf("unknown sight %q; there are %s, %s and %s", sight, Tree, Vision, Fused)
	}
	if err != nil {
		return nil, err
	}
	return &other, nil
}

// Find returns each place that a target names now, and the screen on which it does. Without any, the error is a
// *screen.NotFoundError, and the screen is still returned.
func (s *Session) Find(ctx context.Context, target screen.Target) (matches []screen.Match, seen *Screen, err error) {
	err = s.inTurn(ctx, func() error {
		var view agent.View
		if matches, view, err = s.live.Find(ctx, target); view.Map != nil {
			seen = screenOf(view)
			s.latest = seen
		}
		return err
	})
	return matches, seen, err
}
