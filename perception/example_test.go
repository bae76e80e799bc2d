package perception_test

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"os"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"mobagent/perception"
	"mobagent/screen"
)

var gold = color.RGBA{R: 240, G: 190, B: 20, A: 255}

// screenshot stands in for screen.Load("shot.png"). It has a line of text and a golden square.
func screenshot() *screen.Frame {
	typeface, _ := opentype.Parse(goregular.TTF)
	face, _ := opentype.NewFace(typeface, &opentype.FaceOptions{Size: 32, DPI: 72})
	picture := image.NewRGBA(image.Rect(0, 0, 480, 800))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(picture, image.Rect(200, 500, 260, 560), image.NewUniform(gold), image.Point{}, draw.Src)
	(&font.Drawer{Dst: picture, Src: image.Black, Face: face, Dot: fixed.P(140, 200)}).DrawString("Find the coin")
	return screen.NewFrame(picture)
}

func ExampleEngine_Look() {
	ctx := context.Background()
	engine, err := perception.New(ctx, perception.Options{ModelDir: os.Getenv("MOBAGENT_MODELS")})
	if err != nil {
		panic(err)
	}
	defer engine.Close()

	shown, err := engine.Look(ctx, screenshot(), perception.Request{})
	if err != nil {
		panic(err)
	}
	fmt.Println(shown.Elements[0].Kind, shown.Elements[0].Text)
	// Output: text Find the coin
}

// coins is a detector of your own. A real one would run a model.
type coins struct{}

func (coins) Detect(_ context.Context, frame *screen.Frame) ([]screen.Element, error) {
	var box image.Rectangle
	for y := range frame.Bounds().Dy() {
		for x := range frame.Bounds().Dx() {
			if frame.Pixels.RGBAAt(x, y) == gold {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if box.Empty() {
		return nil, nil
	}
	return []screen.Element{{Label: "coin", Bounds: box, Confidence: 1}}, nil
}

func ExampleDetector() {
	ctx := context.Background()
	engine, err := perception.New(ctx, perception.Options{ModelDir: os.Getenv("MOBAGENT_MODELS"), Detector: coins{}})
	if err != nil {
		panic(err)
	}
	defer engine.Close()

	shown, err := engine.Look(ctx, screenshot(), perception.Request{})
	if err != nil {
		panic(err)
	}
	match, err := screen.Finder{Map: shown}.One(screen.Target{By: screen.ByLabel, Value: "coin"})
	fmt.Println(match.Point().In(image.Rect(200, 500, 260, 560)), err)
	// Output: true <nil>
}
