package verifier_test

import (
	"context"
	"fmt"
	"image"
	"image/draw"

	"mobagent/screen"
	"mobagent/verifier"
)

var lamp = image.Rect(64, 64, 128, 128)

// panel draws a black screen with one lamp.
func panel(lit bool) *screen.Frame {
	picture := image.NewRGBA(image.Rect(0, 0, 320, 480))
	draw.Draw(picture, picture.Rect, image.Black, image.Point{}, draw.Src)
	if lit {
		draw.Draw(picture, lamp, image.White, image.Point{}, draw.Src)
	}
	return screen.NewFrame(picture)
}

func ExampleCompare() {
	difference := verifier.Compare(panel(false), panel(true))
	fmt.Println(difference.Changed(), difference.Regions)
	// Output: true [(64,64)-(128,128)]
}

func ExampleVerifier_Do() {
	lit := false
	v := verifier.New(func(context.Context) (*screen.Frame, error) { return panel(lit), nil }, verifier.Options{})
	for range 2 {
		outcome, err := v.Do(context.Background(), image.Rectangle{}, func() error { lit = true; return nil })
		if err != nil {
			panic(err)
		}
		fmt.Println(outcome.Verdict(nil, nil))
	}
	// Output:
	// changed
	// unchanged
}
