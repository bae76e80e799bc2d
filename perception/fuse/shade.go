package fuse

import (
	"image"
	"slices"
)

const (
	// inkRows and inkColumns sample a box densely enough to hit the middle of some stroke of any text.
	inkRows, inkColumns = 5, 32
	// faintest is the least difference, in levels, that is a mark and not compression noise.
	faintest = 14
)

// A picture is a frame's pixels, read by sparse samples: a pass over all of them would cost more than all of fusion.
type picture struct{ *image.RGBA }

type rgb struct{ r, g, b uint8 }

// at returns the colour of the nearest pixel in the frame.
func (p picture) at(x, y int) rgb {
	i := min(max(y, 0), p.Rect.Max.Y-1)*p.Stride + 4*min(max(x, 0), p.Rect.Max.X-1)
	c := p.Pix[i : i+3]
	return rgb{c[0], c[1], c[2]}
}

func abs(n int) int { return max(n, -n) }

// distance is the largest difference in any channel.
func (c rgb) distance(d rgb) int {
	return max(abs(int(c.r)-int(d.r)), abs(int(c.g)-int(d.g)), abs(int(c.b)-int(d.b)))
}

func (c rgb) peak() int   { return int(max(c.r, c.g, c.b)) }
func (c rgb) chroma() int { return c.peak() - int(min(c.r, c.g, c.b)) }

// median is taken by channel, so that a few stray samples do not count. There must be from 1 to 64 colours.
func median(colors []rgb) rgb {
	if !slices.ContainsFunc(colors, func(c rgb) bool { return c != colors[0] }) {
		return colors[0]
	}
	var channels [3][64]uint8
	for i, c := range colors {
		channels[0][i], channels[1][i], channels[2][i] = c.r, c.g, c.b
	}
	for i := range channels {
		slices.Sort(channels[i][:len(colors)])
	}
	middle := len(colors) / 2
	return rgb{channels[0][middle], channels[1][middle], channels[2][middle]}
}

// A shade is how something is drawn: in what colour, on what, and how crisply.
type shade struct {
	ink, paper rgb
	// sharpness is the steepest step between pixels two apart, over the contrast: about 1 unless blurred.
	sharpness float64
}

func (s shade) contrast() int { return s.ink.distance(s.paper) }

// peak is the brightest channel, which a dimming veil caps.
func (s shade) peak() int { return max(s.ink.peak(), s.paper.peak()) }

// around returns the usual colour along the top and bottom of a box, so many pixels outside it.
func (p picture) around(box image.Rectangle, margin int) rgb {
	const samples = 7
	var rim [2 * samples]rgb
	for i := range samples {
		x := box.Min.X + box.Dx()*(2*i+1)/(2*samples)
		rim[2*i], rim[2*i+1] = p.at(x, box.Min.Y-1-margin), p.at(x, box.Max.Y+margin)
	}
	return median(rim[:])
}

func (p picture) shadeOf(box image.Rectangle) shade {
	s := shade{paper: p.around(box, 1)}
	var samples [inkRows * inkColumns]rgb
	var distances [len(samples)]int
	farthest, steepest := 0, 0
	for row := range inkRows {
		y := box.Min.Y + box.Dy()*(row+1)/(inkRows+1)
		for column := range inkColumns {
			// Each row is shifted, lest all of them miss the same upright strokes.
			x := box.Min.X + box.Dx()*(column*inkRows+row*2%inkRows)/len(samples)
			i, c := row*inkColumns+column, p.at(x, y)
			samples[i], distances[i] = c, c.distance(s.paper)
			if farthest = max(farthest, distances[i]); 4*distances[i] > farthest {
				steepest = max(steepest, c.distance(p.at(x-2, y)), c.distance(p.at(x+2, y)))
			}
		}
	}
	if farthest == 0 {
		return shade{ink: s.paper, paper: s.paper}
	}
	// A few samples of something else, such as a caret or a badge, must not decide.
	var counts [256]int
	for _, d := range distances {
		counts[d]++
	}
	strong := farthest
	for seen := counts[strong]; seen < 4 && 2*strong > farthest; seen += counts[strong] {
		strong--
	}
	inks := samples[:0]
	for i, d := range distances {
		if 8*d >= 7*strong && len(inks) < 15 {
			inks = append(inks, samples[i])
		}
	}
	s.ink, s.sharpness = median(inks), float64(steepest)/float64(farthest)
	return s
}

// isPlain reports whether nothing at all is drawn in a box.
func (p picture) isPlain(box image.Rectangle) bool {
	const rows, columns = 40, 160 // These cross any text that a box of ordinary size can hold.
	box = box.Inset(min(box.Dx(), box.Dy()) / 12)
	first := p.at(box.Min.X, box.Min.Y)
	for y := box.Min.Y; y < box.Max.Y; y += max(2, box.Dy()/rows) {
		for x, step := box.Min.X, max(2, box.Dx()/columns); x < box.Max.X; x += step {
			if p.at(x+y/2%step, y).distance(first) >= faintest {
				return false
			}
		}
	}
	return true
}
