// Package yolo runs a user's own detector: an ONNX file in the form that Ultralytics' `yolo export` writes.
package yolo

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"strings"

	"go.yaml.in/yaml/v3"

	"mobagent/models"
	"mobagent/models/onnx"
	"mobagent/screen"
)

const (
	// longestSide bounds the memory of a run; detectors for screens are made at 640 to 1920.
	longestSide = 4096
	// mostAnswers is several times what the largest such model gives.
	mostAnswers = 64 << 20
)

// A Model is a loaded detector. It is safe for concurrent use.
type Model struct {
	session *models.Session
	input   image.Point
	classes []string
	layout  layout
}

// Load reads a model. Zero threads means all that the process may use.
func Load(path string, threads int) (*Model, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, models.Unavailable("the detector cannot be read: %w", err)
	}
	m, err := describe(data)
	if err != nil {
		return nil, models.Unavailable("%s: %w\n  Export it with: yolo export model=NAME.pt format=onnx", path, err)
	}
	if m.session, err = models.NewSession(data, models.SessionOptions{Threads: threads}); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

// describe learns from a file what the model takes and gives.
func describe(data []byte) (*Model, error) {
	outline, err := onnx.Parse(data)
	if err != nil {
		return nil, err
	}
	if task := outline.Metadata("task"); task != "" && task != "detect" {
		return nil, fmt.Errorf("its task is %q, not \"detect\"", task)
	}
	inputs, outputs := outline.Inputs(), outline.Outputs()
	if len(inputs) != 1 || len(outputs) != 1 || len(inputs[0].Shape) != 4 || len(outputs[0].Shape) != 3 {
		return nil, errors.New("it must take one picture and give one table of boxes")
	}
	in, out := inputs[0].Shape, outputs[0].Shape
	if in[0] != 1 || in[1] != 3 || min(in[2], in[3]) < 1 || max(in[2], in[3]) > longestSide {
		return nil, fmt.Errorf("its input is %v, and must be one colour picture of a fixed size, at most %d a side", in, longestSide)
	}
	m := &Model{input: image.Pt(in[3], in[2])}
	if m.classes, err = parseClasses(outline.Metadata("names")); err != nil {
		return nil, err
	}
	finished := outline.Metadata("end2end") == "True" || strings.Contains(outline.Metadata("args"), "'nms': True")
	m.layout = layout{rows: out[1], columns: out[2], finished: finished}
	if !m.layout.fits(len(m.classes)) {
		return nil, fmt.Errorf("its output is %v, which is neither [1 %d N] nor, for a model that removes its own overlaps, [1 N 6]", out, 4+len(m.classes))
	}
	return m, nil
}

// parseClasses reads a Python dictionary such as {0: 'coin', 1: 'gem'}, which is also YAML.
func parseClasses(names string) ([]string, error) {
	var byNumber map[int]string
	if err := yaml.Unmarshal([]byte(names), &byNumber); err != nil || len(byNumber) == 0 {
		return nil, errors.New("its metadata has no `names` such as {0: 'coin', 1: 'gem'}")
	}
	classes := make([]string, len(byNumber))
	for number := range classes {
		if classes[number] = byNumber[number]; classes[number] == "" {
			return nil, fmt.Errorf("its `names` lack class %d", number)
		}
	}
	return classes, nil
}

// Detect returns an element for each box, whose Label is the name of its class.
func (m *Model) Detect(ctx context.Context, frame *screen.Frame) ([]screen.Element, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	fit := newLetterbox(frame.Bounds().Size(), m.input)
	answer := make([]float32, m.layout.rows*m.layout.columns)
	if err := m.session.Run(
		models.NewTensor(fit.planes(frame.Pixels), 1, 3, m.input.Y, m.input.X),
		models.NewTensor(answer, 1, m.layout.rows, m.layout.columns),
	); err != nil {
		return nil, models.Unavailable("the detector failed; its input and output must be 32-bit floats: %w", err)
	}
	var found []screen.Element
	for _, b := range m.layout.boxes(answer) {
		if bounds := fit.inFrame(b); !bounds.Empty() && b.class >= 0 && b.class < len(m.classes) {
			found = append(found, screen.Element{Label: m.classes[b.class], Bounds: bounds, Confidence: float64(b.score)})
		}
	}
	return found, nil
}

// Close frees the model.
func (m *Model) Close() error { return m.session.Close() }
