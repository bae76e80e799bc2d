package perception_test

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"testing"

	"mobagent/benchmarks/screens"
	"mobagent/perception"
	"mobagent/screen"
)

type finds []screen.Element

func (f *finds) Detect(context.Context, *screen.Frame) ([]screen.Element, error) { return *f, nil }

func TestYourDetectorNamesThingsAndLeavesTheRestAlone(t *testing.T) {
	own := new(finds)
	engine := engineWith(t, perception.Options{Detector: own})
	frame := screens.Draw(screens.Spec{Width: 720, Height: 1280, Lines: 8}).Frame
	before := look(t, engine, frame, perception.Request{})
	icon := before[slices.IndexFunc(before, func(e screen.Element) bool { return e.Kind == screen.Icon })]

	*own = finds{{Label: "icon", Bounds: icon.Bounds}, {Label: "text", Bounds: image.Rect(600, 1200, 700, 1240)}}
	if after := look(t, engine, frame, perception.Request{}); len(after) != len(before) || after[icon.ID-1].Label != icon.Label {
		t.Errorf("finds without a name changed the map from %v to %v", before, after)
	}
	*own = finds{{Label: "pebble", Bounds: icon.Bounds.Inset(-1), Confidence: 0.6}, {Label: "ruby", Bounds: icon.Bounds, Confidence: 0.9}}
	if after := look(t, engine, frame, perception.Request{}); len(after) != len(before) || after[icon.ID-1].Label != "ruby" {
		t.Errorf("want %v renamed, got %v", icon, after)
	}
}

func TestAThingOfYourModelFileIsATarget(t *testing.T) {
	engine := engineWith(t, perception.Options{DetectorFile: "yolo/testdata/candidates.onnx"})
	pixels, ruby := image.NewRGBA(image.Rect(0, 0, 640, 640)), image.Rect(160, 320, 320, 480)
	draw.Draw(pixels, pixels.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(pixels, ruby, image.NewUniform(color.RGBA{255, 0, 0, 255}), image.Point{}, draw.Src)
	mapped, err := engine.Look(t.Context(), screen.NewFrame(pixels), perception.Request{})
	if err != nil {
		t.Fatal(err)
	}
	match, err := screen.Finder{Map: mapped, Purpose: screen.ToAct}.One(screen.Target{By: screen.ByLabel, Value: "Ruby"})
	if err != nil || screen.IoU(match.Bounds, ruby) < 0.8 {
		t.Errorf("got %v, %v; want %v", match, err, ruby)
	}
}
