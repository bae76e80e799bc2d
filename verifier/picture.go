package verifier

import (
	"image"
	"image/color"
	"image/draw"

	"mobagent/screen"
)

var (
	veil      = image.NewUniform(color.NRGBA{128, 128, 128, 170})
	highlight = image.NewUniform(color.RGBA{255, 0, 110, 255})
)

// Picture shows before and after side by side, greyed out except in the regions, which are framed.
func Picture(before, after *screen.Frame, regions []image.Rectangle) *image.RGBA {
	left, right := before.Bounds(), after.Bounds()
	line := max(2, min(right.Dx(), right.Dy())/250)
	right = right.Add(image.Pt(left.Dx()+4*line, 0))
	picture := image.NewRGBA(left.Union(right))
	draw.Draw(picture, picture.Rect, image.Black, image.Point{}, draw.Src)
	for _, side := range []struct {
		frame *screen.Frame
		place image.Rectangle
	}{{before, left}, {after, right}} {
		panel := crop(picture, side.place)
		draw.Draw(panel, side.place, side.frame.Pixels, image.Point{}, draw.Src)
		draw.Draw(panel, side.place, veil, image.Point{}, draw.Over)
		for _, r := range regions {
			frame := r.Add(side.place.Min).Inset(-3 * line).Intersect(side.place)
			inside := frame.Inset(line)
			draw.Draw(panel, frame, highlight, image.Point{}, draw.Src)
			draw.Draw(panel, inside, side.frame.Pixels, inside.Min.Sub(side.place.Min), draw.Src)
		}
	}
	return picture
}
