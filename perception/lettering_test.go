package perception_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"mobagent/perception"
	"mobagent/screen"
)

const fontSize = 32

// A page is a white screen to write on.
type page struct {
	*image.RGBA
	t *testing.T
}

func newPage(t *testing.T) page {
	p := page{image.NewRGBA(image.Rect(0, 0, 720, 1000)), t}
	p.fill(p.Rect, color.White)
	return p
}

func (p page) fill(r image.Rectangle, c color.Color) {
	draw.Draw(p, r, image.NewUniform(c), image.Point{}, draw.Src)
}

// write draws from the left end of a baseline, with so many pixels more between letters, and returns where it ends.
func (p page) write(ttf []byte, text string, x, y, tracking int, ink color.Color) int {
	parsed, err := opentype.Parse(ttf)
	if err != nil {
		p.t.Fatal(err)
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: fontSize, DPI: 72})
	if err != nil {
		p.t.Fatal(err)
	}
	pen := font.Drawer{Dst: p, Src: image.NewUniform(ink), Face: face, Dot: fixed.P(x, y)}
	for _, r := range text {
		pen.DrawString(string(r))
		pen.Dot.X += fixed.I(tracking)
	}
	return pen.Dot.X.Round()
}

// disc fills the pixels within radius of a point, but for those within hole.
func (p page) disc(at image.Point, radius, hole int, c color.Color) {
	for y := -radius; y <= radius; y++ {
		for x := -radius; x <= radius; x++ {
			if d := x*x + y*y; d <= radius*radius && d >= hole*hole {
				p.Set(at.X+x, at.Y+y, c)
			}
		}
	}
}

// each checks the page's map from both readers.
func (p page) each(check func(t *testing.T, m *screen.Map)) {
	for _, reader := range []string{"ppocr", "tesseract"} {
		p.t.Run(reader, func(t *testing.T) {
			m, err := newEngine(t, reader).Look(t.Context(), &screen.Frame{Pixels: p.RGBA}, perception.Request{})
			if err != nil {
				t.Fatal(err)
			}
			check(t, m)
		})
	}
}

func labelled(m *screen.Map, label string) (screen.Match, error) {
	return screen.Finder{Map: m}.One(screen.Target{By: screen.ByLabel, Value: label})
}

func TestAGapPartsTextsAndASpaceNeverDoes(t *testing.T) {
	p, x := newPage(t), 30
	apart := []string{"Cancel", "Not saved", "Next", "570", "Open"}
	for _, text := range apart {
		x = p.write(goregular.TTF, text, x, 200, 0, color.Black) + fontSize*9/10
	}
	p.write(gomono.TTF, "Delete Account", 30, 350, 0, color.Black)
	p.write(gomono.TTF, "RESET ALL DATA", 30, 500, 7, color.Black)
	p.write(goregular.TTF, "GAME OVER", 30, 650, 8, color.Black)
	p.write(goregular.TTF, "unconfirmed", p.write(goregular.TTF, "Booking", 30, 800, 0, color.Black)+fontSize*9/10, 800, 0, color.Black)
	p.write(goregular.TTF, "$25", p.write(goregular.TTF, "$20 ", 30, 900, 0, color.Black), 900, 0, color.RGBA{220, 0, 0, 255})
	p.write(goregular.TTF, "Sent", p.write(goregular.TTF, "Not ", 400, 900, 0, color.Black), 900, 0, color.RGBA{220, 0, 0, 255})
	p.each(func(t *testing.T, m *screen.Map) {
		for _, label := range append(apart, "$20", "Delete account", "Reset all data", "Game over", "Next 570") {
			if _, err := labelled(m, label); err != nil {
				t.Errorf("%s: %v", label, err)
			}
		}
		for _, label := range []string{"saved", "Sent", "Delete", "Reset", "Data", "Game", "unconfirmed"} {
			if _, err := labelled(m, label); err == nil {
				t.Errorf("%q matches among %q", label, texts(m.Elements))
			}
		}
	})
}

func TestEveryKeyOfAKeypadIsFoundByItsDigit(t *testing.T) {
	p, places := newPage(t), map[string]image.Point{}
	for i := range 12 {
		at, label := image.Pt(200+i%3*150, 250+i/3*150), fmt.Sprint((i+1)%10)
		p.disc(at, 40, 0, color.RGBA{120, 60, 190, 255})
		switch i {
		case 10:
			label = "-"
			p.fill(image.Rect(-10, -1, 10, 2).Add(at), color.White)
		case 11:
			label = "="
			p.fill(image.Rect(-10, -5, 10, -2).Add(at), color.White)
			p.fill(image.Rect(-10, 3, 10, 6).Add(at), color.White)
		default:
			p.write(goregular.TTF, label, at.X-9, at.Y+12, 0, color.White)
		}
		places[label] = at
	}
	p.each(func(t *testing.T, m *screen.Map) {
		for label, at := range places {
			if match, err := labelled(m, label); err != nil || !at.In(match.Bounds) {
				t.Errorf("%s: %v at %v", label, err, match.Bounds)
			}
		}
	})
}

func TestACaretOrARadioButtonIsNoLetter(t *testing.T) {
	p, want := newPage(t), []string{"Eve", "Ada", "41", "$4", "Large"}
	for i, text := range want[:4] {
		y := 200 + 120*i
		end := p.write(goregular.TTF, text, 60, y, 0, color.Black)
		if i < 3 {
			p.fill(image.Rect(end, y-31, end+2, y+8), color.Black)
		}
	}
	p.disc(image.Pt(60, 788), 14, 12, color.Gray{100})
	p.write(goregular.TTF, "Large", 88, 800, 0, color.Black)
	p.each(func(t *testing.T, m *screen.Map) {
		if got := texts(m.Elements); !slices.Equal(got, want) {
			t.Errorf("read %q", got)
		}
	})
}
