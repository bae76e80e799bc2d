package models

import (
	"math"
	"os"
	"slices"
	"sync"
	"testing"

	"mobagent/models/onnx"
)

func loadTiny(t *testing.T) *Files {
	t.Helper()
	files, err := NewStore(os.Getenv("MOBAGENT_MODELS"), nil).read(TinyReader)
	if err != nil {
		t.Fatalf("%v; run `make test`", err)
	}
	return files
}

func open(t *testing.T, model []byte) *Session {
	t.Helper()
	session, err := NewSession(model, SessionOptions{Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return session
}

// readRings runs a recogniser on a row of black rings, one every six steps.
func readRings(session *Session, steps int) ([]float32, error) {
	width, classes := 8*steps, session.Outputs[0].Shape[2]
	input, output := make([]float32, 3*48*width), make([]float32, steps*classes)
	for i := range input {
		radius := math.Hypot(float64(i%width%48-24), float64(i/width%48-24))
		input[i] = float32(min(max(math.Abs(radius-16)-3, -1), 1))
	}
	return output, session.Run(NewTensor(input, 1, 3, 48, width), NewTensor(output, 1, steps, classes))
}

func TestConcurrentRunsOfDifferentShapesGiveWhatLoneOnesDo(t *testing.T) {
	session := open(t, loadTiny(t).ONNX)
	var group sync.WaitGroup
	for steps := 6; steps <= 24; steps += 6 {
		want, err := readRings(session, steps)
		if err != nil || slices.Max(want) < 0.5 {
			t.Fatalf("no result: %v", err)
		}
		group.Go(func() {
			for range 3 {
				if got, err := readRings(session, steps); err != nil || !slices.Equal(got, want) {
					t.Errorf("%d steps differ: %v", steps, err)
				}
			}
		})
	}
	group.Wait()
}

func TestMisuseIsAnError(t *testing.T) {
	session, buffer := open(t, loadTiny(t).ONNX), make([]float32, 3*48*48)
	input := NewTensor(buffer, 1, 3, 48, 48)
	for name, tensors := range map[string][]Tensor{
		"no output":    {input},
		"short buffer": {input, NewTensor(buffer, 1, 6, 6906)},
		"wrong shape":  {input, NewTensor(buffer, 1, 1, 6906)},
	} {
		if session.Run(tensors...) == nil {
			t.Errorf("%s was accepted", name)
		}
	}
	_ = session.Close()
	if _, err := readRings(session, 6); err == nil {
		t.Error("a closed session ran")
	}
	_, err := NewSession(outline(), SessionOptions{})
	wantUnavailable(t, err, "refused the model")
}

func TestQuantizingRewritesTheLargeLayers(t *testing.T) {
	files := loadTiny(t)
	model, err := onnx.Parse(files.ONNX)
	if err != nil {
		t.Fatal(err)
	}
	quantized, layers := model.Quantized()
	if layers != 13 || len(quantized) > len(files.ONNX)/2 || open(t, quantized) == nil {
		t.Errorf("%d layers, in %d bytes", layers, len(quantized))
	}
	exact, err1 := readRings(open(t, files.ONNX), 24)
	if err := new(Store).prepare(TinyReader, files); err != nil {
		t.Fatal(err)
	}
	fast, err2 := readRings(open(t, files.ONNX), 24)
	if err1 != nil || err2 != nil {
		t.Fatal(err1, err2)
	}
	for i := range exact {
		if math.Abs(float64(exact[i]-fast[i])) > 0.15 {
			t.Fatalf("probability %d went from %.2f to %.2f", i, exact[i], fast[i])
		}
	}
}
