// Package onnx reads and edits the few parts of an ONNX file that mobagent needs, without copying its weights.
package onnx

import (
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
)

// A message is a protocol buffer split into its fields, so that those we do not know survive an edit.
type message []field

type field struct {
	number protowire.Number
	kind   protowire.Type
	value  []byte // without its length, for the kind that has one
}

func parseMessage(data []byte) (message, error) {
	var fields message
	for len(data) > 0 {
		number, kind, tagSize := protowire.ConsumeTag(data)
		if tagSize < 0 {
			return nil, protowire.ParseError(tagSize)
		}
		data = data[tagSize:]
		size := protowire.ConsumeFieldValue(number, kind, data)
		if size < 0 {
			return nil, protowire.ParseError(size)
		}
		value := data[:size]
		if kind == protowire.BytesType {
			value, _ = protowire.ConsumeBytes(value)
		}
		fields, data = append(fields, field{number, kind, value}), data[size:]
	}
	return fields, nil
}

func (m message) marshal() []byte {
	size := 0
	for _, f := range m {
		size += protowire.SizeTag(f.number) + protowire.SizeBytes(len(f.value))
	}
	data := make([]byte, 0, size)
	for _, f := range m {
		data = protowire.AppendTag(data, f.number, f.kind)
		if f.kind == protowire.BytesType {
			data = protowire.AppendVarint(data, uint64(len(f.value)))
		}
		data = append(data, f.value...)
	}
	return data
}

// bytes returns the last field of that number.
func (m message) bytes(number protowire.Number) []byte {
	for _, f := range slices.Backward(m) {
		if f.number == number {
			return f.value
		}
	}
	return nil
}

func (m message) text(number protowire.Number) string { return string(m.bytes(number)) }

func (m message) texts(number protowire.Number) []string {
	var texts []string
	for _, f := range m {
		if f.number == number {
			texts = append(texts, string(f.value))
		}
	}
	return texts
}

func (m message) integer(number protowire.Number) int {
	value, _ := protowire.ConsumeVarint(m.bytes(number))
	return int(value)
}

// child returns an empty message where the field is absent or malformed; the runtime refuses such a file later.
func (m message) child(number protowire.Number) message {
	child, _ := parseMessage(m.bytes(number))
	return child
}

func (m message) children(number protowire.Number) []message {
	var children []message
	for _, f := range m {
		if f.number == number {
			child, _ := parseMessage(f.value)
			children = append(children, child)
		}
	}
	return children
}
