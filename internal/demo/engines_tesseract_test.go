//go:build tesseract

package demo

var engines = []string{"ppocr", "tesseract"}
