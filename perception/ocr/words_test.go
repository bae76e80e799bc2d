package ocr

import (
	"image"
	"testing"
)

func TestWordsWithTheWholeLinesBoxGoToTheirPlaces(t *testing.T) {
	var marks []image.Rectangle
	for _, x := range []int{0, 20, 40, 60, 80, 100, 160, 180} {
		marks = append(marks, image.Rect(x, 0, x+17, 24))
	}
	for name, marks := range map[string][]image.Rectangle{"on plain ground": marks, "on artwork": nil} {
		var glyphs []glyph
		for _, r := range "CANCEL OK" {
			glyphs = append(glyphs, glyph{char: r})
		}
		words := wordsOf(glyphs)
		words[0].spread(0, 197)
		words[1].spread(150, 197)
		if placeWords(glyphs, marks, image.Rect(0, 0, 197, 24)); words[0].right() > 140 || words[1].left() < 140 {
			t.Errorf("%s: %v", name, glyphs)
		}
	}
}
