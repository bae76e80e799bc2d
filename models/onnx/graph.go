package onnx

import (
	"encoding/binary"
	"math"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
)

// Field numbers and constants, from onnx.proto.
const (
	modelOperators, operatorsDomain, operatorsVersion = 8, 1, 2
	graphValueInfo                                    = 13
	nodeInput, nodeOutput, nodeOperator               = 1, 2, 4
	nodeAttribute, nodeDomain                         = 5, 7
	attributeName, attributeIntegers, attributeType   = 1, 8, 20
	tensorDimensions, tensorElement, tensorBytes      = 1, 2, 9
	float32Element, int8Element, integersAttribute    = 1, 3, 7
)

// runtimeDomain holds ONNX Runtime's own operators.
const runtimeDomain = "com.microsoft"

func bytesField(number protowire.Number, value []byte) field {
	return field{number, protowire.BytesType, value}
}

func textField(number protowire.Number, value string) field { return bytesField(number, []byte(value)) }

func integerField(number protowire.Number, value int) field {
	return field{number, protowire.VarintType, protowire.AppendVarint(nil, uint64(value))}
}

// A node is one operation of a graph.
type node struct {
	operator string
	inputs   []string
	output   string  // the first
	rest     message // every field but the inputs
}

func newNode(domain, operator, output string, inputs ...string) node {
	rest := message{textField(nodeOutput, output), textField(nodeOperator, operator), textField(nodeDomain, domain)}
	return node{operator, inputs, output, rest}
}

func transpose(output, input string, order ...int) node {
	attribute := message{textField(attributeName, "perm"), integerField(attributeType, integersAttribute)}
	for _, axis := range order {
		attribute = append(attribute, integerField(attributeIntegers, axis))
	}
	n := newNode("", "Transpose", output, input)
	n.rest = append(n.rest, bytesField(nodeAttribute, attribute.marshal()))
	return n
}

func (n node) field() field {
	var fields message
	for _, input := range n.inputs {
		fields = append(fields, textField(nodeInput, input))
	}
	return bytesField(graphNode, append(fields, n.rest...).marshal())
}

// nodes lists the graph's operations in order, without those that only rename a value on its way to another.
func (m *Model) nodes() []node {
	var nodes []node
	renamed, outputs := map[string]string{}, m.Outputs()
	for _, fields := range m.graph.children(graphNode) {
		n := node{operator: fields.text(nodeOperator), inputs: fields.texts(nodeInput), output: fields.text(nodeOutput)}
		n.rest = slices.DeleteFunc(fields, func(f field) bool { return f.number == nodeInput })
		for i, input := range n.inputs {
			if original, ok := renamed[input]; ok {
				n.inputs[i] = original
			}
		}
		if n.operator == "Identity" && len(n.inputs) == 1 && !slices.ContainsFunc(outputs, func(p Port) bool { return p.Name == n.output }) {
			renamed[n.output] = n.inputs[0]
		} else {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// A tensor is a stored weight.
type tensor struct {
	name    string
	element int
	shape   []int
	data    []byte
}

func tensorOf(fields message) tensor {
	t := tensor{name: fields.text(tensorName), element: fields.integer(tensorElement), data: fields.bytes(tensorBytes)}
	for _, f := range fields {
		// Whether packed or one to a field, sizes are varints.
		for sizes := f.value; f.number == tensorDimensions && len(sizes) > 0; {
			size, used := protowire.ConsumeVarint(sizes)
			if used < 0 {
				break
			}
			t.shape, sizes = append(t.shape, int(size)), sizes[used:]
		}
	}
	return t
}

// holdsFloats reports whether t is exactly count float32 values, stored as bytes.
func (t tensor) holdsFloats(count int) bool {
	return t.element == float32Element && count > 0 && len(t.data) == 4*count
}

func (t *tensor) float(i int) float32 {
	return math.Float32frombits(binary.LittleEndian.Uint32(t.data[4*i:]))
}

func (t tensor) field() field {
	fields := message{textField(tensorName, t.name), integerField(tensorElement, t.element), bytesField(tensorBytes, t.data)}
	for _, size := range t.shape {
		fields = append(fields, integerField(tensorDimensions, size))
	}
	return bytesField(graphInitializer, fields.marshal())
}
