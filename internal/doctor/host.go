package doctor

import (
	"context"
	"strings"

	"mobagent/executor/browser"
	"mobagent/models"
	"mobagent/perception/ocr"
	"mobagent/perception/sprite"
)

type runtimeCheck struct{}

func (runtimeCheck) Examine(context.Context) []Finding {
	const name = "onnxruntime"
	runtime, err := models.StartRuntime()
	if err != nil {
		return []Finding{problem(name, Failed, err)}
	}
	return []Finding{ok(name, "%s at %s", runtime.Version, runtime.Path)}
}

// textCheck covers both readers of text, since either will do.
type textCheck struct{ modelDir string }

func (c textCheck) Examine(ctx context.Context) []Finding {
	ppocr, tesseract := c.ppocr(ctx), ok(ocr.Tesseract, "reads English")
	if err := c.tryReader(ctx, ocr.Tesseract); err != nil {
		tesseract = problem(ocr.Tesseract, Missing, err)
	}
	if ppocr.Status != OK && tesseract.Status != OK {
		ppocr.Status = Failed
	}
	return []Finding{ppocr, tesseract}
}

func (c textCheck) ppocr(ctx context.Context) Finding {
	store := models.NewStore(c.modelDir, nil)
	var absent []string
	for _, model := range models.Defaults() {
		if store.Path(model) == "" {
			absent = append(absent, model.Name)
		}
	}
	// A folder of the user's own needs only a recogniser.
	hasReader := store.Path(models.TinyReader) != "" || store.Path(models.SmallReader) != ""
	if len(absent) > 0 && (!store.Chosen || !hasReader) {
		return Finding{
			Check: ocr.PPOCR, Status: Missing, Detail: "models not in " + store.Dir + ": " + strings.Join(absent, ", "),
			Remedy: "They are downloaded on first use, or now with `mobagent models pull`",
		}
	}
	if err := c.tryReader(ctx, ocr.PPOCR); err != nil {
		return problem(ocr.PPOCR, Missing, err)
	}
	return ok(ocr.PPOCR, "models in %s", store.Dir)
}

func (c textCheck) tryReader(ctx context.Context, engine string) error {
	reader, err := ocr.Open(ctx, ocr.Options{Engine: engine, ModelDir: c.modelDir, Threads: 1})
	if err != nil {
		return err
	}
	return reader.Close()
}

type spriteCheck struct{}

func (spriteCheck) Examine(context.Context) []Finding {
	if !sprite.Available {
		return []Finding{problem("opencv", Missing, sprite.ErrUnavailable)}
	}
	return []Finding{ok("opencv", "finds image: targets")}
}

type browserCheck struct{}

func (browserCheck) Examine(context.Context) []Finding {
	path, err := browser.Find("")
	if err != nil {
		return []Finding{problem("browser", Missing, err)}
	}
	return []Finding{ok("browser", "%s", path)}
}
