package ocr

import "context"

// carefulFraming gives every glyph room, at half again the time.
var carefulFraming = framing{side: 0.25, above: 0.14, squeeze: 1.15}

const (
	// A glyph less sure than doubtful sends its line to the larger model, unless the whole line is below hopeless, as icons and artwork are.
	doubtful, hopeless = 0.8, 0.6
	// labelLength, in line heights, is the longest line worth the larger model's fourfold time. Steps aim at labels, not prose.
	labelLength = 12
	// crowdedSteps is the fewest output steps a glyph that leave room for the blank between doubled letters.
	crowdedSteps = 1.8
)

// ppocr reads with a quick recogniser, and again with a larger one where that is unsure.
type ppocr struct {
	first  *recogniser
	larger func(context.Context) (*recogniser, error) // nil if there is none
}

func (*ppocr) name() string { return PPOCR }

func (p *ppocr) read(ctx context.Context, l line, harder bool) ([]glyph, error) {
	if harder {
		return p.readWithBest(ctx, l, carefulFraming)
	}
	f := quickFraming(l.length())
	glyphs, err := p.first.read(l, f)
	missed := len(glyphs) == 0 && l.length() < 2 // a lone digit is sometimes overlooked
	if err == nil && (missed || float64(f.steps(l)) < crowdedSteps*float64(len(glyphs))) {
		f = carefulFraming
		glyphs, err = p.first.read(l, f)
	}
	mean, least := confidence(glyphs)
	if err != nil || p.larger == nil || least >= doubtful || mean < hopeless || len(glyphs) < 2 || l.length() > labelLength {
		return glyphs, err
	}
	second, err := p.readWithBest(ctx, l, f)
	if secondMean, _ := confidence(second); secondMean > mean {
		return second, err
	}
	return glyphs, err
}

func (p *ppocr) readWithBest(ctx context.Context, l line, f framing) ([]glyph, error) {
	if p.larger == nil {
		return p.first.read(l, f)
	}
	larger, err := p.larger(ctx)
	if err != nil {
		return nil, err
	}
	return larger.read(l, f)
}

// quickFraming narrows long lines, which take most of the time and read as well at two thirds of their width.
// Short ones, which are cheap and hold the numbers, are widened a little.
func quickFraming(length float64) framing {
	const short, widest, narrowest = 4, 1.1, 0.62
	return framing{side: 0.2, above: 0.1, squeeze: narrowest + (widest-narrowest)*min(short/length, 1)}
}
