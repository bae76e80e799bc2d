package ocr

import (
	"encoding/binary"
	"image"
	"math"
	"slices"
)

// A window is a rectangle whose sides need not fall between pixels.
type window struct {
	left, top, width, height float64
}

// around returns r with margins, given in heights of r.
func around(r image.Rectangle, side, above float64) window {
	height := float64(r.Dy())
	return window{float64(r.Min.X) - side*height, float64(r.Min.Y) - above*height, float64(r.Dx()) + 2*side*height, height * (1 + 2*above)}
}

// place moves glyphs that were read from w, scaled to that many columns, back into its picture.
func (w window) place(glyphs []glyph, columns int) []glyph {
	for i := range glyphs {
		g, scale := &glyphs[i], w.width/float64(columns)
		g.left, g.right = w.left+g.left*scale, w.left+g.right*scale
	}
	return glyphs
}

// A sampler scales windows of pictures with a tent filter, reusing its memory.
// It works on the four channels of a pixel at once, in the 16-bit lanes of a word: ten times as fast as x/image/draw.
type sampler struct {
	across, down []tap
	weights      []uint64
	rows, out    []uint64
}

// A tap is the run of source pixels that one output pixel blends.
type tap struct {
	first   int
	weights []uint64 // they add up to 256
}

const (
	lowBytes = 0x00ff00ff00ff00ff
	halves   = 0x0080008000800080
)

// The channels of a sampled pixel.
func red(pixel uint64) uint8   { return uint8(pixel) }
func green(pixel uint64) uint8 { return uint8(pixel >> 32) }
func blue(pixel uint64) uint8  { return uint8(pixel >> 16) }

// sample returns w of the picture as width×height pixels, valid until the next call. Beyond its edges a picture repeats them.
func (s *sampler) sample(picture *image.RGBA, w window, width, height int) []uint64 {
	s.weights = s.weights[:0]
	s.across = s.taps(s.across[:0], w.left-float64(picture.Rect.Min.X), w.width, width, picture.Rect.Dx())
	s.down = s.taps(s.down[:0], w.top-float64(picture.Rect.Min.Y), w.height, height, picture.Rect.Dy())
	top, last := s.down[0].first, s.down[height-1]
	count := last.first + len(last.weights) - top

	s.rows = resized(s.rows, count*width)
	for y := range count {
		source, row := picture.Pix[(top+y)*picture.Stride:], s.rows[y*width:][:len(s.across)]
		for x, t := range s.across {
			sum, from := uint64(halves), source[4*t.first:]
			for i, weight := range t.weights {
				pixel := uint64(binary.LittleEndian.Uint32(from[4*i:]))
				sum += (pixel | pixel<<24) & lowBytes * weight
			}
			row[x] = sum >> 8 & lowBytes
		}
	}

	s.out = resized(s.out, width*height)
	for y, t := range s.down {
		out := s.out[y*width:][:width]
		for x := range out {
			out[x] = halves
		}
		for i, weight := range t.weights {
			for x, pixel := range s.rows[(t.first-top+i)*width:][:len(out)] {
				out[x] += pixel * weight
			}
		}
		for x := range out {
			out[x] = out[x] >> 8 & lowBytes
		}
	}
	return s.out
}

// taps spreads count outputs over a stretch of an axis that is size pixels long.
func (s *sampler) taps(taps []tap, start, length float64, count, size int) []tap {
	step := length / float64(count)
	// Narrower than the step when shrinking: sharper, and every source pixel still counts.
	radius := max(0.7*step, 1)
	for i := range count {
		centre := min(max(start+(float64(i)+0.5)*step-0.5, 0), float64(size-1))
		first, last := max(int(math.Floor(centre-radius))+1, 0), min(int(math.Ceil(centre+radius))-1, size-1)
		total := 0.0
		for at := first; at <= last; at++ {
			total += radius - math.Abs(float64(at)-centre)
		}
		begin, sum, given := len(s.weights), 0.0, uint64(0)
		for at := first; at <= last; at++ {
			sum += radius - math.Abs(float64(at)-centre)
			due := uint64(sum/total*256 + 0.5)
			s.weights, given = append(s.weights, due-given), due
		}
		taps = append(taps, tap{first, s.weights[begin:]})
	}
	return taps
}

// resized returns a slice of that length with arbitrary contents, in the old one's memory if it fits.
func resized[T any](old []T, length int) []T { return slices.Grow(old[:0], length)[:length] }
