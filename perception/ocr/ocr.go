// Package ocr reads lines of text, with PP-OCR or Tesseract.
package ocr

import (
	"image"

	"mobagent/screen"
)

// A Strip is where one line of text lies in a frame.
type Strip struct {
	// Bounds fits the line's ink closely; a reader adds the margin that it needs.
	Bounds image.Rectangle
	// Rise is how many pixels lower a slanted line ends than it starts; Bounds holds all of it.
	Rise int
}

// A Reading is what a strip says. Its text is empty when the strip holds none.
type Reading struct {
	screen.Line
	Confidence float64 // 0 to 1
}
