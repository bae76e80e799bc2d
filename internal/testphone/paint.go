package testphone

import (
	"image"
	"image/color"
	"image/draw"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

var typeface = sync.OnceValue(func() *opentype.Font {
	parsed, _ := opentype.Parse(goregular.TTF) // It is built in.
	return parsed
})

var (
	accent = color.RGBA{0x1a, 0x63, 0xd8, 0xff}
	grey   = color.RGBA{0x70, 0x74, 0x7a, 0xff}
	pale   = color.RGBA{0xdd, 0xe1, 0xe8, 0xff}
	dark   = color.RGBA{0x1b, 0x1c, 0x20, 0xff}
	light  = color.RGBA{0xfa, 0xfa, 0xfd, 0xff}
)

// A painter draws on the part of a picture that it may touch.
type painter struct {
	*image.RGBA
	dp         func(int) int
	ink, paper color.Color
}

func (s State) paint() *image.RGBA {
	p := painter{RGBA: image.NewRGBA(image.Rectangle{Max: s.space()}), dp: s.dp, ink: dark, paper: light}
	if s.DarkMode {
		p.ink, p.paper = light, dark
	}
	p.fill(p.Rect, p.paper)
	p.text("12:00", image.Rect(s.dp(margin), 0, p.Rect.Max.X, s.dp(statusBar)), 13, p.ink, false)
	p.view(s.layout())
	if s.Secure {
		// The status bar is another window, and may still show.
		p.fill(image.Rect(0, map[bool]int{true: s.dp(statusBar)}[s.API >= 35], p.Rect.Max.X, p.Rect.Max.Y), color.Black)
	}
	p.keyboard(s.keyboardBounds())
	return p.RGBA
}

func (p painter) view(v *view) {
	p.RGBA = p.SubImage(v.bounds).(*image.RGBA)
	box := v.bounds
	switch v.class {
	case textClass:
		size := 17
		if v.id == "heading" {
			size = 22
		}
		p.text(v.text, box, size, p.ink, false)
	case buttonClass:
		p.rounded(box, p.dp(12), accent)
		p.text(v.text, box, 16, color.White, true)
	case fieldClass:
		p.field(v)
	case checkboxClass:
		corner := image.Pt(box.Min.X+p.dp(4), (box.Min.Y+box.Max.Y)/2-p.dp(10))
		p.checkbox(image.Rectangle{corner, corner.Add(image.Pt(p.dp(20), p.dp(20)))}, v.checked)
		box.Min.X += p.dp(40)
		p.text(v.text, box, 17, p.ink, false)
	case backClass:
		// The arrow of Material Icons, on its grid of 24.
		p.polygon(box.Inset(p.dp(12)), p.ink, 20, 11, 7.8, 11, 13.4, 5.4, 12, 4, 4, 12, 12, 20, 13.4, 18.6, 7.8, 13, 20, 13)
	}
	for _, child := range v.children {
		p.view(child)
	}
}

func (p painter) field(v *view) {
	border, width := grey, max(p.dp(1), 1)
	if v.focused {
		border, width = accent, p.dp(2)
	}
	p.rounded(v.bounds, p.dp(6), border)
	p.rounded(v.bounds.Inset(width), p.dp(5), p.paper)
	if inside := v.bounds.Inset(p.dp(12)); v.text == "" {
		p.text(v.hint, inside, 17, grey, false)
	} else {
		p.text(v.text, inside, 17, p.ink, false)
	}
}

func (p painter) checkbox(box image.Rectangle, checked bool) {
	if checked {
		p.rounded(box, p.dp(2), accent)
		p.polygon(box, color.White, 9, 16.2, 4.8, 12, 2.8, 14, 9, 20, 21.5, 7.5, 19.5, 5.5)
		return
	}
	p.rounded(box, p.dp(2), grey)
	p.fill(box.Inset(p.dp(2)), p.paper)
}

func (p painter) keyboard(box image.Rectangle) {
	if box.Empty() {
		return
	}
	p.fill(box, pale)
	rows := []string{"qwertyuiop", "asdfghjkl", "zxcvbnm", " "}
	size := image.Pt(box.Dx()/len(rows[0]), box.Dy()/len(rows))
	for y, row := range rows {
		for x, letter := range row {
			corner := box.Min.Add(image.Pt((box.Dx()-len(row)*size.X)/2+x*size.X, y*size.Y))
			key := image.Rectangle{corner, corner.Add(size)}.Inset(p.dp(3))
			if letter == ' ' {
				key.Min.X, key.Max.X = box.Dx()/4, box.Dx()*3/4
			}
			p.rounded(key, p.dp(4), color.White)
			p.text(string(letter), key, 18, dark, true)
		}
	}
}

func (p painter) fill(box image.Rectangle, paint color.Color) {
	draw.Draw(p.RGBA, box, image.NewUniform(paint), image.Point{}, draw.Src)
}

// text draws one line, halfway down box.
func (p painter) text(line string, box image.Rectangle, size int, ink color.Color, centred bool) {
	face, _ := opentype.NewFace(typeface(), &opentype.FaceOptions{Size: float64(p.dp(size)), DPI: 72})
	pen := font.Drawer{Dst: p.RGBA, Src: image.NewUniform(ink), Face: face}
	pen.Dot = fixed.P(box.Min.X, (box.Min.Y+box.Max.Y+face.Metrics().CapHeight.Round())/2)
	if centred {
		pen.Dot.X += (fixed.I(box.Dx()) - pen.MeasureString(line)) / 2
	}
	pen.DrawString(line)
}

func (p painter) rounded(box image.Rectangle, radius int, paint color.Color) {
	shape := vector.NewRasterizer(box.Dx(), box.Dy())
	w, h, r := float32(box.Dx()), float32(box.Dy()), float32(radius)
	shape.MoveTo(0, r)
	shape.QuadTo(0, 0, r, 0)
	shape.LineTo(w-r, 0)
	shape.QuadTo(w, 0, w, r)
	shape.LineTo(w, h-r)
	shape.QuadTo(w, h, w-r, h)
	shape.LineTo(r, h)
	shape.QuadTo(0, h, 0, h-r)
	p.shape(shape, box, paint)
}

// polygon fills the outline whose x and y are given in 24ths of box.
func (p painter) polygon(box image.Rectangle, paint color.Color, outline ...float32) {
	shape := vector.NewRasterizer(box.Dx(), box.Dy())
	unit := float32(box.Dx()) / 24
	shape.MoveTo(outline[0]*unit, outline[1]*unit)
	for i := 2; i < len(outline); i += 2 {
		shape.LineTo(outline[i]*unit, outline[i+1]*unit)
	}
	p.shape(shape, box, paint)
}

// shape goes through a mask, as a rasterizer does not clip.
func (p painter) shape(shape *vector.Rasterizer, box image.Rectangle, paint color.Color) {
	shape.ClosePath()
	mask := image.NewAlpha(shape.Bounds())
	shape.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	draw.DrawMask(p.RGBA, box, image.NewUniform(paint), image.Point{}, mask, image.Point{}, draw.Over)
}
