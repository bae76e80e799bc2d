package ocr

import (
	"fmt"
	"sync"

	"mobagent/models"
)

const (
	inputHeight = 48
	// stepWidth is how many input columns make one step of the output.
	stepWidth = 8
)

// A recogniser is one of PP-OCR's reading models.
type recogniser struct {
	*models.Session
	classes []string // the blank, the dictionary, then the space
}

// A framing says how a line is laid into the model's input.
type framing struct {
	side, above float64 // margins, in heights of the ink
	squeeze     float64 // the share of its natural width that the line gets; time is in proportion
}

// steps is the length of the model's output for l.
func (f framing) steps(l line) int {
	const fewest = 3 // a blank on each side of one glyph
	return max(round((l.length()+2*f.side)/(1+2*f.above)*inputHeight*f.squeeze/stepWidth), fewest)
}

// A workspace is the memory for reading one line.
type workspace struct {
	sampler
	input, output []float32
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func newRecogniser(files *models.Files) (*recogniser, error) {
	session, err := models.NewSession(files.ONNX, models.SessionOptions{Threads: 1})
	if err != nil {
		return nil, err
	}
	r := &recogniser{Session: session, classes: append(append([]string{""}, files.Dictionary...), " ")}
	if len(session.Inputs) != 1 || len(session.Outputs) != 1 || len(session.Outputs[0].Shape) != 3 {
		err = models.Unavailable("it is not a PP-OCR recogniser")
	} else if classes := session.Outputs[0].Shape[2]; classes != 0 && classes != len(r.classes) {
		err = models.Unavailable("it tells %d characters apart, but its dictionary has %d; they are from different models", classes-2, len(files.Dictionary))
	}
	if err != nil {
		_ = session.Close()
		return nil, err
	}
	return r, nil
}

func (r *recogniser) read(l line, f framing) ([]glyph, error) {
	work := workspaces.Get().(*workspace)
	defer workspaces.Put(work)

	w := around(l.ink, f.side, f.above)
	steps := f.steps(l)
	width := steps * stepWidth
	work.input = fillPlanes(work.input, work.sample(l.pixels, w, width, inputHeight), &recogniserLevels)
	work.output = resized(work.output, steps*len(r.classes))
	err := r.Run(models.NewTensor(work.input, 1, 3, inputHeight, width), models.NewTensor(work.output, 1, steps, len(r.classes)))
	if err != nil {
		return nil, fmt.Errorf("reading a line: %w", err)
	}
	return w.place(decodeCTC(work.output, r.classes), steps), nil
}

// levels maps the bytes of blue, green and red to what a model expects.
type levels [3][256]float32

var recogniserLevels = newLevels([3]float32{0.5, 0.5, 0.5}, [3]float32{0.5, 0.5, 0.5})

func newLevels(mean, deviation [3]float32) (l levels) {
	for c := range l {
		for level := range l[c] {
			l[c][level] = (float32(level)/255 - mean[c]) / deviation[c]
		}
	}
	return l
}

// fillPlanes writes sampled pixels as planes of blue, green and red.
func fillPlanes(planes []float32, pixels []uint64, l *levels) []float32 {
	n := len(pixels)
	planes = resized(planes, 3*n)
	b, g, r := planes[:n], planes[n:][:n], planes[2*n:][:n]
	for i, pixel := range pixels {
		b[i], g[i], r[i] = l[0][blue(pixel)], l[1][green(pixel)], l[2][red(pixel)]
	}
	return planes
}
