package sprite

import (
	"image"
	"image/color"
	"image/draw"
	"strings"
	"testing"
)

func TestNewRefusesWhatWouldMatchAnywhere(t *testing.T) {
	plain := func(width, height int, c color.Color) image.Image {
		picture := image.NewRGBA(image.Rect(0, 0, width, height))
		draw.Draw(picture, picture.Rect, image.NewUniform(c), image.Point{}, draw.Src)
		return picture
	}
	for problem, picture := range map[string]image.Image{
		"one plain colour": plain(40, 40, color.White),
		"only 0×0":         plain(40, 40, color.Transparent),
		"only 40×2":        plain(40, 2, color.White),
		"see-through":      plain(40, 40, color.Alpha{A: 150}),
		"over the limit":   plain(5000, 10, color.White),
	} {
		if _, err := New(picture); err == nil || !strings.Contains(err.Error(), problem) {
			t.Errorf("got %v, want %q", err, problem)
		}
	}
}
