package ocr

import (
	"context"
	"errors"
	"fmt"
	"io"

	"mobagent/models"
)

// engineFor returns the best engine that can be had for a language, loading it on first use.
func (r *Reader) engineFor(ctx context.Context, code string) (engine, error) {
	lang, err := parseLanguage(code)
	if err != nil {
		return nil, err
	}
	return shelved(ctx, &r.shelf, "engine "+code, func() (engine, error) {
		if r.options.Engine == Tesseract {
			return r.openTesseract(ctx, lang)
		}
		first, lack := r.openPPOCR(ctx, lang)
		if lack == nil || r.options.Engine == PPOCR || !errors.Is(lack, models.ErrUnavailable) || ctx.Err() != nil {
			return first, lack
		}
		second, err := r.openTesseract(ctx, lang)
		if err != nil {
			return nil, fmt.Errorf("nothing can read text\n  PP-OCR: %w\n  Tesseract: %w", lack, err)
		}
		r.notice.Do(func() {
			fmt.Fprintf(r.options.Progress, "reading with Tesseract, which is slower and less exact than PP-OCR: %v\n", lack)
		})
		return second, nil
	})
}

func (r *Reader) openTesseract(ctx context.Context, lang language) (engine, error) {
	return shelved(ctx, &r.shelf, "tesseract "+lang.tesseract, func() (engine, error) {
		pool, err := newTesseract(lang.tesseract, r.options.Threads)
		if err != nil {
			return nil, err
		}
		r.shelf.own(pool)
		return pool, nil
	})
}

func (r *Reader) openPPOCR(ctx context.Context, lang language) (engine, error) {
	if lang.model == nil {
		return nil, models.Unavailable("PP-OCR has no model for %q; Tesseract may, with --ocr tesseract", lang.code)
	}
	model := *lang.model
	if model.Name == models.TinyReader.Name && r.store.Chosen && !r.has(model) && r.has(models.SmallReader) {
		model = models.SmallReader
	}
	// What looking harder needs is fetched now, so that no step waits for a download. Reading can do without it.
	fetchAll := !r.store.Chosen || !r.has(model)
	first, err := r.recogniser(ctx, model)
	if err != nil {
		return nil, fmt.Errorf("%w (`mobagent models pull %s` asks the hub again)", err, model.Name)
	}
	for _, other := range models.Defaults() {
		if fetchAll && r.store.Ensure(ctx, other) != nil {
			break
		}
	}
	engine := &ppocr{first: first}
	if model.Name == models.TinyReader.Name && r.has(models.SmallReader) {
		engine.larger = func(ctx context.Context) (*recogniser, error) { return r.recogniser(ctx, models.SmallReader) }
	}
	return engine, ctx.Err()
}

func (r *Reader) has(model models.Model) bool { return r.store.Path(model) != "" }

func (r *Reader) recogniser(ctx context.Context, model models.Model) (*recogniser, error) {
	return loadModel(ctx, r, model, newRecogniser)
}

// largeModelBytes is the size from which loading leaves enough garbage to be worth a collection: the runtime keeps its own copy.
const largeModelBytes = 10 << 20

// loadModel makes a model ready once, and frees it with the Reader.
func loadModel[T io.Closer](ctx context.Context, r *Reader, model models.Model, prepare func(*models.Files) (T, error)) (T, error) {
	return shelved(ctx, &r.shelf, model.Repo, func() (ready T, err error) {
		files, err := r.store.Load(ctx, model)
		if err != nil {
			return ready, err
		}
		if ready, err = prepare(files); err != nil {
			return ready, fmt.Errorf("%s: %w", files.Path, err)
		}
		r.shelf.own(ready)
		if model.Bytes > largeModelBytes {
			models.ReleaseMemory()
		}
		return ready, nil
	})
}
