package ocr

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"os"
	"os/exec"
	"sync"
	"testing"

	xdraw "golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/f64"
	"golang.org/x/image/math/fixed"

	"mobagent/screen"
)

// A style is how a test draws text.
type style struct {
	font                 string // a fontconfig pattern
	size                 float64
	ink, ground, outline color.Color
}

var (
	dayStyle   = style{"Roboto", 36, color.Black, color.White, nil}
	nightStyle = style{"Roboto", 24, color.Gray{0xdd}, color.RGBA{0x20, 0x28, 0x40, 0xff}, nil}
	gameStyle  = style{"DejaVu Sans:bold", 48, color.White, color.RGBA{0xf0, 0xb0, 0x40, 0xff}, color.RGBA{0x40, 0x20, 0x10, 0xff}}
	cjkStyle   = style{"Noto Sans CJK SC", 36, color.Black, color.White, nil}
)

var fonts sync.Map

func (s style) face(t testing.TB) font.Face {
	t.Helper()
	if _, ok := fonts.Load(s.font); !ok {
		path, _ := exec.Command("fc-match", "--format=%{file}", s.font).Output()
		data, _ := os.ReadFile(string(path))
		collection, err := opentype.ParseCollection(data)
		if err != nil {
			t.Fatalf("no font %s; run `make test`", s.font)
		}
		first, _ := collection.Font(0)
		fonts.Store(s.font, first)
	}
	parsed, _ := fonts.Load(s.font)
	face, err := opentype.NewFace(parsed.(*opentype.Font), &opentype.FaceOptions{Size: s.size, DPI: 72})
	if err != nil {
		t.Fatal(err)
	}
	return face
}

// scene draws each text on a row of its own, and returns the exact bounds of their ink.
func (s style) scene(t testing.TB, texts ...string) (*screen.Frame, []Strip) {
	t.Helper()
	face, pitch, width := s.face(t), round(2*s.size), 0
	for _, text := range texts {
		width = max(width, font.MeasureString(face, text).Ceil())
	}
	picture := image.NewRGBA(image.Rect(0, 0, width+2*pitch, (len(texts)+1)*pitch))
	draw.Draw(picture, picture.Rect, image.NewUniform(s.ground), image.Point{}, draw.Src)
	var strips []Strip
	for i, text := range texts {
		write := func(c color.Color, dx, dy int) {
			(&font.Drawer{Dst: picture, Src: image.NewUniform(c), Face: face, Dot: fixed.P(pitch+dx, (i+1)*pitch+dy)}).DrawString(text)
		}
		b, _ := font.BoundString(face, text)
		ink := image.Rect(b.Min.X.Floor(), b.Min.Y.Floor(), b.Max.X.Ceil(), b.Max.Y.Ceil()).Add(image.Pt(pitch, (i+1)*pitch))
		if s.outline != nil {
			for angle := 0.0; angle < 2*math.Pi; angle += math.Pi / 6 {
				write(s.outline, round(3*math.Cos(angle)), round(3*math.Sin(angle)))
			}
			ink = ink.Inset(-3)
		}
		write(s.ink, 0, 0)
		strips = append(strips, Strip{Bounds: ink})
	}
	return screen.NewFrame(picture), strips
}

// slanted draws one text turned clockwise by degrees.
func (s style) slanted(t testing.TB, text string, degrees float64) (*screen.Frame, Strip) {
	level, strips := s.scene(t, text)
	ink, centre := strips[0].Bounds, screen.Center(strips[0].Bounds)
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	x, y, w, h := float64(centre.X), float64(centre.Y), float64(ink.Dx()), float64(ink.Dy())
	picture := image.NewRGBA(image.Rect(0, 0, 600, 400))
	draw.Draw(picture, picture.Rect, image.NewUniform(s.ground), image.Point{}, draw.Src)
	xdraw.BiLinear.Transform(picture, f64.Aff3{cos, -sin, 300 - cos*x + sin*y, sin, cos, 200 - sin*x - cos*y}, level.Pixels, level.Bounds(), draw.Src, nil)
	half := image.Pt(round((w*cos+h*math.Abs(sin))/2), round((w*math.Abs(sin)+h*cos)/2))
	return screen.NewFrame(picture), Strip{image.Rectangle{half.Mul(-1), half}.Add(image.Pt(300, 200)), round(w * sin)}
}
