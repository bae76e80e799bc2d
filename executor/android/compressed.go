package android

import (
	"bytes"
	"errors"
	"fmt"
	"hash/maphash"
	"image"
	"image/png"
	"io"
	"sync"

	"github.com/klauspost/compress/gzip"

	"mobagent/screen"
)

// maxCompressed is room for a 4K frame of noise.
const maxCompressed = 48 << 20

var (
	// All phones share these, so that one that is not capturing holds nothing but its frame.
	wireBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}
	gzipReaders = sync.Pool{New: func() any { return new(gzip.Reader) }}

	wireSeed = maphash.MakeSeed()
)

// A picture is a decoded capture.
type picture struct {
	pixels *image.RGBA
	wire   uint64 // the hash of the bytes that it came as; zero for a raw one
}

// decode reads a capture. One that shows what previous does shares its pixels.
func decode(r io.Reader, how encoding, header int, previous picture) (next picture, err error) {
	if how == asRaw {
		next.pixels, err = decodeRaw(r, header, previous.pixels)
		return next, err
	}
	wire := wireBuffers.Get().(*bytes.Buffer)
	defer wireBuffers.Put(wire)
	wire.Reset()
	if _, err := wire.ReadFrom(io.LimitReader(r, maxCompressed)); err != nil {
		return next, err
	}
	if wire.Len() == maxCompressed {
		*wire = bytes.Buffer{}
		return next, fmt.Errorf("the compressed capture passes the limit of %d MB", maxCompressed>>20)
	}
	if next.wire = maphash.Bytes(wireSeed, wire.Bytes()); next.wire == previous.wire {
		return previous, nil
	}
	if how == asGzip {
		next.pixels, err = decodeGzip(wire, header, previous.pixels)
	} else {
		next.pixels, err = decodePNG(wire, previous.pixels)
	}
	return next, err
}

func decodeGzip(wire *bytes.Buffer, header int, previous *image.RGBA) (*image.RGBA, error) {
	reader := gzipReaders.Get().(*gzip.Reader)
	defer gzipReaders.Put(reader)
	if err := reader.Reset(wire); err != nil {
		return nil, errors.New("gzip gave nothing compressed")
	}
	pixels, err := decodeRaw(reader, header, previous)
	if err != nil {
		return nil, err
	}
	// The checksum's verdict stays with the reader.
	if _, err := io.CopyN(io.Discard, reader, 1); !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("the compressed capture is damaged: %w", err)
	}
	return pixels, nil
}

func decodePNG(wire *bytes.Buffer, previous *image.RGBA) (*image.RGBA, error) {
	if !bytes.HasPrefix(wire.Bytes(), []byte("\x89PNG")) {
		return nil, noPicture(wire.Bytes())
	}
	if size, err := png.DecodeConfig(bytes.NewReader(wire.Bytes())); err == nil && int64(size.Width)*int64(size.Height) > screen.MaxPixels {
		return nil, fmt.Errorf("screencap gave a PNG of %dx%d, which is no screen", size.Width, size.Height)
	}
	decoded, err := png.Decode(wire)
	if err != nil {
		return nil, fmt.Errorf("screencap gave a damaged PNG: %w", err)
	}
	// Alpha is ignored, as in a raw capture, so that a change of encoding is no change of the screen.
	if straight, is := decoded.(*image.NRGBA); is {
		fromRGBX(straight.Pix, straight.Pix)
		decoded = (*image.RGBA)(straight)
	}
	pixels := screen.NewFrame(decoded).Pixels
	if previous != nil && previous.Rect == pixels.Rect && bytes.Equal(previous.Pix, pixels.Pix) {
		return previous, nil
	}
	return pixels, nil
}
