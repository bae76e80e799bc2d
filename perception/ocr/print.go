//go:build tesseract

package ocr

import (
	"image"
	"unicode"
)

// A printing is one way to redraw a line as dark print on white, which is all that Tesseract knows.
type printing struct {
	lightInk bool
	enclosed bool // keep only what a rim of the other shade surrounds, as with outlined lettering
	roomy    bool // with a wider margin, which mends many a short word
}

const (
	// pageHeight is the height at which Tesseract's fast models read, so that they scale nothing.
	pageHeight = 36
	// A reading of surePrint ends the search, and a later printing must beat an earlier one by clearGain.
	surePrint, clearGain = 0.8, 0.03
	// usualPrintings bounds what a strip that holds no text can cost.
	usualPrintings = 3
)

// readAsPrint tries the likeliest printings in turn, until Tesseract is sure of one. Looking harder tries them all.
func readAsPrint(l line, harder bool, recognise func(*image.Gray) ([]glyph, error)) ([]glyph, error) {
	work := workspaces.Get().(*workspace)
	defer workspaces.Put(work)
	lettering := newLettering(&work.sampler, l)

	var best []glyph
	bestScore := 0.0
	for i, p := range lettering.printings() {
		if !harder && (bestScore >= surePrint || i == usualPrintings) {
			break
		}
		sheet, ink := lettering.print(p)
		page, w := layOut(&work.sampler, sheet, ink, p.roomy)
		glyphs, err := recognise(page)
		if err != nil {
			return nil, err
		}
		score, _ := confidence(glyphs)
		// The wrong shade gives a few confident scraps, where real letters are no wider than they are high.
		score *= min((float64(len(glyphs))+0.5)/l.length(), 1)
		if score > bestScore+clearGain || len(best) == 0 {
			best, bestScore = lettering.window.place(w.place(glyphs, page.Rect.Dx()), lettering.size.X), score
		}
	}
	// Tesseract takes a plain capital I for a bar, which starts no sentence.
	if len(best) > 2 && best[0].char == '|' && best[1].char == ' ' && unicode.IsLetter(best[2].char) {
		best[0].char = 'I'
	}
	return best, nil
}

// layOut scales ink to a page. Tesseract invents punctuation in wide side margins, and doubles letters that are stretched.
func layOut(s *sampler, sheet *image.RGBA, ink image.Rectangle, roomy bool) (*image.Gray, window) {
	f := framing{side: 0.12, above: 0.26, squeeze: 0.95}
	if roomy {
		f.above, f.squeeze = 0.4, 0.9
	}
	w := around(ink, f.side, f.above)
	page := image.NewGray(image.Rect(0, 0, max(round(w.width/w.height*pageHeight*f.squeeze), 3), pageHeight))
	for i, pixel := range s.sample(sheet, w, page.Rect.Dx(), pageHeight) {
		page.Pix[i] = red(pixel)
	}
	return page, w
}
