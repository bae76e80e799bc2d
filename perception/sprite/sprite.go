// Package sprite finds a small picture, such as a game's coin, in frames. It needs the build tag opencv.
package sprite

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"os"

	"mobagent/screen"
)

// ErrUnavailable means that this build cannot search for sprites.
var ErrUnavailable = errors.New("image: targets need OpenCV, which this build lacks; `make build` makes one that has it")

const (
	// minSide is the least width and height that hold a shape.
	minSide = 8
	// maxSide is past the longer side of any screen.
	maxSide = 4096
	// solid is the alpha from which a pixel shows the sprite and next to nothing of what is under it.
	solid = 240
	// plainSpread is how far the colours of a plain patch stray from their mean, in levels, through noise alone.
	plainSpread = 6
)

// A Sprite is a picture to look for. It remembers the size at which it was found, and is safe for concurrent use.
type Sprite struct {
	matcher *matcher
}

// Load reads a sprite from a PNG, JPEG, WebP or BMP file. Its errors start with the path.
func Load(path string) (*Sprite, error) {
	frame, err := screen.Load(path)
	if err != nil {
		return nil, err
	}
	// A frame has the right colours but is opaque, so the transparency comes from a second reading.
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	alpha, _, err := image.Decode(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	picture := image.NewRGBA(frame.Bounds())
	draw.DrawMask(picture, picture.Rect, frame.Pixels, image.Point{}, alpha, alpha.Bounds().Min, draw.Src)
	sprite, err := New(picture)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return sprite, nil
}

// New makes a sprite of a picture, whose transparent parts match anything.
func New(picture image.Image) (*Sprite, error) {
	size := picture.Bounds().Size()
	if max(size.X, size.Y) > maxSide {
		return nil, fmt.Errorf("the sprite is %d×%d, over the limit of %d pixels a side; cut out a smaller part", size.X, size.Y, maxSide)
	}
	pixels := copyOf(picture, picture.Bounds())
	pixels = copyOf(pixels, visibleBounds(pixels))
	if size = pixels.Rect.Size(); min(size.X, size.Y) < minSide {
		return nil, fmt.Errorf("the sprite shows only %d×%d pixels; cut out at least %d×%d", size.X, size.Y, minSide, minSide)
	}
	look := appearanceOf(pixels)
	switch {
	case look.solidShare == 0:
		return nil, errors.New("the sprite is see-through all over; cut it from a screenshot instead")
	case look.spread < plainSpread && look.solidShare == 1:
		return nil, errors.New("the sprite is one plain colour, which would match anywhere; cut out a part with its edges or some detail")
	}
	return &Sprite{newMatcher(pixels, look)}, nil
}

// Find returns every place where the frame shows the sprite in its own colours, at half to double its size, in
// reading order. Once it has been found, other sizes are tried only when it is absent at that one.
func (s *Sprite) Find(ctx context.Context, frame *screen.Frame) ([]screen.Element, error) {
	return s.matcher.find(ctx, frame)
}

// copyOf returns a part of a picture, starting at (0,0).
func copyOf(picture image.Image, part image.Rectangle) *image.RGBA {
	pixels := image.NewRGBA(image.Rectangle{Max: part.Size()})
	draw.Draw(pixels, pixels.Rect, picture, part.Min, draw.Src)
	return pixels
}

// visibleBounds leaves out a transparent margin, so that a tap goes to the middle of what shows.
func visibleBounds(pixels *image.RGBA) image.Rectangle {
	var visible image.Rectangle
	eachPixel(pixels, func(x, y int, c color.RGBA) {
		if c.A >= 128 {
			visible = visible.Union(image.Rect(x, y, x+1, y+1))
		}
	})
	return visible
}

func eachPixel(pixels *image.RGBA, visit func(x, y int, c color.RGBA)) {
	for y := range pixels.Rect.Dy() {
		for x := range pixels.Rect.Dx() {
			visit(x, y, pixels.RGBAAt(x, y))
		}
	}
}
