package yolo

import (
	"errors"
	"image"
	"image/color"
	"image/draw"
	"math"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mobagent/models"
	"mobagent/screen"
)

// The fixtures see 64×64 pixels as 4×4 cells, and call a red cell "ruby" and a blue one "close". testdata/draw.py writes them.
func TestBothLayoutsFindThingsWhereTheyAre(t *testing.T) {
	pixels := image.NewRGBA(image.Rect(0, 0, 320, 640))
	want := map[string]image.Rectangle{"ruby": image.Rect(0, 160, 160, 320), "close": image.Rect(160, 480, 320, 640)}
	draw.Draw(pixels, pixels.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(pixels, want["ruby"], image.NewUniform(color.RGBA{255, 0, 0, 255}), image.Point{}, draw.Src)
	draw.Draw(pixels, want["close"], image.NewUniform(color.RGBA{0, 0, 255, 255}), image.Point{}, draw.Src)
	for _, file := range []string{"testdata/candidates.onnx", "testdata/finished.onnx"} {
		model, err := Load(file, 1)
		if err != nil {
			t.Fatal(err)
		}
		found, err := model.Detect(t.Context(), screen.NewFrame(pixels))
		if err = errors.Join(err, model.Close()); err != nil || len(found) != len(want) {
			t.Fatalf("%s: %v, %v", file, found, err)
		}
		for _, e := range found {
			if e.Bounds != want[e.Label] {
				t.Errorf("%s: %q at %v, want %v", file, e.Label, e.Bounds, want[e.Label])
			}
		}
	}
}

func TestAnUnfitFileIsExplained(t *testing.T) {
	good, err := os.ReadFile("testdata/candidates.onnx")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ old, changed, want string }{
		{string(good), "PK\x03\x04", "not an ONNX model"},
		{"names", "nomes", "has no `names`"},
		{"1: 'close'", "7: 'close'", "lack class 1"},
		{"1: 'close'", "1: a, 2: b", "neither [1 7 N]"},
		{"detect", "sorter", `task is "sorter"`},
	} {
		path := t.TempDir() + "/own.onnx"
		if err := os.WriteFile(path, []byte(strings.Replace(string(good), c.old, c.changed, 1)), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(path, 1); !errors.Is(err, models.ErrUnavailable) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestABoxNeverLeavesTheFrame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side, place := rapid.IntRange(2, 5000), rapid.OneOf(rapid.Float32(), rapid.Just(float32(math.NaN())))
		frame := image.Rect(0, 0, side.Draw(t, "width"), side.Draw(t, "height"))
		fit := newLetterbox(frame.Size(), image.Pt(side.Draw(t, "across"), side.Draw(t, "down")))
		b := box{left: place.Draw(t, "left"), top: place.Draw(t, "top"), right: place.Draw(t, "right"), bottom: place.Draw(t, "bottom")}
		if got := fit.inFrame(b); !got.In(frame) || !fit.picture.In(image.Rectangle{Max: fit.input}) {
			t.Fatalf("%v in %+v", got, fit)
		}
	})
}
