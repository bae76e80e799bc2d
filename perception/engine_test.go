package perception_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"image/png"
	"os"
	"reflect"
	"slices"
	"sync"
	"testing"

	"mobagent/benchmarks/screens"
	"mobagent/perception"
	"mobagent/screen"
)

func newEngine(t testing.TB, ocr string) *perception.Engine {
	return engineWith(t, perception.Options{OCR: ocr})
}

func engineWith(t testing.TB, options perception.Options) *perception.Engine {
	options.ModelDir = os.Getenv("MOBAGENT_MODELS")
	engine, err := perception.New(t.Context(), options)
	if err != nil {
		t.Fatal(err, "; `make test` sets up the runtime and the models")
	}
	t.Cleanup(func() { _ = engine.Close() })
	return engine
}

type looker interface {
	Look(ctx context.Context, frame *screen.Frame, request perception.Request) (*screen.Map, error)
}

func look(t testing.TB, eyes looker, frame *screen.Frame, request perception.Request) []screen.Element {
	mapped, err := eyes.Look(t.Context(), frame, request)
	if err != nil {
		t.Error(err)
		return nil
	}
	return mapped.Elements
}

func texts(elements []screen.Element) (all []string) {
	for _, e := range elements {
		for _, line := range e.Lines {
			all = append(all, line.Text)
		}
	}
	return all
}

func TestOddPicturesReadLikeOrdinaryOnes(t *testing.T) {
	engine := newEngine(t, "ppocr")
	pixels := screens.Draw(screens.Spec{Width: 720, Height: 1280, Lines: 8, Counter: 42}).Frame.Pixels
	as := func(picture draw.Image) image.Image {
		draw.Draw(picture, pixels.Rect, pixels, image.Point{}, draw.Src)
		return picture
	}
	// The toolbar's white lettering, on nothing.
	transparent := image.NewNRGBA(image.Rect(0, 0, 720, 100))
	for i := 0; i < len(transparent.Pix); i += 4 {
		copy(transparent.Pix[i:], []byte{255, 255, 255, pixels.Pix[i] - min(pixels.Pix[i], 25)})
	}
	for name, picture := range map[string]image.Image{
		"grey":        as(image.NewGray(pixels.Rect)),
		"palette":     as(image.NewPaletted(pixels.Rect, palette.Plan9)),
		"16-bit":      as(image.NewRGBA64(pixels.Rect)),
		"transparent": transparent,
		"thin strip":  pixels.SubImage(image.Rect(0, 25, 720, 75)),
		"long":        screens.Draw(screens.Spec{Width: 720, Height: 9000, Lines: 40, Counter: 42}).Frame.Pixels,
	} {
		var file bytes.Buffer
		if err := (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&file, picture); err != nil {
			t.Fatal(err)
		}
		frame, err := screen.Decode(&file)
		if err != nil {
			t.Fatal(err)
		}
		if read := texts(look(t, engine, frame, perception.Request{})); !slices.Contains(read, "Cart 42") {
			t.Errorf("%s: read %q", name, read)
		}
	}
}

func TestBlankPicturesOfAnyShapeAreEmpty(t *testing.T) {
	engine := newEngine(t, "ppocr")
	for _, size := range []image.Point{{1, 1}, {2400, 2}, {2, 2400}, {9, 9}, {3000, 12}, {400, 700}} {
		for _, shade := range []color.Color{color.White, color.Black} {
			blank := image.NewRGBA(image.Rectangle{Max: size})
			draw.Draw(blank, blank.Rect, image.NewUniform(shade), image.Point{}, draw.Src)
			for _, harder := range []bool{false, true} {
				if found := look(t, engine, &screen.Frame{Pixels: blank}, perception.Request{Harder: harder}); len(found) > 0 {
					t.Errorf("%v, harder %v: %+v", size, harder, found)
				}
			}
		}
	}
}

func TestLooksAtOnceDoNotDisturbOneAnother(t *testing.T) {
	engine := newEngine(t, "ppocr")
	var looks sync.WaitGroup
	for seed := range uint64(4) {
		frame := screens.Draw(screens.Spec{Width: 540, Height: 960, Lines: 8, Seed: seed}).Frame
		alone := look(t, engine, frame, perception.Request{})
		looks.Go(func() {
			for range 4 {
				if !reflect.DeepEqual(look(t, engine, frame, perception.Request{}), alone) {
					t.Errorf("screen %d gave another map", seed)
				}
			}
		})
	}
	looks.Wait()
}

func TestACancelledLookSpoilsNoLaterOne(t *testing.T) {
	engine, frame := newEngine(t, "ppocr"), screens.Draw(screens.Spec{Lines: 8}).Frame
	watcher := engine.Watch()
	look(t, watcher, screens.Draw(screens.Spec{Lines: 8, Counter: 7}).Frame, perception.Request{})
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := watcher.Look(cancelled, frame, perception.Request{}); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if !reflect.DeepEqual(look(t, watcher, frame, perception.Request{}), look(t, engine, frame, perception.Request{})) {
		t.Error("the map differs from a fresh look's")
	}
}
