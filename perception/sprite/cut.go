package sprite

import (
	"context"
	"errors"
	"fmt"
	"image"

	"mobagent/screen"
)

// A BadCutError says that a box is no part of the frame, or holds nothing that could be found again.
type BadCutError struct{ error }

// Cut returns a box of a frame as the picture of a sprite, and every place where that matches in the frame.
// A build that cannot search returns no places.
func Cut(ctx context.Context, frame *screen.Frame, box image.Rectangle) (image.Image, []screen.Element, error) {
	if size := frame.Bounds().Size(); box.Empty() || !box.In(frame.Bounds()) {
		return nil, nil, BadCutError{fmt.Errorf("%d,%d,%d,%d is no part of the %d×%d screen; a box is LEFT,TOP,RIGHT,BOTTOM in pixels",
			box.Min.X, box.Min.Y, box.Max.X, box.Max.Y, size.X, size.Y)}
	}
	picture := frame.Pixels.SubImage(box)
	cut, err := New(picture)
	if err != nil {
		return nil, nil, BadCutError{err}
	}
	matches, err := cut.Find(ctx, frame)
	if err != nil && !errors.Is(err, ErrUnavailable) {
		return nil, nil, err
	}
	return picture, matches, nil
}
