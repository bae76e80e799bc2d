//go:build !opencv

package sprite

import (
	"context"
	"image"

	"mobagent/screen"
)

// Available says whether this build can search for sprites.
const Available = false

type matcher struct{}

func newMatcher(*image.RGBA, appearance) *matcher { return &matcher{} }

func (*matcher) find(context.Context, *screen.Frame) ([]screen.Element, error) {
	return nil, ErrUnavailable
}

// Pieces proposes none in this build.
func Pieces(*screen.Frame) []screen.Element { return nil }
