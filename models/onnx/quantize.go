package onnx

import (
	"encoding/binary"
	"math"
	"slices"
)

// The runs of operations that are rewritten, as Paddle exports them.
var (
	// feedForward is a 1×1 convolution, a GELU written out, and another 1×1 convolution.
	feedForward = []string{"Conv", "Add", "Div", "Erf", "Add", "Mul", "Mul", "Conv", "Add"}
	classifier  = []string{"MatMul", "Add", "Softmax"}
)

// fewestWeights is the size of layer below which converting its input costs more than 8-bit arithmetic saves.
const fewestWeights = 9000

// Quantized returns a PP-OCRv6 recogniser whose largest layers multiply 8-bit integers, and how many layers do.
// Each run takes its scale from its own input, so no calibration is needed. Layers are known by the order of their
// operations alone: use it on files whose results have been checked.
func (m *Model) Quantized() (file []byte, layers int) {
	q := quantizer{weights: map[string]tensor{}}
	for _, fields := range m.graph.children(graphInitializer) {
		t := tensorOf(fields)
		q.weights[t.name] = t
	}
	var nodes []node
	for rest := m.nodes(); len(rest) > 0; {
		replacement, used := q.rewrite(rest)
		nodes, rest = append(nodes, replacement...), rest[used:]
	}

	var graph message
	needed := map[string]bool{}
	for _, n := range nodes {
		graph = append(graph, n.field())
		for _, input := range n.inputs {
			needed[input] = true
		}
	}
	for _, f := range m.graph {
		fields, _ := parseMessage(f.value)
		unused := f.number == graphInitializer && !needed[fields.text(tensorName)]
		if f.number != graphNode && f.number != graphValueInfo && !unused {
			graph = append(graph, f)
		}
	}
	whole := slices.DeleteFunc(slices.Clone(m.file), func(f field) bool { return f.number == modelGraph })
	operators := message{textField(operatorsDomain, runtimeDomain), integerField(operatorsVersion, 1)}
	whole = append(whole, bytesField(modelOperators, operators.marshal()), bytesField(modelGraph, append(graph, q.added...).marshal()))
	return whole.marshal(), q.layers
}

type quantizer struct {
	weights map[string]tensor
	added   message
	layers  int
}

// rewrite returns what stands for the first few of the nodes, and how many those are.
func (q *quantizer) rewrite(nodes []node) ([]node, int) {
	if startsWith(nodes, feedForward) {
		widen, ok1 := q.layer(nodes[0], nodes[1])
		narrow, ok2 := q.layer(nodes[7], nodes[8])
		if out := nodes[8].output; ok1 && ok2 {
			// Integer products want the channels last.
			return []node{
				transpose(out+"/rows", nodes[0].inputs[0], 0, 2, 3, 1),
				q.product(out+"/wide", out+"/rows", widen),
				newNode(runtimeDomain, "Gelu", out+"/bent", out+"/wide"),
				q.product(out+"/narrow", out+"/bent", narrow),
				transpose(out, out+"/narrow", 0, 3, 1, 2),
			}, len(feedForward)
		}
	}
	if startsWith(nodes, classifier) {
		if scores, ok := q.layer(nodes[0], nodes[1]); ok {
			return []node{q.product(nodes[1].output, nodes[0].inputs[0], scores), nodes[2]}, len(classifier)
		}
	}
	return nodes[:1], 1
}

func startsWith(nodes []node, operators []string) bool {
	return len(nodes) >= len(operators) &&
		slices.EqualFunc(nodes[:len(operators)], operators, func(n node, operator string) bool { return n.operator == operator })
}

// A layer is a matrix and a bias. The weight from input i to output o is at i*inputStride + o*outputStride.
type layer struct {
	matrix, bias              tensor
	inputs, outputs           int
	inputStride, outputStride int
}

func (l *layer) weight(i, o int) float32 { return l.matrix.float(i*l.inputStride + o*l.outputStride) }

// largest returns the greatest size of a weight to each output. It goes input by input, as the widest layer is stored.
func (l *layer) largest() []float32 {
	largest := make([]float32, l.outputs)
	for i := range l.inputs {
		for o := range largest {
			if size := math.Float32frombits(math.Float32bits(l.weight(i, o)) &^ (1 << 31)); size > largest[o] {
				largest[o] = size
			}
		}
	}
	return largest
}

func (q *quantizer) layer(multiply, add node) (l layer, ok bool) {
	if len(multiply.inputs) != 2 || len(add.inputs) != 2 || add.inputs[0] != multiply.output {
		return l, false
	}
	l.matrix, l.bias = q.weights[multiply.inputs[1]], q.weights[add.inputs[1]]
	if len(l.matrix.shape) < 2 {
		return l, false
	}
	if rows, columns := l.matrix.shape[0], l.matrix.shape[1]; multiply.operator == "Conv" {
		l.outputs, l.inputs, l.outputStride, l.inputStride = rows, columns, columns, 1
	} else {
		l.inputs, l.outputs, l.inputStride, l.outputStride = rows, columns, columns, 1
	}
	return l, l.inputs*l.outputs >= fewestWeights && l.matrix.holdsFloats(l.inputs*l.outputs) && l.bias.holdsFloats(l.outputs)
}

// product stores a layer as 8-bit integers with a scale for each output, and returns the node that applies it.
func (q *quantizer) product(output, input string, l layer) node {
	matrix := tensor{output + "/matrix", int8Element, []int{l.inputs, l.outputs}, make([]byte, l.inputs*l.outputs)}
	scales := tensor{output + "/scales", float32Element, []int{l.outputs}, nil}
	bias := tensor{output + "/bias", float32Element, []int{l.outputs}, l.bias.data}
	gains := make([]float64, l.outputs)
	for o, largest := range l.largest() {
		gains[o] = math.MaxInt8 / max(float64(largest), 1e-9) // so that a column of zeros has a scale too
		scales.data = binary.LittleEndian.AppendUint32(scales.data, math.Float32bits(float32(1/gains[o])))
	}
	for i := range l.inputs {
		row := matrix.data[i*l.outputs:][:len(gains)]
		for o, gain := range gains {
			row[o] = byte(int8(math.RoundToEven(gain * float64(l.weight(i, o)))))
		}
	}
	q.added = append(q.added, matrix.field(), scales.field(), bias.field())
	q.layers++
	return newNode(runtimeDomain, "DynamicQuantizeMatMul", output, input, matrix.name, scales.name, "", bias.name)
}
