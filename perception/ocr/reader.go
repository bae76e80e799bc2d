// Package ocr reads lines of text from strips of a frame, with PP-OCR or with Tesseract.
package ocr

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"mobagent/models"
	"mobagent/screen"
)

// The engines.
const (
	PPOCR     = "ppocr"
	Tesseract = "tesseract"
)

// ErrBadOption is wrapped by the error for an engine or a language that does not exist.
var ErrBadOption = errors.New("unknown")

// Options configures a Reader. The zero value is right for most uses.
type Options struct {
	// Engine is PPOCR or Tesseract. Empty means PP-OCR where its models can be had, and otherwise Tesseract.
	Engine string
	// Lang is a code such as "ru" or "ja", or Tesseract's name for a language. Empty means Latin scripts and Chinese.
	Lang string
	// ModelDir holds the models; empty means the user's cache.
	ModelDir string
	// Threads is how many lines are read at once; 0 means one for each core that the process may use.
	Threads int
	// Progress is told of downloads, and of Tesseract standing in; it may be nil.
	Progress io.Writer
}

// A Request says how to read. The zero value is an ordinary first look.
type Request struct {
	// Harder spends several times as long, for when a target was not found.
	Harder bool
	// Lang overrides the Reader's language.
	Lang string
	// Cache, if any, answers for strips whose pixels this Reader has read before.
	Cache *Cache
}

// A Reader reads text. It is safe for concurrent use.
type Reader struct {
	options Options
	store   *models.Store
	usual   engine // for options.Lang
	shelf   shelf
	notice  sync.Once
}

// An engine reads one line at a time in one language, and is safe for concurrent use.
type engine interface {
	name() string
	read(ctx context.Context, l line, harder bool) ([]glyph, error)
}

// Open loads what is needed to read options.Lang, downloading it on first use.
func Open(ctx context.Context, options Options) (*Reader, error) {
	options.Engine = strings.ToLower(options.Engine)
	if !slices.Contains([]string{"", PPOCR, Tesseract}, options.Engine) {
		return nil, fmt.Errorf("%w OCR engine %q: choose %s or %s", ErrBadOption, options.Engine, PPOCR, Tesseract)
	}
	options.Threads = models.Threads(options.Threads)
	options.Progress = cmp.Or(options.Progress, io.Discard)
	reader := &Reader{options: options, store: models.NewStore(options.ModelDir, options.Progress)}
	var err error
	if reader.usual, err = reader.engineFor(ctx, options.Lang); err != nil {
		return nil, errors.Join(err, reader.Close())
	}
	return reader, nil
}

// Name is the engine that reads the Reader's own language: PPOCR or Tesseract.
func (r *Reader) Name() string { return r.usual.name() }

// Close frees the models.
func (r *Reader) Close() error { return r.shelf.Close() }

// Read returns one reading for each strip. A reading depends on nothing but its strip and the pixels in and around it.
func (r *Reader) Read(ctx context.Context, frame *screen.Frame, strips []Strip, request Request) ([]Reading, error) {
	chosen := r.usual
	if overrides(request.Lang, r.options.Lang) {
		var err error
		if chosen, err = r.engineFor(ctx, request.Lang); err != nil {
			return nil, err
		}
	}

	// The longest go first, so that no thread is left alone with one at the end.
	order := make([]int, len(strips))
	for i := range order {
		order[i] = i
	}
	length := func(i int) int { return strips[i].Bounds.Dx() / max(strips[i].Bounds.Dy(), 1) }
	slices.SortFunc(order, func(a, b int) int { return length(b) - length(a) })

	readings := make([]Reading, len(strips))
	var taken atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for range min(r.options.Threads, len(strips)) {
		group.Go(func() (err error) {
			for next := int(taken.Add(1)); next <= len(order) && err == nil; next = int(taken.Add(1)) {
				i := order[next-1]
				readings[i], err = readStrip(ctx, chosen, frame.Pixels, strips[i], request)
				readings[i].Engine = chosen.name()
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return readings, nil
}

// minInkHeight is the height in pixels below which a strip is a rule or a speck.
const minInkHeight = 4

func readStrip(ctx context.Context, e engine, pixels *image.RGBA, strip Strip, request Request) (Reading, error) {
	if err := ctx.Err(); err != nil {
		return Reading{}, err
	}
	strip.Bounds = strip.Bounds.Intersect(pixels.Rect)
	if strip.Bounds.Dy() < minInkHeight {
		return blank(strip.Bounds), nil
	}
	l, bounds := cutLine(pixels, strip)
	if l.ink.Dy() < minInkHeight || l.isBlank() {
		return blank(bounds), nil
	}
	return request.Cache.remember(e, l, bounds, request.Harder, func() (Reading, error) {
		var glyphs []glyph
		for _, piece := range l.pieces() {
			read, err := e.read(ctx, piece.line, request.Harder)
			if err != nil {
				return Reading{}, err
			}
			if glyphs = append(glyphs, read...); piece.endsWord {
				glyphs = append(glyphs, glyph{char: ' ', left: float64(piece.ink.Max.X)})
			}
		}
		return newReading(glyphs, l, bounds), nil
	})
}
