package onnx

import (
	"reflect"
	"slices"
	"testing"
)

// classifierFile is a model of one layer of 100×100 weights, with a renamed value and a weight listed as an input.
func classifierFile() []byte {
	shape := message{
		bytesField(shapeDimension, message{textField(2, "batch")}.marshal()),
		bytesField(shapeDimension, message{integerField(dimensionValue, 100)}.marshal()),
	}
	kind := message{bytesField(typeTensor, message{bytesField(tensorTypeShape, shape.marshal())}.marshal())}
	value := func(name string) []byte {
		return message{textField(valueName, name), bytesField(valueType, kind.marshal())}.marshal()
	}
	graph := message{
		newNode("", "MatMul", "a", "x", "w").field(), newNode("", "Identity", "b", "a").field(),
		newNode("", "Add", "c", "b", "bias").field(), newNode("", "Softmax", "d", "c").field(), newNode("", "Identity", "y", "d").field(),
		tensor{"w", float32Element, []int{100, 100}, make([]byte, 4*100*100)}.field(),
		tensor{"bias", float32Element, []int{100}, make([]byte, 4*100)}.field(),
		bytesField(graphInput, value("x")), bytesField(graphInput, value("w")), bytesField(graphOutput, value("y")),
	}
	entry := message{textField(entryKey, "character"), textField(entryValue, "abc")}
	return message{bytesField(modelGraph, graph.marshal()), bytesField(modelMetadata, entry.marshal())}.marshal()
}

func TestPortsAndMetadata(t *testing.T) {
	model, err := Parse(classifierFile())
	if err != nil {
		t.Fatal(err)
	}
	got := []any{model.Inputs(), model.Outputs(), model.Metadata("character"), model.Metadata("other")}
	if want := []any{[]Port{{"x", []int{0, 100}}}, []Port{{"y", []int{0, 100}}}, "abc", ""}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if _, err := Parse(classifierFile()[:1000]); err == nil {
		t.Error("a cut file was accepted")
	}
}

func TestQuantizingKeepsTheOutputAndDropsTheOldWeights(t *testing.T) {
	model, _ := Parse(classifierFile())
	file, _ := model.Quantized()
	quantized, err := Parse(file)
	if err != nil {
		t.Fatal(err)
	}
	var steps []string
	for _, n := range quantized.nodes() {
		steps = append(steps, n.inputs[0]+" "+n.operator+" "+n.output)
	}
	if want := []string{"x DynamicQuantizeMatMul c", "c Softmax d", "d Identity y"}; !slices.Equal(steps, want) || len(file) > 12_000 {
		t.Errorf("got %q in %d bytes", steps, len(file))
	}
}

func FuzzParse(f *testing.F) {
	f.Add(classifierFile())
	f.Fuzz(func(t *testing.T, data []byte) {
		model, err := Parse(data)
		if err != nil {
			return
		}
		file, _ := model.Quantized()
		if again, err := Parse(file); err != nil || !reflect.DeepEqual(again.Outputs(), model.Outputs()) {
			t.Errorf("quantizing changed the outputs: %v", err)
		}
	})
}
