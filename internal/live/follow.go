package live

import (
	"context"
	"image"
	"slices"

	"mobagent/flow"
	"mobagent/screen"
)

// See is Look for a caller that takes the frames and trees itself. The tree may be nil.
func (s *Session) See(ctx context.Context, frame *screen.Frame, tree *screen.Tree, sight Sight) (seen *Screen, err error) {
	err = s.inTurn(ctx, func() error {
		view, err := s.live.See(ctx, frame, tree)
		if err != nil {
			return err
		}
		latest := screenOf(view)
		if latest.pixels, err = s.live.FromPixels(ctx, view); err != nil {
			return err
		}
		s.latest = latest
		seen, err = s.through(ctx, s.latest, sight)
		return err
	})
	return seen, err
}

// Choice is Choose for a caller that has the target already.
func (s *Screen) Choice(target screen.Target, e screen.Element) Choice {
	return Choice{Target: target, Element: e, on: s}
}

// Reading returns the step that reads an element's value, whatever that is tomorrow.
func (s *Session) Reading(ctx context.Context, on *Screen, e screen.Element) (step flow.Step, found bool) {
	_ = s.inTurn(ctx, func() error { // cancelled, it finds none
		step, found = s.live.Reading(on.view, e)
		return nil
	})
	return step, found
}

// AddSprite makes an `image:` target mean this picture, whatever its file held before.
func (s *Session) AddSprite(ctx context.Context, name string, picture image.Image) error {
	return s.inTurn(ctx, func() error { return s.live.AddSprite(name, picture) })
}

// Reset forgets the variables and the sprites, so that the next steps run as they would in a new session.
func (s *Session) Reset(ctx context.Context) error {
	return s.inTurn(ctx, func() error {
		s.live.Reset()
		return nil
	})
}

// fromPixels spares a second look at a screen that See has mapped.
func (s *Session) fromPixels(ctx context.Context, seen *Screen) (*screen.Map, error) {
	if seen.pixels != nil {
		return seen.pixels, nil
	}
	return s.live.FromPixels(ctx, seen.view)
}

// steady leaves out of a map what changes by itself, unless it is what was chosen.
func (c Choice) steady(m *screen.Map) *screen.Map {
	rest := *m
	rest.Elements = slices.DeleteFunc(slices.Clone(m.Elements), func(e screen.Element) bool {
		return !e.Bounds.Overlaps(c.Element.Bounds) && slices.ContainsFunc(c.Ticking, func(r image.Rectangle) bool { return screen.Center(e.Bounds).In(r) })
	})
	return &rest
}
