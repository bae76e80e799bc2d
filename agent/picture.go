package agent

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/png"
	"os"
	"path/filepath"

	"mobagent/executor"
	"mobagent/screen"
	"mobagent/verifier"
)

// screenshot takes the settled screen for the step's report, and saves it if the step names a file.
func (t *turn) screenshot(ctx context.Context) error {
	frame, err := t.verifier.Settle(ctx)
	if t.view = nil; err != nil || t.step.File == "" {
		return err
	}
	if t.step.Full {
		if frame, err = t.wholePage(ctx); err != nil {
			return err
		}
	}
	if frame = t.withoutSecrets(ctx, frame); frame == nil {
		return errors.New("a secret may be on the screen, and there is no telling where")
	}
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, frame.Pixels); err != nil {
		return err
	}
	path := t.sight.flow.Path(t.step.File)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	t.report.Detail = path
	return os.WriteFile(path, file.Bytes(), 0o666)
}

// wholePage refuses a page that holds a secret: the places that are painted out are those of the screen.
func (t *turn) wholePage(ctx context.Context) (*screen.Frame, error) {
	if len(t.options.Secrets) > 0 {
		texts, err := t.sight.dom.Inspect(ctx, executor.Query{By: screen.ByCSS, Value: "body, input, textarea"}, "text", "")
		if err != nil {
			return nil, err
		}
		for _, text := range texts {
			if t.secrets.In(*text) {
				return nil, errors.New("the page shows a secret, which only a screenshot without `full` can paint out")
			}
		}
	}
	return t.page().CapturePage(ctx)
}

// screenFits returns the test of whether the screen looks like the step's picture.
func (t *turn) screenFits() (func(context.Context) (bool, string, error), error) {
	picture, err := screen.Load(t.sight.flow.Path(t.step.File))
	return func(ctx context.Context) (bool, string, error) {
		frame, err := t.verifier.Settle(ctx)
		if t.view = nil; err != nil {
			return false, "", err
		}
		difference := verifier.Compare(picture, frame)
		if difference.Resized {
			// An error, since `expect not screen` would pass whatever the screen showed.
			want, is := picture.Bounds().Size(), frame.Bounds().Size()
			return false, "", fmt.Errorf("the picture is %d×%d and the screen %d×%d; save one of this device with `screenshot`", want.X, want.Y, is.X, is.Y)
		}
		if t.isPhone() {
			difference = difference.WithoutStatusBar(frame.Bounds())
		}
		if t.report.Changed = difference.Regions; !difference.Changed() || 100*difference.Ratio <= t.step.Tolerance {
			return true, "the screen looks like the picture", nil
		}
		first := difference.Regions[0].Min
		return false, fmt.Sprintf("%.2g%% of the screen differs from the picture, starting at %d,%d", 100*difference.Ratio, first.X, first.Y), nil
	}, err
}
