package fuse

import (
	"fmt"
	"image"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"mobagent/screen"
)

var (
	anyBox = rapid.Custom(func(t *rapid.T) image.Rectangle {
		side := rapid.Map(rapid.IntRange(-2, 34), func(n int) int { return 40 * n })
		return image.Rect(side.Draw(t, "left"), side.Draw(t, "top"), side.Draw(t, "right"), side.Draw(t, "bottom"))
	})
	anyText = rapid.SampledFrom([]string{"", " ", "-", "Tea", "Tea and cake", "and cake…", "q w e r t", "a s d f g", "茶和蛋糕", "1.5", "•", "\xff"})
	anyKind = rapid.SampledFrom(append([]screen.Kind{"", "", ""}, screen.Kinds...))
)

func anyNode(t *rapid.T, depth int) *screen.Node {
	node := &screen.Node{
		Kind: anyKind.Draw(t, "kind"), Text: anyText.Draw(t, "text"), Description: anyText.Draw(t, "description"),
		Bounds: anyBox.Draw(t, "bounds"), Flags: screen.Flags(rapid.IntRange(0, 511).Draw(t, "flags")),
	}
	for range rapid.IntRange(0, depth).Draw(t, "children") {
		node.Children = append(node.Children, anyNode(t, depth-1))
	}
	return node
}

func TestAnyInputGivesTheSameWellFormedElementsTwice(t *testing.T) {
	frame := &screen.Frame{Pixels: page(white, black).RGBA}
	rapid.Check(t, func(t *rapid.T) {
		var seen Seen
		for range rapid.IntRange(0, 12).Draw(t, "count") {
			seen.Lines = append(seen.Lines, screen.Element{Text: anyText.Draw(t, "text"), Bounds: anyBox.Draw(t, "line"), Confidence: 0.95})
			kind := rapid.SampledFrom([]screen.Kind{screen.Icon, screen.Button, screen.Input, screen.Switch, screen.Slider}).Draw(t, "thing")
			seen.Things = append(seen.Things, screen.Element{Kind: kind, Bounds: anyBox.Draw(t, "box")})
		}
		tree := &screen.Tree{}
		for range rapid.IntRange(0, 2).Draw(t, "windows") {
			tree.Roots = append(tree.Roots, anyNode(t, 3))
		}
		first, _ := Elements(frame, seen, tree)
		if second, _ := Elements(frame, seen, tree); !reflect.DeepEqual(first, second) {
			t.Fatalf("%+v, then %+v", first, second)
		}
		for i, e := range first {
			if e.ID != i+1 || e.Kind == "" || e.Sources == 0 || e.Bounds.Empty() || !e.Bounds.In(frame.Bounds()) {
				t.Fatalf("element %d: %+v", i, e)
			}
		}
	})
}

func TestAFrameOfOnePixel(t *testing.T) {
	frame := &screen.Frame{Pixels: image.NewRGBA(image.Rect(0, 0, 1, 1))}
	elements, _ := Elements(frame, Seen{Lines: []screen.Element{{Text: "a", Bounds: frame.Bounds()}}}, &screen.Tree{Roots: []*screen.Node{window()}})
	expect(t, elements, "text:a")
}

func BenchmarkElements(b *testing.B) {
	for _, c := range []struct{ lines, nodes int }{{30, 0}, {300, 0}, {30, 100}, {300, 1000}, {300, 10000}} {
		s, root := newSketch(white), window()
		for i := range c.lines {
			x, baseline := 10+i%5*140, 70+i/5*1200/(c.lines/5)
			line := s.write(fmt.Sprint("Item number ", i), x, baseline, 12, black)
			root.Children = append(root.Children, &screen.Node{Kind: screen.Text, Text: line.Text, Bounds: line.Bounds.Inset(-2)})
		}
		for i := c.lines; i < c.nodes; i++ {
			x, y := i%70*10, i/70*8
			root.Children = append(root.Children, &screen.Node{Description: "Cell", Flags: screen.Clickable, Bounds: image.Rect(x, y, x+10, y+8)})
		}
		b.Run(fmt.Sprintf("lines=%d/nodes=%d", c.lines, c.nodes), func(b *testing.B) {
			roots := []*screen.Node{root}[:min(c.nodes, 1)]
			for b.Loop() {
				s.fuse(roots...)
			}
		})
	}
}
