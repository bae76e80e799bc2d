//go:build tesseract

package ocr

import (
	"image"
	"slices"
)

// readAsPrint redraws a line as dark print on white, which is all that Tesseract knows, and reads that.
func readAsPrint(l line, harder bool, recognise func(*image.Gray) ([]glyph, error)) ([]glyph, error) {
	work := workspaces.Get().(*workspace)
	defer workspaces.Put(work)
	w := around(l.ink, 0.15, 0.15)
	height := 36
	width := max(round(w.width/w.height*float64(height)), 1)
	page := image.NewGray(image.Rect(0, 0, width, height))
	for i, p := range work.sample(l.pixels, w, width, height) {
		page.Pix[i] = uint8((int(red(p)) + 2*int(green(p)) + int(blue(p))) / 4)
	}
	s := slices.Sorted(slices.Values(page.Pix))
	if lo, bg, hi := int(s[len(s)/50]), int(s[len(s)/2]), int(s[len(s)-1-len(s)/50]); hi-bg > bg-lo {
		for i := range page.Pix {
			page.Pix[i] = 255 - page.Pix[i]
		}
	}
	glyphs, err := recognise(page)
	for i := range glyphs {
		g := &glyphs[i]
		g.left, g.right = w.left+g.left*w.width/float64(width), w.left+g.right*w.width/float64(width)
	}
	return glyphs, err
}
