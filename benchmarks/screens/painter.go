package screens

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"mobagent/screen"
)

// A painter draws elements and keeps their truth.
type painter struct {
	theme
	pixels   *image.RGBA
	unit     float64 // pixels in a layout unit
	rng      *rand.Rand
	elements []screen.Element
}

var typeface = sync.OnceValues(func() (*opentype.Font, error) { return opentype.Parse(goregular.TTF) })

func (p *painter) face(pixels float64) font.Face {
	parsed, err := typeface()
	if err != nil {
		panic(err) // the font is compiled in
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: pixels, DPI: 72})
	if err != nil {
		panic(err)
	}
	return face
}

func (p *painter) px(units float64) int { return int(math.Round(units * p.unit)) }

func (p *painter) fill(r image.Rectangle, c color.RGBA) {
	draw.Draw(p.pixels, r, image.NewUniform(c), image.Point{}, draw.Src)
}

// phrase returns a word, with up to three more words or numbers as far as they fit in width.
func (p *painter) phrase(face font.Face, width int) string {
	phrase := p.word()
	for range 1 + p.rng.IntN(3) {
		next := strings.ToLower(p.word())
		if p.rng.IntN(4) == 0 {
			next = strconv.Itoa(p.rng.IntN(1000))
		}
		if longer := phrase + " " + next; font.MeasureString(face, longer).Ceil() <= width {
			phrase = longer
		}
	}
	return phrase
}

// write draws text from the middle of its left edge.
func (p *painter) write(face font.Face, text string, at image.Point, ink color.RGBA) screen.Line {
	pen := font.Drawer{Dst: p.pixels, Src: image.NewUniform(ink), Face: face, Dot: fixed.P(at.X, at.Y+face.Metrics().CapHeight.Round()/2)}
	box, _ := pen.BoundString(text)
	pen.DrawString(text)
	return screen.Line{Text: text, Bounds: image.Rect(box.Min.X.Floor(), box.Min.Y.Floor(), box.Max.X.Ceil(), box.Max.Y.Ceil())}
}

func (p *painter) text(face font.Face, text string, at image.Point, ink color.RGBA) {
	line := p.write(face, text, at, ink)
	p.add(screen.Element{Kind: screen.Text, Label: text, Text: text, Lines: []screen.Line{line}, Bounds: line.Bounds})
}

func (p *painter) button(r image.Rectangle, label string) {
	p.fill(r, p.accent)
	face := p.face(largestText * p.unit)
	line := p.write(face, label, screen.Center(r).Sub(image.Pt(font.MeasureString(face, label).Round()/2, 0)), white)
	p.add(screen.Element{Kind: screen.Button, Label: label, Text: label, Lines: []screen.Line{line}, Bounds: r})
}

func (p *painter) checkbox(r image.Rectangle, checked bool) {
	box := screen.Element{Kind: screen.Checkbox, Bounds: r}
	if checked {
		box.Flags = screen.Checked
		p.fill(r, p.accent)
		p.stroke(r, white, []point{{5, 12}, {10, 17}, {19, 7}})
	} else {
		p.fill(r, p.ink)
		p.fill(r.Inset(max(1, r.Dx()/9)), p.page)
	}
	p.add(box)
}

func (p *painter) icon(name string, center image.Point) {
	r := image.Rectangle{Min: center, Max: center}.Inset(-p.px(iconGrid / 2))
	p.stroke(r, p.onBar, iconPaths[name]...)
	p.add(screen.Element{Kind: screen.Icon, Label: name, Icon: name, Bounds: r})
}

func (p *painter) add(e screen.Element) {
	e.Confidence = 1
	p.elements = append(p.elements, e)
}

// A point lies on a square of iconGrid units.
type point struct{ x, y float64 }

const iconGrid = 24

var iconPaths = map[string][][]point{
	"back":   {{{20, 12}, {5, 12}}, {{12, 5}, {5, 12}, {12, 19}}},
	"menu":   {{{4, 7}, {20, 7}}, {{4, 12}, {20, 12}}, {{4, 17}, {20, 17}}},
	"search": {circle(point{9.5, 9.5}, 5.5), {{14, 14}, {19.5, 19.5}}},
}

func circle(center point, radius float64) (path []point) {
	const sides = 32
	for i := range sides + 1 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		path = append(path, point{center.x + radius*cos, center.y + radius*sin})
	}
	return path
}

// stroke draws lines two grid units thick within the square r.
func (p *painter) stroke(r image.Rectangle, ink color.RGBA, paths ...[]point) {
	raster, scale := vector.NewRasterizer(r.Dx(), r.Dy()), float64(r.Dx())/iconGrid
	at := func(x, y float64) (float32, float32) { return float32(x * scale), float32(y * scale) }
	for _, path := range paths {
		for i, to := range path[1:] {
			from := path[i]
			sin, cos := math.Sincos(math.Atan2(to.y-from.y, to.x-from.x))
			raster.MoveTo(at(from.x-cos+sin, from.y-sin-cos))
			raster.LineTo(at(to.x+cos+sin, to.y+sin-cos))
			raster.LineTo(at(to.x+cos-sin, to.y+sin+cos))
			raster.LineTo(at(from.x-cos-sin, from.y-sin+cos))
			raster.ClosePath()
		}
	}
	raster.Draw(p.pixels, r, image.NewUniform(ink), image.Point{})
}
