//go:build !tesseract

package ocr

import (
	"errors"
	"strings"
	"testing"

	"mobagent/models"
)

func TestABuildWithoutTesseractSaysWhichHasIt(t *testing.T) {
	if _, err := Open(t.Context(), Options{Engine: Tesseract}); !errors.Is(err, models.ErrUnavailable) || !strings.Contains(err.Error(), "make build") {
		t.Errorf("got %v", err)
	}
}
