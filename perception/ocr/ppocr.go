package ocr

import (
	"context"
	"os"
	"strconv"
)

func knob(name string, v float64) float64 {
	if f, err := strconv.ParseFloat(os.Getenv(name), 64); err == nil {
		return f
	}
	return v
}

var (
	quickFraming   = framing{side: knob("SIDE", 0.2), above: knob("ABOVE", 0.1), squeeze: knob("SQ", 0.8)}
	carefulFraming = framing{side: knob("SIDE2", 0.25), above: knob("ABOVE2", 0.2), squeeze: knob("SQ2", 1.1)}
	doubt          = knob("DOUBT", 0)
)

// ppocr reads with a quick recogniser, and again with more care where that is unsure.
type ppocr struct {
	first  *recogniser
	larger func(context.Context) (*recogniser, error) // nil if there is none
}

func (*ppocr) name() string { return PPOCR }

func (p *ppocr) read(ctx context.Context, l line, harder bool) ([]glyph, error) {
	if harder {
		best := p.first
		if p.larger != nil {
			var err error
			if best, err = p.larger(ctx); err != nil {
				return nil, err
			}
		}
		return best.read(l, carefulFraming)
	}
	glyphs, err := p.first.read(l, quickFraming)
	mean, least := confidence(glyphs)
	if err != nil || least >= doubt {
		return glyphs, err
	}
	again, err := p.first.read(l, carefulFraming)
	if m, _ := confidence(again); m > mean {
		return again, err
	}
	return glyphs, err
}
