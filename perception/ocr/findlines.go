package ocr

import (
	"context"
	"fmt"
	"image"
	"math"

	"mobagent/models"
	"mobagent/screen"
)

const (
	// finderSide is the most that a frame's shorter side is scaled to: a phone's smallest text stays ten pixels high.
	finderSide = 640
	// A frame is searched in overlapping parts as wide as that and this high, which keeps a run to about 40 MB.
	finderHeight, finderOverlap = 384, 96
	// finderGrid is what the detector needs its sides to be a multiple of.
	finderGrid = 32
)

var finderLevels = newLevels([3]float32{0.485, 0.456, 0.406}, [3]float32{0.229, 0.224, 0.225})

// FindLines finds lines of text with PP-OCR's detector, as a second opinion when looking harder.
// Without that model, which a Reader that uses Tesseract usually lacks, it finds none.
func (r *Reader) FindLines(ctx context.Context, frame *screen.Frame) ([]Strip, error) {
	size := frame.Bounds().Size()
	if r.options.Engine == Tesseract || !r.has(models.LineFinder) || min(size.X, size.Y) < minInkHeight {
		return nil, nil
	}
	finder, err := loadModel(ctx, r, models.LineFinder, func(files *models.Files) (*models.Session, error) {
		return models.NewSession(files.ONNX, models.SessionOptions{Threads: r.options.Threads})
	})
	if err != nil {
		return nil, err
	}
	scale := min(finderSide/float64(min(size.X, size.Y)), 1)
	scaled := image.Pt(int(math.Ceil(float64(size.X)*scale)), int(math.Ceil(float64(size.Y)*scale)))
	heat := heatMap{size: scaled, values: make([]float32, scaled.X*scaled.Y)}
	var work workspace
	for _, part := range finderParts(scaled) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		width, height := roundUp(part.Dx(), finderGrid), roundUp(part.Dy(), finderGrid)
		w := window{float64(part.Min.X) / scale, float64(part.Min.Y) / scale, float64(width) / scale, float64(height) / scale}
		work.input = fillPlanes(work.input, work.sample(frame.Pixels, w, width, height), &finderLevels)
		work.output = resized(work.output, width*height)
		if err := finder.Run(models.NewTensor(work.input, 1, 3, height, width), models.NewTensor(work.output, 1, 1, height, width)); err != nil {
			return nil, fmt.Errorf("finding lines: %w", err)
		}
		heat.paste(part, work.output, width)
	}
	strips := heat.strips(1 / scale)
	for i := range strips {
		strips[i].Bounds = strips[i].Bounds.Intersect(frame.Bounds())
	}
	return strips, nil
}

func finderParts(size image.Point) []image.Rectangle {
	var parts []image.Rectangle
	for y := 0; y == 0 || y+finderOverlap < size.Y; y += finderHeight - finderOverlap {
		for x := 0; x == 0 || x+finderOverlap < size.X; x += finderSide - finderOverlap {
			parts = append(parts, image.Rect(x, y, min(x+finderSide, size.X), min(y+finderHeight, size.Y)))
		}
	}
	return parts
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }
