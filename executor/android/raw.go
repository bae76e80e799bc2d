package android

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"regexp"
	"sync"

	"mobagent/screen"
)

// The sizes of a raw capture's header: width, height and format, and from Android 8.1 a colour space.
const (
	shortHeader = 12
	longHeader  = 16
	// lastColourSpace is Display P3.
	lastColourSpace = 2
)

// stripPixels is how many are converted at a time: few enough to stay in the CPU's cache.
const stripPixels = 32 << 10

// A strip is the scratch space of one capture, as it arrives and as RGBA.
type strip struct{ in, out [4 * stripPixels]byte }

var strips = sync.Pool{New: func() any { return new(strip) }}

var (
	errPixelFormat = errors.New("unknown pixel format")
	// errRefused is how some builds answer for a secure window or a dark screen.
	errRefused = errors.New("screencap gave no picture")
	refusal    = regexp.MustCompile(`^\x00*$|^(?:Status: -\d|Failed to take|Capturing failed)`)
)

// A headerError says that the capture's length fits the other size of header, which it holds.
type headerError int

func (e headerError) Error() string { return fmt.Sprintf("the header has %d bytes", int(e)) }

// decodeRaw turns the output of `screencap` into opaque pixels as it arrives. While they equal previous, which may be
// nil, nothing is allocated; if all do, previous is returned. With header zero, its size is guessed.
func decodeRaw(r io.Reader, header int, previous *image.RGBA) (*image.RGBA, error) {
	var head [longHeader]byte
	n, _ := io.ReadFull(r, head[:]) // Whatever ended it, too few bytes are no picture.
	field := func(i int) uint64 { return uint64(binary.LittleEndian.Uint32(head[4*i:])) }
	if count := field(0) * field(1); n < shortHeader || count == 0 || count > screen.MaxPixels {
		rest, _ := io.ReadAll(io.LimitReader(r, 100))
		return nil, noPicture(append(head[:n:n], rest...))
	}
	format, known := pixelFormats[uint32(field(2))]
	if !known {
		return nil, fmt.Errorf("%w %d", errPixelFormat, field(2))
	}
	if header == 0 && (n < longHeader || field(3) > lastColourSpace) {
		header = shortHeader
	}
	if header = cmp.Or(header, longHeader); header == shortHeader {
		r = io.MultiReader(bytes.NewReader(bytes.Clone(head[shortHeader:n])), r)
	}

	bounds := image.Rect(0, 0, int(field(0)), int(field(1)))
	picture, got := readPixels(r, bounds, format, previous)
	extra, _ := io.CopyN(io.Discard, r, longHeader)
	total := min(n, header) + got + int(extra)
	switch fits := total - screen.Area(bounds)*format.depth; fits {
	case header:
		return picture, nil
	case shortHeader, longHeader:
		return nil, headerError(fits)
	}
	return nil, fmt.Errorf("screencap gave %d bytes, which is no picture of %dx%d", total, bounds.Dx(), bounds.Dy())
}

func noPicture(start []byte) error {
	if refusal.Match(start) {
		return errRefused
	}
	return fmt.Errorf("screencap gave no picture but %.100q", start)
}

// readPixels also returns how many bytes came. The picture is nil if they are too few.
func readPixels(r io.Reader, bounds image.Rectangle, format pixelFormat, previous *image.RGBA) (*image.RGBA, int) {
	scratch := strips.Get().(*strip)
	defer strips.Put(scratch)
	picture, count := previous, screen.Area(bounds)
	for done := 0; done < count; done += stripPixels {
		pixels := min(stripPixels, count-done)
		in, from, to := scratch.in[:pixels*format.depth], 4*done, 4*(done+pixels)
		if n, err := io.ReadFull(r, in); err != nil {
			return nil, done*format.depth + n
		}
		if picture != previous {
			format.toRGBA(picture.Pix[from:to], in)
			continue
		}
		out := scratch.out[:to-from]
		if format.toRGBA(out, in); previous == nil || previous.Rect != bounds || !bytes.Equal(out, previous.Pix[from:to]) {
			if picture = image.NewRGBA(bounds); from > 0 {
				copy(picture.Pix, previous.Pix[:from])
			}
			copy(picture.Pix[from:], out)
		}
	}
	return picture, count * format.depth
}
