//go:build !tesseract

package ocr

import (
	"io"

	"mobagent/models"
)

type tesseract struct {
	engine
	io.Closer
}

func newTesseract(string, int) (*tesseract, error) {
	return nil, models.Unavailable("this build has no Tesseract; the one from `make build` has, as does `go build -tags tesseract`")
}
