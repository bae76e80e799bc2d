package ocr

import (
	"image"
	"math"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"mobagent/perception/ink"
)

// A line is level text to be read.
type line struct {
	// pixels holds the ink and its surroundings. Engines see nothing else, which is what makes caching by content exact.
	pixels *image.RGBA
	ink    image.Rectangle
}

// length is in heights of the ink.
func (l line) length() float64 { return float64(l.ink.Dx()) / float64(l.ink.Dy()) }

// isBlank reports whether the line is all one colour, in which Tesseract would still find letters.
func (l line) isBlank() bool {
	const invisible = 3
	first := l.pixels.Pix[l.pixels.PixOffset(l.ink.Min.X, l.ink.Min.Y):]
	for y := l.ink.Min.Y; y < l.ink.Max.Y; y++ {
		for i, level := range l.pixels.Pix[l.pixels.PixOffset(l.ink.Min.X, y):][:4*l.ink.Dx()] {
			if abs(int(level)-int(first[i%4])) > invisible {
				return false
			}
		}
	}
	return true
}

// surroundings is how much is kept around the ink, in heights of it: the widest margin that an engine samples.
const surroundings = 0.3

// cutLine returns the line in a strip, and its bounds in the frame.
func cutLine(frame *image.RGBA, strip Strip) (line, image.Rectangle) {
	thickness := strip.Bounds.Dy() - abs(strip.Rise)
	// The recognisers take a rise of a fifth of a line in their stride.
	if thickness >= minInkHeight && 5*abs(strip.Rise) > thickness {
		level, box := straighten(frame, strip, thickness)
		return newLine(level, fitInk(level, box)), strip.Bounds
	}
	box := fitInk(frame, strip.Bounds)
	if sheet, plain := ink.Around(frame, box); plain {
		// A caret would be read as an l, or swallow the letter that it touches.
		if caret, found := sheet.Caret(); found {
			frame = sheet.Without(caret)
			box = fitInk(frame, box)
		} else {
			box = sheet.Whole()
		}
	}
	return newLine(frame, box), box
}

func newLine(picture *image.RGBA, ink image.Rectangle) line {
	margin := int(math.Ceil(surroundings * float64(ink.Dy())))
	return line{pixels: picture.SubImage(ink.Inset(-margin)).(*image.RGBA), ink: ink}
}

// straighten turns a slanted strip about its centre, into a picture of its own.
func straighten(frame *image.RGBA, strip Strip, thickness int) (level *image.RGBA, ink image.Rectangle) {
	b := strip.Bounds
	length := math.Hypot(float64(b.Dx()), float64(strip.Rise))
	sin, cos := float64(-strip.Rise)/length, float64(b.Dx())/length
	// Letters seldom reach the corners of a slanted line, so its box understates its thickness.
	const understated = 1.25
	ink = image.Rect(0, 0, round(length), max(round(understated*float64(thickness)*cos), 1))
	level = image.NewRGBA(ink.Inset(-thickness / 2))
	// What falls outside the frame takes the colour of a corner that the slant leaves empty.
	corner := b.Min
	if strip.Rise > 0 {
		corner.X = b.Max.X - 1
	}
	draw.Draw(level, level.Rect, image.NewUniform(frame.At(corner.X, corner.Y)), image.Point{}, draw.Src)
	x, y := float64(b.Min.X+b.Max.X)/2, float64(b.Min.Y+b.Max.Y)/2
	draw.ApproxBiLinear.Transform(level, f64.Aff3{
		cos, -sin, float64(ink.Dx())/2 - cos*x + sin*y,
		sin, cos, float64(ink.Dy())/2 - sin*x - cos*y,
	}, frame, frame.Rect, draw.Src, nil)
	return level, ink
}

// maxPieceLength, in line heights, bounds the memory and the attention cost of one run. A phone's widest lines are shorter.
const maxPieceLength = 48

// A piece is a part of a line that is read by itself.
type piece struct {
	line
	endsWord bool
}

// pieces cuts a very long line at its widest gaps.
func (l line) pieces() []piece {
	var pieces []piece
	height := l.ink.Dy()
	for l.ink.Dx() > maxPieceLength*height {
		search := l.ink
		search.Min.X, search.Max.X = l.ink.Min.X+maxPieceLength*height/2, l.ink.Min.X+(maxPieceLength-2)*height
		from, to := widestGap(l.pixels, search)
		head := l
		head.ink.Max.X, l.ink.Min.X = from, to
		// Neither side may see the other's letters in its margin.
		before, after := l.pixels.Rect, l.pixels.Rect
		before.Max.X, after.Min.X = (from+to+1)/2, (from+to)/2
		head.pixels, l.pixels = l.pixels.SubImage(before).(*image.RGBA), l.pixels.SubImage(after).(*image.RGBA)
		pieces = append(pieces, piece{head, 4*(to-from) >= height})
	}
	return append(pieces, piece{line: l})
}

// widestGap returns the longest run of the plainest columns in area.
func widestGap(picture *image.RGBA, area image.Rectangle) (from, to int) {
	plainest, start := 255, area.Min.X
	contrasts := make([]int, area.Dx())
	for i := range contrasts {
		contrasts[i] = contrast(picture, image.Rect(area.Min.X+i, area.Min.Y, area.Min.X+i+1, area.Max.Y))
		plainest = min(plainest, contrasts[i])
	}
	for i, c := range contrasts {
		if x := area.Min.X + i; c > plainest+noiseContrast {
			start = x + 1
		} else if x+1-start > to-from {
			from, to = start, x+1
		}
	}
	return from, to
}

func round(x float64) int { return int(math.Round(x)) }

func abs(x int) int { return max(x, -x) }
