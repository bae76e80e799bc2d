package models

import (
	"errors"
	"fmt"
	"sync"

	ort "github.com/yalue/onnxruntime_go"

	"mobagent/models/onnx"
)

// SessionOptions tunes a Session.
type SessionOptions struct {
	// Threads is how many cores one Run uses; 0 means all that the process may use.
	// For many small runs, 1 with a goroutine a core is fastest.
	Threads int
}

// A Session is a loaded model. It is safe for concurrent use.
type Session struct {
	// Inputs and Outputs are the model's own, in the order that Run takes them.
	Inputs, Outputs []onnx.Port

	closing sync.RWMutex
	native  *ort.DynamicAdvancedSession
}

// NewSession loads the bytes of an ONNX file, starting the runtime if this is its first use.
func NewSession(model []byte, options SessionOptions) (*Session, error) {
	outline, err := onnx.Parse(model)
	if err != nil {
		return nil, Unavailable("%w", err)
	}
	if _, err := StartRuntime(); err != nil {
		return nil, err
	}
	settings, err := ort.NewSessionOptions()
	if err != nil {
		return nil, err
	}
	defer settings.Destroy() //nolint:errcheck // fails only when called twice
	if err := errors.Join(
		settings.SetIntraOpNumThreads(Threads(options.Threads)),
		// A thread that spins while idle takes its core from the next stage.
		settings.AddSessionConfigEntry("session.intra_op.allow_spinning", "0"),
		// A pattern is kept for each shape ever seen, and our shapes vary without end.
		settings.SetMemPattern(false),
		// Failures come back as errors; the log would repeat them on standard error.
		settings.SetLogSeverityLevel(ort.LoggingLevelFatal),
	); err != nil {
		return nil, err
	}
	session := &Session{Inputs: outline.Inputs(), Outputs: outline.Outputs()}
	session.native, err = ort.NewDynamicAdvancedSessionWithONNXData(model, names(session.Inputs), names(session.Outputs), settings)
	if err != nil {
		return nil, Unavailable("ONNX Runtime refused the model: %w", err)
	}
	return session, nil
}

func names(ports []onnx.Port) []string {
	names := make([]string, len(ports))
	for i, port := range ports {
		names[i] = port.Name
	}
	return names
}

// Run takes the model's inputs followed by its outputs, and writes the results into the outputs' buffers.
// Each output must have exactly the shape that the model gives it.
func (s *Session) Run(tensors ...Tensor) error {
	if len(tensors) != len(s.Inputs)+len(s.Outputs) {
		return fmt.Errorf("the model has %d inputs and %d outputs, but was given %d tensors", len(s.Inputs), len(s.Outputs), len(tensors))
	}
	s.closing.RLock()
	defer s.closing.RUnlock()
	if s.native == nil {
		return errors.New("the model is closed")
	}
	values := make([]ort.Value, len(tensors))
	for i, tensor := range tensors {
		value, err := tensor.bind()
		if err != nil {
			return err
		}
		defer value.Destroy() //nolint:errcheck // always nil
		values[i] = value
	}
	return s.native.Run(values[:len(s.Inputs)], values[len(s.Inputs):])
}

// Close waits for runs in progress and frees the model.
func (s *Session) Close() error {
	s.closing.Lock()
	defer s.closing.Unlock()
	native := s.native
	if s.native = nil; native == nil {
		return nil
	}
	return native.Destroy()
}

// A Tensor is a shape laid over a caller's buffer.
type Tensor struct {
	bind func() (ort.Value, error)
}

// NewTensor views the start of data as a tensor. Nothing is copied, and data may be longer than the shape needs.
func NewTensor[T float32 | uint8 | int32 | int64](data []T, shape ...int) Tensor {
	sizes := make(ort.Shape, len(shape))
	for i, size := range shape {
		sizes[i] = int64(size)
	}
	return Tensor{func() (ort.Value, error) { return ort.NewTensor(sizes, data) }}
}
