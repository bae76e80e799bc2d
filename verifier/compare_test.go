package verifier

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"mobagent/benchmarks/screens"
	"mobagent/screen"
)

func clone(f *screen.Frame) *screen.Frame {
	pixels := *f.Pixels
	pixels.Pix = slices.Clone(pixels.Pix)
	return &screen.Frame{Pixels: &pixels}
}

func paint(f *screen.Frame, r image.Rectangle, c color.Color) {
	draw.Draw(f.Pixels, r, image.NewUniform(c), image.Point{}, draw.Over)
}

func painted(f *screen.Frame, r image.Rectangle, c color.Color) *screen.Frame {
	f = clone(f)
	paint(f, r, c)
	return f
}

// compressed returns f after JPEG at the quality, or as it is for zero.
func compressed(t *testing.T, f *screen.Frame, quality int) *screen.Frame {
	t.Helper()
	if quality == 0 {
		return f
	}
	var file bytes.Buffer
	if err := jpeg.Encode(&file, f.Pixels, &jpeg.Options{Quality: quality}); err != nil {
		t.Fatal(err)
	}
	decoded, err := screen.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}

func TestSmallChangesShowThroughCompressionAndNoiseDoesNot(t *testing.T) {
	for _, dark := range []bool{false, true} {
		spec := screens.Spec{Width: 360, Height: 640, Lines: 14, Counter: 3, Dark: dark}
		drawn := screens.Draw(spec)
		spec.Counter = 8
		box := drawn.Elements[slices.IndexFunc(drawn.Elements, func(e screen.Element) bool { return e.Kind == screen.Checkbox })].Bounds
		row := image.Rect(0, 200, 360, 250)
		changes := map[string]struct {
			after *screen.Frame
			where image.Rectangle
		}{
			"digit":      {screens.Draw(spec).Frame, drawn.CounterBounds},
			"checkbox":   {painted(drawn.Frame, box.Inset(3), color.Gray{128}), box},
			"faint fill": {painted(drawn.Frame, row, color.NRGBA{128, 128, 128, 24}), row},
		}
		for _, qualities := range [][2]int{{0, 0}, {0, 95}, {0, 60}, {0, 30}, {90, 50}, {75, 75}} {
			t.Run(fmt.Sprint("dark ", dark, " qualities ", qualities), func(t *testing.T) {
				before := compressed(t, drawn.Frame, qualities[0])
				if d := Compare(before, compressed(t, drawn.Frame, qualities[1])); d.Changed() || d.Ratio != 0 {
					t.Errorf("noise alone gave %+v", d)
				}
				for name, change := range changes {
					d := Compare(before, compressed(t, change.after, qualities[1]))
					if len(d.Regions) != 1 || !d.Regions[0].In(change.where.Inset(-16)) || d.Ratio <= 0 {
						t.Errorf("%s in %v gave %+v", name, change.where, d)
					}
				}
			})
		}
	}
}

func TestAPaintedBoxIsFoundExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		span := func(name string) (from, to, size int) {
			size = rapid.IntRange(1, 100).Draw(t, name)
			from = rapid.IntRange(0, size-1).Draw(t, "from")
			return from, rapid.IntRange(from+1, size).Draw(t, "to"), size
		}
		left, right, width := span("width")
		top, bottom, height := span("height")
		before, box := &screen.Frame{Pixels: image.NewRGBA(image.Rect(0, 0, width, height))}, image.Rect(left, top, right, bottom)
		d := Compare(before, painted(before, box, color.White))
		if !slices.Equal(d.Regions, []image.Rectangle{box}) || d.Ratio != float64(screen.Area(box))/float64(width*height) {
			t.Fatalf("%v gave %+v", box, d)
		}
	})
}

func TestAChangeOfHueAloneCounts(t *testing.T) {
	blank, box := &screen.Frame{Pixels: image.NewRGBA(image.Rect(0, 0, 64, 64))}, image.Rect(20, 20, 40, 40)
	if !Compare(painted(blank, box, color.RGBA{200, 60, 60, 255}), painted(blank, box, color.RGBA{60, 131, 60, 255})).Changed() {
		t.Error("red turned green of the same brightness unnoticed")
	}
}

func TestAnotherSizeIsAChangeOfEverything(t *testing.T) {
	upright, sideways := image.NewRGBA(image.Rect(0, 0, 30, 60)), image.NewRGBA(image.Rect(0, 0, 60, 30))
	d := Compare(&screen.Frame{Pixels: upright}, &screen.Frame{Pixels: sideways})
	if !d.Resized || d.Ratio != 1 || !slices.Equal(d.Regions, []image.Rectangle{sideways.Rect}) {
		t.Errorf("got %+v", d)
	}
}
