package yolo

import (
	"image"
	"math"
	"slices"

	"mobagent/perception/bilinear"
)

// padding is the grey that these models are trained to see around a picture.
const padding = 114.0 / 255

// A letterbox is a frame scaled to fit a model's input, and centred in it.
type letterbox struct {
	frame, input image.Point
	picture      image.Rectangle // the part of the input that the frame fills
}

func newLetterbox(frame, input image.Point) letterbox {
	scale := min(float64(input.X)/float64(frame.X), float64(input.Y)/float64(frame.Y))
	scaled := func(side int) int { return max(1, int(math.Round(float64(side)*scale))) }
	size := image.Pt(scaled(frame.X), scaled(frame.Y))
	return letterbox{frame, input, image.Rectangle{Max: size}.Add(input.Sub(size).Div(2))}
}

// planes returns the input: red, green and blue, each from 0 to 1.
func (l letterbox) planes(frame *image.RGBA) []float32 {
	small := image.NewRGBA(image.Rectangle{Max: l.picture.Size()})
	bilinear.Scale(small, small.Rect, frame, frame.Rect)
	plane := l.input.X * l.input.Y
	planes := slices.Repeat([]float32{padding}, 3*plane)
	for y := range small.Rect.Dy() {
		in, out := small.Pix[y*small.Stride:], planes[(l.picture.Min.Y+y)*l.input.X+l.picture.Min.X:]
		for x := range small.Rect.Dx() {
			for channel := range 3 {
				out[channel*plane+x] = float32(in[4*x+channel]) / 255
			}
		}
	}
	return planes
}

// inFrame returns the part of a box that lies on the frame, in the frame's pixels.
func (l letterbox) inFrame(b box) image.Rectangle {
	if !(b.left < b.right && b.top < b.bottom) { // also for a NaN
		return image.Rectangle{}
	}
	place := func(at float32, start, length, size int) int {
		return int(math.Round(min(max((float64(at)-float64(start))/float64(length), 0), 1) * float64(size)))
	}
	across := func(x float32) int { return place(x, l.picture.Min.X, l.picture.Dx(), l.frame.X) }
	down := func(y float32) int { return place(y, l.picture.Min.Y, l.picture.Dy(), l.frame.Y) }
	return image.Rect(across(b.left), down(b.top), across(b.right), down(b.bottom))
}
