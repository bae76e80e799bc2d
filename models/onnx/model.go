package onnx

import (
	"errors"
	"fmt"
)

// Field numbers, from onnx.proto.
const (
	modelGraph, modelMetadata                            = 7, 14
	graphNode, graphInitializer, graphInput, graphOutput = 1, 5, 11, 12
	entryKey, entryValue                                 = 1, 2
	valueName, valueType                                 = 1, 2
	typeTensor, tensorTypeShape                          = 1, 2
	shapeDimension, dimensionValue                       = 1, 1
	tensorName                                           = 8
)

// A Model is a parsed ONNX file.
type Model struct {
	file, graph message
}

// A Port is an input or an output of a model.
type Port struct {
	Name  string
	Shape []int // 0 where the size is chosen at run time
}

// Parse reads the outline of an ONNX file. The model keeps referring to data.
func Parse(data []byte) (*Model, error) {
	file, err := parseMessage(data)
	if err != nil {
		return nil, fmt.Errorf("not an ONNX model, or one that is cut short: %w", err)
	}
	model := &Model{file: file, graph: file.child(modelGraph)}
	if len(model.Outputs()) == 0 {
		return nil, errors.New("not an ONNX model: it has no graph with outputs")
	}
	return model, nil
}

// Metadata returns the value that the file's author stored under key, or "".
func (m *Model) Metadata(key string) string {
	for _, entry := range m.file.children(modelMetadata) {
		if entry.text(entryKey) == key {
			return entry.text(entryValue)
		}
	}
	return ""
}

// SetMetadata stores a value under a key that the file does not have yet.
func (m *Model) SetMetadata(key, value string) {
	m.file = append(m.file, bytesField(modelMetadata, message{textField(entryKey, key), textField(entryValue, value)}.marshal()))
}

// Inputs lists what a run must be given. Older files list their weights as inputs too; those are left out.
func (m *Model) Inputs() []Port {
	weights := map[string]bool{}
	for _, tensor := range m.graph.children(graphInitializer) {
		weights[tensor.text(tensorName)] = true
	}
	var ports []Port
	for _, value := range m.graph.children(graphInput) {
		if port := portOf(value); !weights[port.Name] {
			ports = append(ports, port)
		}
	}
	return ports
}

// Outputs lists what a run gives.
func (m *Model) Outputs() []Port {
	var ports []Port
	for _, value := range m.graph.children(graphOutput) {
		ports = append(ports, portOf(value))
	}
	return ports
}

func portOf(value message) Port {
	port := Port{Name: value.text(valueName)}
	for _, dimension := range value.child(valueType).child(typeTensor).child(tensorTypeShape).children(shapeDimension) {
		port.Shape = append(port.Shape, max(dimension.integer(dimensionValue), 0))
	}
	return port
}
