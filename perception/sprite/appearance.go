package sprite

import (
	"image"
	"image/color"
	"math"
)

// An rgb is a colour in levels from 0 to 255, or the difference between two.
type rgb struct{ r, g, b float64 }

func rgbOf(c color.RGBA) rgb {
	return rgb{float64(c.R), float64(c.G), float64(c.B)}.times(255 / float64(c.A))
}

func (c rgb) plus(d rgb) rgb      { return rgb{c.r + d.r, c.g + d.g, c.b + d.b} }
func (c rgb) minus(d rgb) rgb     { return rgb{c.r - d.r, c.g - d.g, c.b - d.b} }
func (c rgb) times(k float64) rgb { return rgb{c.r * k, c.g * k, c.b * k} }
func (c rgb) dot(d rgb) float64   { return c.r*d.r + c.g*d.g + c.b*d.b }

// power is the mean square of the channels.
func (c rgb) power() float64 { return c.dot(c) / 3 }

// appearance sums up the solid pixels of a sprite.
type appearance struct {
	solidShare float64
	mean       rgb
	spread     float64 // the standard deviation, in levels
	// axis is the mix of channels in which the sprite shows most contrast: red on green has next to none in grey.
	axis rgb
}

func appearanceOf(pixels *image.RGBA) appearance {
	var sum rgb
	var products [3]rgb
	count := 0.0
	eachPixel(pixels, func(_, _ int, pixel color.RGBA) {
		if pixel.A >= solid {
			c := rgbOf(pixel)
			count, sum = count+1, sum.plus(c)
			products = [3]rgb{products[0].plus(c.times(c.r)), products[1].plus(c.times(c.g)), products[2].plus(c.times(c.b))}
		}
	})
	if count == 0 {
		return appearance{}
	}
	look := appearance{solidShare: count / float64(len(pixels.Pix)/4), mean: sum.times(1 / count)}
	var covariance [3]rgb
	for i, mean := range []float64{look.mean.r, look.mean.g, look.mean.b} {
		covariance[i] = products[i].times(1 / count).minus(look.mean.times(mean))
	}
	look.spread = math.Sqrt(max(0, covariance[0].r+covariance[1].g+covariance[2].b) / 3)
	look.axis = mainAxis(covariance)
	return look
}

// mainAxis finds the main eigenvector by power iteration, scaled so that a colour's projection spans 255 levels.
func mainAxis(covariance [3]rgb) rgb {
	axis := rgb{0.3, 0.6, 0.1}
	for range 8 {
		next := rgb{covariance[0].dot(axis), covariance[1].dot(axis), covariance[2].dot(axis)}
		length := math.Abs(next.r) + math.Abs(next.g) + math.Abs(next.b)
		if length < 1e-6 {
			break
		}
		axis = next.times(1 / length)
	}
	return axis
}
