package demo

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
)

// State is the game's own account of what happened to it.
type State struct {
	Seed   int
	Name   string
	Coins  int
	Owned  []string
	Music  bool
	Sailed bool
	// Taps names what each tap hit; "stray" is a tap on nothing.
	Taps []string
}

// rightTaps are the taps that Flow calls for, by the game's names for what they hit.
var rightTaps = []string{
	"Play", "name", "Start", "menu", "Shop", "Buy Lantern", "Confirm", "search", "Buy Compass", "Confirm", "back",
	"settings", "Music", "close", "more", "Set sail",
}

// A Page runs JavaScript, as a browser does.
type Page interface {
	Evaluate(ctx context.Context, expression string, result any) error
}

// ReadState asks the game on a page for its state.
func ReadState(ctx context.Context, page Page) (state State, err error) {
	if err := page.Evaluate(ctx, "game", &state); err != nil {
		return state, fmt.Errorf("asking the game for its state: %w", err)
	}
	return state, nil
}

// Judge says how the game differs from one that Flow played with no wrong tap; nil if it does not.
// Variables are what the flow read from the screen.
func (s State) Judge(variables map[string]string) error {
	for i, tap := range s.Taps {
		switch {
		case i >= len(rightTaps):
			return fmt.Errorf("tap %d, on %q, is one too many", i+1, tap)
		case tap != rightTaps[i]:
			return fmt.Errorf("tap %d was on %q instead of %q", i+1, tap, rightTaps[i])
		}
	}
	switch {
	case len(s.Taps) < len(rightTaps):
		return fmt.Errorf("%q was never tapped", rightTaps[len(s.Taps)])
	case s.Name != "Ada":
		return fmt.Errorf(`the captain is named %q instead of "Ada"`, s.Name)
	case !slices.Equal(s.Owned, []string{"Lantern", "Compass"}):
		return fmt.Errorf("the captain owns %q instead of a lantern and a compass", s.Owned)
	case variables["coins"] != strconv.Itoa(s.Coins):
		return fmt.Errorf("the flow read %q coins, and the captain has %d", variables["coins"], s.Coins)
	case s.Music:
		return errors.New("the music is still on")
	case !s.Sailed:
		return errors.New("the balloon never left")
	}
	return nil
}
