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

func TestAnUnderlineMakesATextAPossibleField(t *testing.T) {
	frame := &screen.Frame{Pixels: image.NewRGBA(image.Rect(0, 0, 200, 200))}
	e := inked("white", label("Name", 100, 100))
	text := screen.Match{Element: e, Bounds: e.Bounds}
	bare := isBareText(frame, text)
	draw.Draw(frame.Pixels, image.Rect(60, 120, 180, 121), image.White, image.Point{}, draw.Src)
	if !bare || isBareText(frame, text) {
		t.Fatalf("bare without the line: %t, and with it: %t", bare, isBareText(frame, text))
	}
}
