package planner

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"regexp"

	"golang.org/x/image/draw"

	"mobagent/planner/llm"
)

// Coordinates is a model's way to name a point of a picture.
type Coordinates string

// The conventions.
const (
	InPixels      Coordinates = "pixels" // of the picture as it was sent
	InThousands   Coordinates = "1000"   // 0 to 1000 across and down
	InThousandsYX Coordinates = "1000-yx"
)

var (
	thousandsModels = regexp.MustCompile(`(?i)qwen-?3|gui-?owl|autoglm`)
	yFirstModels    = regexp.MustCompile(`(?i)gemini`)
)

func coordinatesOf(model string) Coordinates {
	switch {
	case yFirstModels.MatchString(model):
		return InThousandsYX
	case thousandsModels.MatchString(model):
		return InThousands
	}
	return InPixels
}

// A snapshot is a screen as a vision model is sent it. Its methods take nil for none.
type snapshot struct {
	jpeg        []byte
	size, frame image.Point
	coordinates Coordinates
}

func (s *Session) snapshot(model llm.Model, scene Scene, sees bool) *snapshot {
	if !sees || scene.Picture == nil {
		return nil
	}
	picture := scene.Picture(true)
	if picture == nil {
		return nil
	}
	shot := &snapshot{frame: picture.Bounds().Size(), coordinates: s.options.Coordinates}
	if shot.coordinates == "" {
		shot.coordinates = coordinatesOf(model.Name())
	}
	shot.jpeg, shot.size = s.encode(picture, picture.Bounds(), min(s.options.ImageSize, max(shot.frame.X, shot.frame.Y)))
	return shot
}

// encode scales a part of a picture to a longer side.
func (s *Session) encode(picture image.Image, part image.Rectangle, side int) ([]byte, image.Point) {
	size := part.Size().Mul(side).Div(max(part.Dx(), part.Dy()))
	scaled := image.NewRGBA(image.Rect(0, 0, max(1, size.X), max(1, size.Y)))
	draw.BiLinear.Scale(scaled, scaled.Rect, picture, part, draw.Src, nil)
	var encoded bytes.Buffer
	_ = jpeg.Encode(&encoded, scaled, &jpeg.Options{Quality: s.options.ImageQuality}) // a buffer takes every write
	return encoded.Bytes(), scaled.Rect.Max
}

func (p *snapshot) pictures() [][]byte {
	if p == nil {
		return nil
	}
	return [][]byte{p.jpeg}
}

func (p *snapshot) legend() string {
	if p == nil {
		return ""
	}
	return "\n\nThe picture shows this screen with the ids. A point is " + map[Coordinates]string{
		InPixels:      fmt.Sprintf("[x,y] in pixels of the %dx%d picture.", p.size.X, p.size.Y),
		InThousands:   "[x,y], each from 0 to 1000.",
		InThousandsYX: "[y,x], each from 0 to 1000.",
	}[p.coordinates]
}

// place turns a model's point into pixels of the frame.
func (p *snapshot) place(point []*float64) (image.Point, error) {
	if p == nil {
		return image.Point{}, errors.New(`you were shown no picture, so name an element by "id"`)
	} else if len(point) != 2 || point[0] == nil || point[1] == nil {
		return image.Point{}, errors.New("a point is two numbers")
	}
	x, y, space := *point[0], *point[1], image.Pt(1000, 1000)
	switch p.coordinates {
	case InThousandsYX:
		x, y = y, x
	case InPixels:
		space = p.size
	case InThousands:
	}
	// 0,0 is what a model writes when it has no point.
	if x < 0 || y < 0 || x+y <= 2 || x > float64(space.X) || y > float64(space.Y) {
		return image.Point{}, fmt.Errorf("the point %v,%v is not inside %dx%d", x, y, space.X, space.Y)
	}
	return image.Pt(min(p.frame.X-1, int(x*float64(p.frame.X)/float64(space.X))), min(p.frame.Y-1, int(y*float64(p.frame.Y)/float64(space.Y)))), nil
}
