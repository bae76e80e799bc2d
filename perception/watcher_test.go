package perception_test

import (
	"image"
	"image/draw"
	"reflect"
	"testing"

	"mobagent/benchmarks/screens"
	"mobagent/perception"
	"mobagent/screen"
)

// scrolled moves everything under the toolbar up.
func scrolled(frame *screen.Frame, by int) *screen.Frame {
	pixels := image.NewRGBA(frame.Bounds())
	copy(pixels.Pix, frame.Pixels.Pix)
	draw.Draw(pixels, image.Rect(0, 110, pixels.Rect.Dx(), pixels.Rect.Dy()), frame.Pixels, image.Pt(0, 110+by), draw.Src)
	return &screen.Frame{Pixels: pixels}
}

func TestAWatcherGivesTheMapsOfFreshLooks(t *testing.T) {
	engine := newEngine(t, "ppocr")
	phone := func(counter int) *screen.Frame {
		return screens.Draw(screens.Spec{Width: 720, Height: 1280, Lines: 14, Counter: counter}).Frame
	}
	crowded := func(counter int) *screen.Frame {
		return screens.Draw(screens.Spec{Width: 1280, Height: 720, Lines: 200, Counter: counter}).Frame
	}
	tree := &screen.Tree{App: "org.example", Roots: []*screen.Node{{Kind: screen.Button, Description: "Up", Bounds: image.Rect(0, 0, 100, 100)}}}
	watcher := engine.Watch()
	for i, step := range []struct {
		frame   *screen.Frame
		request perception.Request
	}{
		{frame: phone(1)},
		{frame: phone(1)},
		{frame: phone(8)},
		{phone(8), perception.Request{Tree: tree}},
		{phone(8), perception.Request{Harder: true}},
		{frame: phone(888)},
		{frame: scrolled(phone(888), 37)},
		{phone(9), perception.Request{Harder: true}},
		{frame: crowded(1)},
		{frame: crowded(2)},
		{frame: phone(1)},
	} {
		got, want := look(t, watcher, step.frame, step.request), look(t, engine, step.frame, step.request)
		if len(want) == 0 || !reflect.DeepEqual(got, want) {
			t.Errorf("frame %d: got\n%+v\nwant\n%+v", i, got, want)
		}
	}
}

func BenchmarkLook(b *testing.B) {
	engine := newEngine(b, "ppocr")
	b.Run("first", func(b *testing.B) {
		frame := screens.Draw(screens.Spec{}).Frame
		for b.Loop() {
			look(b, engine, frame, perception.Request{})
		}
	})
	b.Run("next", func(b *testing.B) {
		frames, watcher := []*screen.Frame{screens.Draw(screens.Spec{Counter: 1}).Frame, screens.Draw(screens.Spec{Counter: 2}).Frame}, engine.Watch()
		for i := 0; b.Loop(); i++ {
			look(b, watcher, frames[i%2], perception.Request{})
		}
	})
}
