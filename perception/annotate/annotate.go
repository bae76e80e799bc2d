// Package annotate draws an element map over its frame, as numbered boxes.
package annotate

import (
	"image"
	"image/color"
	"image/draw"
	"strconv"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"mobagent/screen"
)

const (
	// digitsPerSide sizes the numbers by the frame, so that they stay legible when the picture is shrunk to fit a window.
	digitsPerSide = 42
	// smallestDigits is the least size, in pixels, at which digits can be told apart.
	smallestDigits = 11
)

var (
	blue   = color.RGBA{0x15, 0x65, 0xc0, 0xff}
	green  = color.RGBA{0x1b, 0x87, 0x3b, 0xff}
	red    = color.RGBA{0xd8, 0x1b, 0x60, 0xff}
	orange = color.RGBA{0xe6, 0x51, 0x00, 0xff}
	purple = color.RGBA{0x7b, 0x1f, 0xa2, 0xff}
	teal   = color.RGBA{0x00, 0x83, 0x8f, 0xff}
	gray   = color.RGBA{0x75, 0x75, 0x75, 0xff}
)

var digits = sync.OnceValues(func() (*opentype.Font, error) { return opentype.Parse(gobold.TTF) })

// Draw returns a copy of the frame with a box around each element and its id beside it.
// Text is blue, buttons green, icons red, fields orange, toggles purple and the rest teal;
// keys and whatever is behind a dialog are grey.
func Draw(frame *screen.Frame, elements []screen.Element) (*image.RGBA, error) {
	size := max(smallestDigits, min(frame.Bounds().Dx(), frame.Bounds().Dy())/digitsPerSide)
	typeface, err := digits()
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: float64(size), DPI: 72})
	if err != nil {
		return nil, err
	}
	picture := image.NewRGBA(frame.Bounds())
	copy(picture.Pix, frame.Pixels.Pix)
	stroke := max(1, size/9)
	for _, e := range elements {
		// The pale rim keeps a box visible on artwork of its own colour.
		outline(picture, e.Bounds.Inset(-stroke-1), stroke+1, color.White)
		outline(picture, e.Bounds.Inset(-stroke), stroke, colorOf(e))
	}
	tags := newTagLayout(frame.Bounds(), elements)
	pen := font.Drawer{Dst: picture, Src: image.White, Face: face}
	for _, e := range elements {
		number := strconv.Itoa(e.ID)
		tag := tags.place(e.Bounds.Inset(-stroke), image.Pt(pen.MeasureString(number).Ceil()+size/3, size))
		fill(picture, tag, colorOf(e))
		pen.Dot = fixed.P(tag.Min.X+size/6, tag.Max.Y-size/8)
		pen.DrawString(number)
	}
	return picture, nil
}

func colorOf(e screen.Element) color.RGBA {
	switch {
	case e.Behind || e.Key:
		return gray
	case e.Kind == screen.Text:
		return blue
	case e.Kind == screen.Button || e.Kind == screen.Link:
		return green
	case e.Kind == screen.Icon:
		return red
	case e.Kind == screen.Input || e.Kind == screen.Select:
		return orange
	case e.Kind.Toggles() || e.Kind == screen.Slider:
		return purple
	}
	return teal
}

// outline draws a border just inside box.
func outline(picture *image.RGBA, box image.Rectangle, width int, c color.Color) {
	fill(picture, image.Rect(box.Min.X, box.Min.Y, box.Max.X, box.Min.Y+width), c)
	fill(picture, image.Rect(box.Min.X, box.Max.Y-width, box.Max.X, box.Max.Y), c)
	fill(picture, image.Rect(box.Min.X, box.Min.Y, box.Min.X+width, box.Max.Y), c)
	fill(picture, image.Rect(box.Max.X-width, box.Min.Y, box.Max.X, box.Max.Y), c)
}

func fill(picture *image.RGBA, box image.Rectangle, c color.Color) {
	draw.Draw(picture, box, image.NewUniform(c), image.Point{}, draw.Src)
}
