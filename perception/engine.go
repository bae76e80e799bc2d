// Package perception turns a frame, and a UI tree when there is one, into an element map.
package perception

import (
	"context"
	"errors"
	"io"
	"sync"

	"golang.org/x/sync/errgroup"

	"mobagent/perception/detect"
	"mobagent/perception/icons"
	"mobagent/perception/ocr"
	"mobagent/perception/yolo"
	"mobagent/screen"
)

// Options configures an Engine. The zero value is right for most uses.
type Options struct {
	// OCR is "ppocr" or "tesseract". Empty means PP-OCR where its models can be had, and otherwise Tesseract.
	OCR string
	// Lang is a code such as "ru" or "ja". Empty means Latin scripts and Chinese.
	Lang string
	// ModelDir holds PP-OCR's models; empty means the user's cache.
	ModelDir string
	// Threads is how many cores a look uses; 0 means all that the process may use.
	Threads int
	// Detector is a model of your own, which runs after the built-in one and stays yours to close.
	Detector Detector
	// DetectorFile is a YOLO model in an ONNX file, to be loaded as Detector.
	DetectorFile string
	// Progress is told of downloads, and of Tesseract standing in; it may be nil.
	Progress io.Writer
}

// A Request says how to look. The zero value is an ordinary look at the pixels alone.
type Request struct {
	// Tree is fused with what the pixels show.
	Tree *screen.Tree
	// Harder looks at more scales and with the larger recogniser, for when a target was not found.
	Harder bool
	// Lang overrides the Engine's language.
	Lang string
}

// An Engine holds the models. It is safe for concurrent use.
type Engine struct {
	detector *detect.Detector
	namer    *icons.Namer
	reader   *ocr.Reader
	own      Detector
	loaded   *yolo.Model // own, if it came from a file
	// spareSurveys lends memory to independent looks.
	spareSurveys sync.Pool
}

// New loads the models, downloading PP-OCR's on first use.
func New(ctx context.Context, options Options) (*Engine, error) {
	if options.Detector != nil && options.DetectorFile != "" {
		return nil, errors.New("give Detector or DetectorFile, not both")
	}
	e := &Engine{own: options.Detector, spareSurveys: sync.Pool{New: func() any { return new(surveys) }}}
	var loading errgroup.Group
	loading.Go(func() (err error) {
		e.reader, err = ocr.Open(ctx, ocr.Options{
			Engine: options.OCR, Lang: options.Lang, ModelDir: options.ModelDir, Threads: options.Threads, Progress: options.Progress,
		})
		return err
	})
	loading.Go(func() (err error) {
		if e.detector, err = detect.New(options.Threads); err == nil {
			e.namer, err = icons.NewNamer()
		}
		return err
	})
	if options.DetectorFile != "" {
		loading.Go(func() (err error) {
			e.loaded, err = yolo.Load(options.DetectorFile, options.Threads)
			e.own = e.loaded
			return err
		})
	}
	if err := loading.Wait(); err != nil {
		return nil, errors.Join(err, e.Close())
	}
	return e, nil
}

// OCR names the engine that reads text: "ppocr" or "tesseract".
func (e *Engine) OCR() string { return e.reader.Name() }

// Look maps a frame, reusing nothing from any other.
func (e *Engine) Look(ctx context.Context, frame *screen.Frame, request Request) (*screen.Map, error) {
	spare := e.spareSurveys.Get().(*surveys)
	defer e.spareSurveys.Put(spare)
	for i := range spare {
		spare[i].Forget()
	}
	return (&Watcher{engine: e, surveys: spare, names: icons.NewCache()}).Look(ctx, frame, request)
}

// Close frees the models.
func (e *Engine) Close() (err error) {
	if e.reader != nil {
		err = e.reader.Close()
	}
	if e.detector != nil {
		err = errors.Join(err, e.detector.Close())
	}
	if e.namer != nil {
		err = errors.Join(err, e.namer.Close())
	}
	if e.loaded != nil {
		err = errors.Join(err, e.loaded.Close())
	}
	return err
}
