//go:build opencv

package sprite

import (
	"image"
	"math"
	"runtime"

	"gocv.io/x/gocv"
)

// A pyramid holds a frame at full size, half size, quarter size and so on, each made when first asked for.
type pyramid struct {
	levels []*image.RGBA
	axis   rgb
	planes map[int]*image.Gray
}

func newPyramid(pixels *image.RGBA, axis rgb) *pyramid {
	return &pyramid{levels: []*image.RGBA{pixels}, axis: axis, planes: map[int]*image.Gray{}}
}

// levelFor returns the smallest picture in which a length of so many frame pixels is still a pixel or more.
func (p *pyramid) levelFor(length float64) int {
	level := max(0, int(math.Log2(length)))
	for len(p.levels) <= level {
		last := p.levels[len(p.levels)-1]
		half := image.NewRGBA(image.Rectangle{Max: last.Rect.Max.Div(2)})
		if half.Rect.Empty() {
			return len(p.levels) - 1
		}
		withMat(last.Pix, last.Rect.Max, gocv.MatTypeCV8UC4, func(whole gocv.Mat) {
			even := whole.Region(image.Rectangle{Max: half.Rect.Max.Mul(2)})
			defer even.Close()
			withMat(half.Pix, half.Rect.Max, gocv.MatTypeCV8UC4, func(target gocv.Mat) {
				gocv.Resize(even, &target, half.Rect.Max, 0, 0, gocv.InterpolationArea)
			})
		})
		p.levels = append(p.levels, half)
	}
	return level
}

// plane is a level with each colour projected on the axis.
func (p *pyramid) plane(level int) *image.Gray {
	if p.planes[level] == nil {
		pixels := p.levels[level]
		plane := image.NewGray(pixels.Rect)
		r, g, b, zero := int(p.axis.r*256), int(p.axis.g*256), int(p.axis.b*256), int(project(rgb{}, p.axis)*256)
		for i := range plane.Pix {
			c := pixels.Pix[4*i : 4*i+3]
			plane.Pix[i] = uint8((r*int(c[0]) + g*int(c[1]) + b*int(c[2]) + zero) >> 8)
		}
		p.planes[level] = plane
	}
	return p.planes[level]
}

// project gives a colour's place along an axis, from 0 to 255.
func project(c, axis rgb) float64 {
	return c.dot(axis) - 255*(min(axis.r, 0)+min(axis.g, 0)+min(axis.b, 0))
}

// withMat lends pixels to OpenCV without copying them. They must not be empty.
func withMat(pixels []byte, size image.Point, kind gocv.MatType, use func(gocv.Mat)) {
	var pinner runtime.Pinner
	pinner.Pin(&pixels[0])
	defer pinner.Unpin()
	mat, _ := gocv.NewMatFromBytes(size.Y, size.X, kind, pixels) // It fails only when there are none.
	defer mat.Close()
	use(mat)
}
