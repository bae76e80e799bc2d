package live

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"

	"mobagent/agent/recording"
	"mobagent/flow"
	"mobagent/screen"
)

// A Choice is something that was pointed at on a screen, and the simplest target that means it alone.
type Choice struct {
	Target  screen.Target
	Element screen.Element
	// Ticking holds places whose text was seen to change by itself, as a score does. That is no change of the screen.
	Ticking []image.Rectangle
	on      *Screen
}

// Positional reports whether the target holds only while the layout does.
func (c Choice) Positional() bool { return positional(&c.Target) }

func positional(target *screen.Target) bool { return target.By == screen.ByPoint || target.Nth > 0 }

// Choose names an element of a screen for a step with this verb. What has no name is cut out as a sprite, which the
// session's steps can use at once and Save writes.
func (s *Session) Choose(ctx context.Context, on *Screen, verb flow.Verb, e screen.Element) (choice Choice, err error) {
	err = s.inTurn(ctx, func() error {
		cut := recording.Sprites{}
		choice.Target, choice.Element = s.live.Lasting(ctx, on.view, verb, e, cut)
		choice.on = on
		return s.keep(cut)
	})
	return choice, err
}

// ChooseAt is Choose for whatever is at a point of the frame.
func (s *Session) ChooseAt(ctx context.Context, on *Screen, verb flow.Verb, at image.Point) (Choice, error) {
	if !at.In(image.Rectangle{Max: on.Map.Size()}) {
		return Choice{}, fmt.Errorf("the point %d,%d is off the %d×%d screen", at.X, at.Y, on.Map.Width, on.Map.Height)
	}
	return s.Choose(ctx, on, verb, screen.Element{Kind: screen.Image, Bounds: image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))}})
}

// Cut makes a sprite of a region of a screen, and returns the `image:` target for it.
func (s *Session) Cut(ctx context.Context, on *Screen, region image.Rectangle) (Choice, error) {
	if on.Frame == nil {
		return Choice{}, errors.New("a secret may show on this screen, so nothing is cut from it")
	}
	if region = region.Intersect(on.Frame.Bounds()); region.Empty() {
		return Choice{}, errors.New("the region holds no pixel of the screen")
	}
	cut := recording.Sprites{}
	name := cut.Add(on.Frame.Pixels.SubImage(region))
	choice := Choice{Target: screen.Target{By: screen.ByImage, Value: name}, Element: screen.Element{Kind: screen.Image, Bounds: region}, on: on}
	return choice, s.inTurn(ctx, func() error { return s.keep(cut) })
}

// Sprite returns the PNG file of a sprite that the session has cut, or nil.
func (s *Session) Sprite(name string) []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.sprites[name]
}

func (s *Session) keep(cut recording.Sprites) error {
	for name, file := range cut {
		picture, err := screen.Decode(bytes.NewReader(file))
		if err == nil {
			err = s.live.AddSprite(name, picture.Pixels)
		}
		if err != nil {
			return err
		}
		s.mu.Lock()
		s.sprites[name] = file
		s.mu.Unlock()
	}
	return nil
}
