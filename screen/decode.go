package screen

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // registers the format
	_ "image/png"  // registers the format
	"io"
	"os"
	"strings"

	_ "golang.org/x/image/bmp"  // registers the format
	_ "golang.org/x/image/webp" // registers the format
)

// MaxPixels is the size of the largest picture that is decoded: 200 MB as a frame, or a 1440-wide capture ten screens long.
const MaxPixels = 50_000_000

// Load reads a PNG, JPEG, WebP or BMP file. Its errors start with the path.
func Load(path string) (*Frame, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	defer file.Close()
	frame, err := Decode(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return frame, nil
}

// Decode reads a PNG, JPEG, WebP or BMP picture. One of more than MaxPixels is refused from its header.
func Decode(r io.Reader) (*Frame, error) {
	source := &endWatcher{Reader: r}
	var header bytes.Buffer
	config, format, err := image.DecodeConfig(io.TeeReader(source, &header))
	switch {
	case source.failure != nil:
		return nil, source.failure
	case header.Len() == 0:
		return nil, errors.New("the file is empty; expected a PNG, JPEG, WebP or BMP image")
	case errors.Is(err, image.ErrFormat):
		return nil, errors.New("not a PNG, JPEG, WebP or BMP image")
	case err != nil:
		return nil, source.explain(format, err)
	case config.Width <= 0 || config.Height <= 0:
		return nil, fmt.Errorf("the image is %d×%d and has no pixels", config.Width, config.Height)
	case config.Width > MaxPixels/config.Height:
		return nil, fmt.Errorf("the image is %d×%d, over the limit of %d million pixels; crop it or scale it down",
			config.Width, config.Height, MaxPixels/1_000_000)
	}

	picture, _, err := image.Decode(bufio.NewReaderSize(io.MultiReader(&header, source), 64<<10))
	if err != nil {
		return nil, source.explain(format, err)
	}
	if format == "webp" {
		expandVideoRange(picture)
	}
	return NewFrame(picture), nil
}

// An endWatcher notes how its reader ended, since each decoder has its own words for running out of data.
type endWatcher struct {
	io.Reader
	ended   bool
	failure error
}

func (w *endWatcher) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	if errors.Is(err, io.EOF) {
		w.ended = true
	} else if err != nil {
		w.failure = err
	}
	return n, err
}

func (w *endWatcher) explain(format string, err error) error {
	format = strings.ToUpper(format)
	switch {
	case w.failure != nil:
		return w.failure
	case w.ended:
		return fmt.Errorf("the %s image is cut short (truncated); copy or capture it again", format)
	default:
		return fmt.Errorf("the %s image is damaged or of an unsupported kind (%w); save it again as PNG", format, err)
	}
}

// expandVideoRange corrects a lossy WebP, which holds levels from 16 to 235 where image.YCbCr expects 0 to 255.
func expandVideoRange(picture image.Image) {
	var planes *image.YCbCr
	switch p := picture.(type) {
	case *image.YCbCr:
		planes = p
	case *image.NYCbCrA:
		planes = &p.YCbCr
	default:
		return
	}
	stretch := func(plane []uint8, from, to, gain float64) {
		var table [256]uint8
		for level := range table {
			table[level] = uint8(min(max((float64(level)-from)*gain+to+0.5, 0), 255))
		}
		for i, level := range plane {
			plane[i] = table[level]
		}
	}
	stretch(planes.Y, 16, 0, 255.0/219)
	stretch(planes.Cb, 128, 128, 255.0/224)
	stretch(planes.Cr, 128, 128, 255.0/224)
}
