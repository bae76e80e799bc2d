package fuse

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"mobagent/screen"
)

var (
	white    = hex(0xffffff)
	black    = hex(0x111111)
	grey     = hex(0x777777)
	blue     = hex(0x1a73e8)
	typeface = func() *opentype.Font {
		parsed, err := opentype.Parse(goregular.TTF)
		if err != nil {
			panic(err)
		}
		return parsed
	}()
)

func hex(v uint32) color.RGBA { return color.RGBA{uint8(v >> 16), uint8(v >> 8), uint8(v), 255} }

// A sketch is a screen being drawn, with what a perfect detector would see on it.
type sketch struct {
	*image.RGBA
	seen Seen
}

func newSketch(paper color.Color) *sketch {
	s := &sketch{RGBA: image.NewRGBA(image.Rect(0, 0, 720, 1280))}
	s.fill(s.Rect, paper)
	return s
}

func (s *sketch) fill(box image.Rectangle, c color.Color) {
	draw.Draw(s, box, image.NewUniform(c), image.Point{}, draw.Over)
}

// panel paints over what was there, so that it is no longer seen.
func (s *sketch) panel(box image.Rectangle, c color.Color) {
	s.fill(box, c)
	under := func(e screen.Element) bool { return e.Bounds.Overlaps(box) }
	s.seen = Seen{slices.DeleteFunc(s.seen.Lines, under), slices.DeleteFunc(s.seen.Things, under)}
}

func (s *sketch) dim(share float64) { s.fill(s.Rect, color.RGBA{A: uint8(255 * share)}) }

// write draws a line from x along a baseline, and returns its element for a test to misread.
func (s *sketch) write(text string, x, baseline int, size float64, ink color.Color) *screen.Element {
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: size, DPI: 72})
	if err != nil {
		panic(err)
	}
	pen := font.Drawer{Dst: s, Src: image.NewUniform(ink), Face: face, Dot: fixed.P(x, baseline)}
	box, _ := pen.BoundString(text)
	line := screen.Line{Text: text, Bounds: image.Rect(box.Min.X.Floor(), box.Min.Y.Floor(), box.Max.X.Ceil(), box.Max.Y.Ceil()), Edges: []int{x}}
	for _, r := range text {
		pen.DrawString(string(r))
		line.Edges = append(line.Edges, pen.Dot.X.Round())
	}
	s.seen.Lines = append(s.seen.Lines, screen.Element{Kind: screen.Text, Text: text, Bounds: line.Bounds, Lines: []screen.Line{line}, Confidence: 0.99})
	return &s.seen.Lines[len(s.seen.Lines)-1]
}

func (s *sketch) text(text string, x, baseline int) *screen.Element {
	return s.write(text, x, baseline, 28, black)
}

func misread(e *screen.Element, text string, confidence float64) {
	e.Text, e.Lines[0], e.Confidence = text, screen.Line{Text: text, Bounds: e.Bounds}, confidence
}

func (s *sketch) thing(kind screen.Kind, box image.Rectangle, c color.Color) {
	s.fill(box, c)
	s.seen.Things = append(s.seen.Things, screen.Element{Kind: kind, Bounds: box, Confidence: 0.9})
}

func (s *sketch) icon(name string, x, y int, c color.Color) {
	s.thing(screen.Icon, image.Rect(x, y, x+36, y+36), c)
	s.seen.Things[len(s.seen.Things)-1].Icon = name
}

func (s *sketch) fuse(roots ...*screen.Node) []screen.Element {
	var tree *screen.Tree
	if len(roots) > 0 {
		tree = &screen.Tree{Roots: roots}
	}
	elements, _ := Elements(&screen.Frame{Pixels: s.RGBA}, s.seen, tree)
	return elements
}

func window(children ...*screen.Node) *screen.Node {
	return &screen.Node{Bounds: image.Rect(0, 0, 720, 1280), Children: children}
}

// textNode is the view of a text written at the same place.
func textNode(text string, x, baseline int) *screen.Node {
	return &screen.Node{Kind: screen.Text, Text: text, Bounds: image.Rect(x, baseline-30, x+18*len(text), baseline+10)}
}

// summary spells elements as kind:label, with a mark for those behind a dialog or on the keyboard.
func summary(elements []screen.Element) (lines []string) {
	for _, e := range elements {
		line := string(e.Kind) + ":" + e.Label
		if e.Behind {
			line += " (behind)"
		}
		if e.Key {
			line += " (key)"
		}
		lines = append(lines, line)
	}
	return lines
}

func expect(t *testing.T, elements []screen.Element, want ...string) {
	t.Helper()
	if got := summary(elements); !slices.Equal(got, want) {
		t.Fatalf("got  %q\nwant %q", got, want)
	}
}
