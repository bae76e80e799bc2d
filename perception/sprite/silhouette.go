//go:build opencv

package sprite

import (
	"image"
	"image/color"
)

const (
	// inkSlack is the difference from the ink, in levels, that compression alone makes.
	inkSlack = 10
	// inkReach is the difference at which a colour has nothing of the ink in it.
	inkReach = 110
	// usualBackdrop is how far a backdrop is taken to lie from the ink, which decides what a soft edge looks like.
	usualBackdrop = 170
)

// A silhouette is a sprite of one colour on transparency. With its transparent parts ignored it would match any patch
// of that colour, so sprite and frame are both redrawn as how near each pixel is to the ink, and those are compared.
type silhouette struct{ ink rgb }

func nearness(difference int) uint8 {
	return uint8(255 - min(255, max(0, difference-inkSlack)*255/(inkReach-inkSlack)))
}

// ofSprite adds a margin, since the backdrop has to show all round the shape.
func (*silhouette) ofSprite(pixels *image.RGBA) *image.RGBA {
	margin := max(1, min(pixels.Rect.Dx(), pixels.Rect.Dy())/10)
	shape := copyOf(pixels, pixels.Rect.Inset(-margin))
	eachPixel(shape, func(x, y int, c color.RGBA) {
		near := nearness(usualBackdrop * int(255-c.A) / 255)
		shape.SetRGBA(x, y, color.RGBA{near, near, near, 255})
	})
	return shape
}

func (s *silhouette) ofFrame(pixels *image.RGBA) *image.RGBA {
	var tables [3][256]uint8
	for channel, ink := range []float64{s.ink.r, s.ink.g, s.ink.b} {
		for level := range 256 {
			tables[channel][level] = nearness(max(level-int(ink), int(ink)-level))
		}
	}
	shape := image.NewRGBA(pixels.Rect)
	for from, to := pixels.Pix, shape.Pix; len(from) >= 4 && len(to) >= 4; from, to = from[4:], to[4:] {
		// Most pixels are far from the ink, and stay as they were made. Nothing reads a frame's alpha.
		if near := min(tables[0][from[0]], tables[1][from[1]], tables[2][from[2]]); near > 0 {
			to[0], to[1], to[2] = near, near, near
		}
	}
	return shape
}
