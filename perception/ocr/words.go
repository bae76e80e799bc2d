package ocr

import (
	"image"
	"math"
	"slices"
)

const (
	// clearlyWider is how much the narrowest space of a line must exceed the widest gap inside a word.
	clearlyWider = 1.25
	// unevenWords is how much wider or narrower than the line's mean a word's glyphs can be, as in "ill" and "MW".
	unevenWords = 2.2
)

// A word is a run of glyphs between spaces. They are the line's own, so moving them moves the line's.
type word []glyph

func wordsOf(glyphs []glyph) (words []word) {
	for len(glyphs) > 0 {
		end := slices.IndexFunc(glyphs, func(g glyph) bool { return g.char == ' ' })
		if end < 0 {
			return append(words, glyphs)
		}
		words, glyphs = append(words, glyphs[:end]), glyphs[end+1:]
	}
	return words
}

func (w word) left() float64  { return w[0].left }
func (w word) right() float64 { return w[len(w)-1].right }

// spread gives the glyphs equal shares from left to right.
func (w word) spread(left, right float64) {
	advance := (right - left) / float64(len(w))
	for i := range w {
		w[i].left, w[i].right = left+float64(i)*advance, left+float64(i+1)*advance
	}
}

// placeWords moves each word of a tidy line to where it is. Tesseract may give one word the box of the whole line,
// and a tap on it would then land on its neighbour.
func placeWords(glyphs []glyph, marks []image.Rectangle, line image.Rectangle) {
	words := wordsOf(glyphs)
	if len(words) < 2 {
		return
	}
	mean := float64(line.Dx()) / float64(len(glyphs))
	fits := func(w word, width float64) bool {
		return width <= unevenWords*mean*float64(len(w)) && (len(w) < 3 || unevenWords*width >= mean*float64(len(w)))
	}
	boxes := wordBoxes(marks, len(words))
	if slices.EqualFunc(words, boxes, func(w word, box image.Rectangle) bool { return fits(w, float64(box.Dx())) }) {
		for i, w := range words {
			if left, right := float64(boxes[i].Min.X), float64(boxes[i].Max.X); max(math.Abs(w.left()-left), math.Abs(w.right()-right)) > mean {
				w.spread(left, right)
			}
		}
	} else if !slices.IsSortedFunc(words, func(w, before word) int { return int(w.left() + mean - before.right()) }) {
		word(glyphs).spread(float64(line.Min.X), float64(line.Max.X))
	}
	for i := 1; i+1 < len(glyphs); i++ {
		if glyphs[i].char == ' ' {
			glyphs[i].left = glyphs[i-1].right
		}
	}
}

// wordBoxes cuts marks into so many words, if their gaps leave no doubt where.
func wordBoxes(marks []image.Rectangle, count int) (boxes []image.Rectangle) {
	if len(marks) < count {
		return nil
	}
	gaps := []int{0}
	for i := 1; i < len(marks); i++ {
		gaps = append(gaps, marks[i].Min.X-marks[i-1].Max.X)
	}
	sorted := slices.Sorted(slices.Values(gaps))
	space := sorted[len(sorted)-count+1]
	if float64(space) < clearlyWider*float64(sorted[len(sorted)-count]) {
		return nil
	}
	for i, mark := range marks {
		if i == 0 || gaps[i] >= space {
			boxes = append(boxes, mark)
		}
		boxes[len(boxes)-1] = boxes[len(boxes)-1].Union(mark)
	}
	return boxes
}
