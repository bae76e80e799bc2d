package agent

import (
	"image"
	"image/draw"
	"strings"
	"testing"

	"mobagent/screen"
)

func inked(color string, e screen.Element) screen.Element {
	e.Color = color
	return e
}

func TestTypingIntoBarePixels(t *testing.T) {
	const source = `type "x" into "Name"`
	typed := []string{"tap (100,100)", "clear", "type x"}
	scenario(t, "a heading", func(t *testing.T) {
		showing(inked("black", label("Name", 100, 100))).fails(t, source, "no field", typed...)
	})
	scenario(t, "a placeholder without an echo", func(t *testing.T) { showing(inked("gray", label("Name", 100, 100))).passes(t, source, typed...) })
	scenario(t, "while another field has the focus", func(t *testing.T) {
		f := &fake{}
		f.show = func() []screen.Element {
			other := label(strings.Repeat("x", len(f.actions)/3), 100, 300)
			other.Kind = screen.Input
			return all(label("Name", 100, 100), other)
		}
		f.fails(t, source, "another field", typed...)
	})
}

func TestWhichEdgesMakeATextAPossibleField(t *testing.T) {
	e := inked("white", label("Name", 100, 100))
	button := screen.Element{Kind: screen.Button, Bounds: image.Rect(20, 125, 180, 150)}
	for name, test := range map[string]struct {
		drawn image.Rectangle
		bare  bool
	}{
		"none":         {bare: true},
		"an underline": {drawn: image.Rect(60, 110, 180, 111)},
		"a divider":    {drawn: image.Rect(0, 110, 200, 111), bare: true},
		"a button":     {drawn: button.Bounds, bare: true},
	} {
		seen := &view{frame: &screen.Frame{Pixels: image.NewRGBA(image.Rect(0, 0, 200, 200))}, elements: &screen.Map{Elements: all(e, button)}}
		draw.Draw(seen.frame.Pixels, test.drawn, image.White, image.Point{}, draw.Src)
		if isBareText(seen, screen.Match{Element: e, Bounds: e.Bounds}) != test.bare {
			t.Errorf("%s: want bare to be %t", name, test.bare)
		}
	}
}
