// Package screens draws app-like screens whose every element is known, for benchmarks and tests.
package screens

import (
	"cmp"
	"image"
	"image/color"
	"math/rand/v2"
	"strconv"
	"strings"

	"mobagent/screen"
)

// A Spec describes a screen. The same Spec always gives the same pixels.
type Spec struct {
	Width, Height int // 1080×2400 if zero
	// Lines is the number of lines of text, with the title, the counter and the button's label; 30 if zero, and at least 4.
	Lines int
	Seed  uint64
	Dark  bool
	// Counter is the number in the toolbar. Raising it gives the same screen after a small change.
	Counter int
}

// A Screen is a drawn Spec.
type Screen struct {
	Frame *screen.Frame
	// Elements is the truth: every text, icon, checkbox and button. A text's bounds are those of its ink.
	Elements []screen.Element
	// CounterBounds holds every pixel that depends on Spec.Counter.
	CounterBounds image.Rectangle
}

const (
	// chromeLines are the title, the counter and the button.
	chromeLines = 3
	// designWidth is the short side in layout units, as on a common phone.
	designWidth = 400
	barHeight   = 56
	margin      = 16
	largestText = 16
)

type theme struct{ page, ink, bar, onBar, accent color.RGBA }

var (
	white = color.RGBA{255, 255, 255, 255}
	light = theme{white, color.RGBA{28, 30, 34, 255}, color.RGBA{25, 90, 190, 255}, white, color.RGBA{25, 90, 190, 255}}
	dark  = theme{color.RGBA{18, 18, 20, 255}, color.RGBA{228, 228, 232, 255}, color.RGBA{44, 46, 52, 255}, white, color.RGBA{20, 130, 100, 255}}
)

var words = strings.Fields(`Account Alarm Album Backup Basket Battery Border Bridge Camera Candle Chapter Circle Coffee Contact
	Design Display Editor Energy Export Family Filter Folder Forest Garden Guide Harbor History Island Journal Kitchen Ladder Letter
	Market Meadow Message Music Network Number Orange Orbit Packet Pepper Planet Player Profile Quarter Recipe Report River Rocket
	Season Shadow Signal Silver Sound Station Storage Summer Ticket Timer Travel Update Valley Volume Wallet Weather Window Winter`)

// Draw draws the screen: a toolbar, a list in as many columns as the lines need, and a button.
func Draw(spec Spec) *Screen {
	size := image.Pt(cmp.Or(spec.Width, 1080), cmp.Or(spec.Height, 2400))
	p := painter{
		pixels: image.NewRGBA(image.Rectangle{Max: size}), theme: light,
		unit: float64(min(size.X, size.Y)) / designWidth, rng: rand.New(rand.NewPCG(spec.Seed, 0)),
	}
	if spec.Dark {
		p.theme = dark
	}
	p.fill(p.pixels.Rect, p.page)
	counter := p.toolbar(spec.Counter)
	footer := size.Y - p.px(barHeight+margin)
	p.list(image.Rect(p.px(margin), p.px(barHeight+margin/2), size.X-p.px(margin), footer), max(1, cmp.Or(spec.Lines, 30)-chromeLines))
	p.button(image.Rect(p.px(margin), footer+p.px(margin/2), size.X-p.px(margin), size.Y-p.px(margin)), "Continue")
	for i := range p.elements {
		p.elements[i].ID = i + 1
	}
	return &Screen{Frame: &screen.Frame{Pixels: p.pixels}, Elements: p.elements, CounterBounds: counter}
}

func (p *painter) toolbar(count int) (counter image.Rectangle) {
	width, middle := p.pixels.Rect.Dx(), p.px(barHeight/2)
	p.fill(image.Rect(0, 0, width, p.px(barHeight)), p.bar)
	face := p.face(18 * p.unit)
	p.icon("back", image.Pt(p.px(28), middle))
	p.text(face, p.word(), image.Pt(p.px(64), middle), p.onBar)
	counter = image.Rect(width-p.px(200), 0, width-p.px(96), p.px(barHeight))
	const digitsThatFit = 1000
	p.text(face, "Cart "+strconv.Itoa(count%digitsThatFit), image.Pt(counter.Min.X+p.px(4), middle), p.onBar)
	p.icon("search", image.Pt(width-p.px(76), middle))
	p.icon("menu", image.Pt(width-p.px(28), middle))
	return counter
}

func (p *painter) list(area image.Rectangle, lines int) {
	// A cell holds a checkbox and a word of eight letters; rows are spaced so that they do not read as a paragraph.
	const cellEms, rowEms = 8.5, 2.1
	columns, em := 1, 0.0
	for n := 1; n <= lines; n++ {
		rows := (lines + n - 1) / n
		if fit := min(largestText*p.unit, float64(area.Dx()/n)/cellEms, float64(area.Dy())/float64(rows)/rowEms); fit > em {
			columns, em = n, fit
		}
	}
	face, rows := p.face(em), (lines+columns-1)/columns
	for i := range lines {
		left := area.Min.X + i%columns*area.Dx()/columns
		middle := area.Min.Y + (2*(i/columns)+1)*area.Dy()/(2*rows)
		if side := int(em * 1.1); i%3 == 0 {
			p.checkbox(image.Rect(left, middle-side/2, left+side, middle-side/2+side), p.rng.IntN(2) == 0)
		}
		at := image.Pt(left+int(2*em), middle)
		p.text(face, p.phrase(face, left+area.Dx()/columns-at.X-int(2*em)), at, p.ink)
	}
}

func (p *painter) word() string { return words[p.rng.IntN(len(words))] }
