package perception

import (
	"image"
	"image/draw"
	"testing"

	"mobagent/perception/detect"
	"mobagent/screen"
)

func TestAFieldEndsWhereItsUnderlineDoes(t *testing.T) {
	pixels := image.NewRGBA(image.Rect(0, 0, 720, 300))
	draw.Draw(pixels, image.Rect(60, 198, 660, 200), image.White, image.Point{}, draw.Src)
	for box, want := range map[image.Rectangle]bool{
		image.Rect(62, 140, 657, 200):  true,
		image.Rect(160, 140, 560, 200): false,
		image.Rect(62, 20, 657, 80):    false,
	} {
		if got := isPlate(pixels, detect.Finding{Kind: screen.Input, Bounds: box, Score: 0.9}); got != want {
			t.Errorf("%v: %v", box, got)
		}
	}
}

func TestPartOfACardIsNoButton(t *testing.T) {
	pixels := image.NewRGBA(image.Rect(0, 0, 720, 300))
	draw.Draw(pixels, image.Rect(100, 100, 620, 180), image.White, image.Point{}, draw.Src)
	for box, want := range map[image.Rectangle]bool{
		image.Rect(102, 101, 617, 180): true,
		image.Rect(102, 101, 590, 180): true,
		image.Rect(102, 101, 340, 180): false,
		image.Rect(400, 101, 617, 180): false,
	} {
		if got := isPlate(pixels, detect.Finding{Kind: screen.Button, Bounds: box, Score: 0.9}); got != want {
			t.Errorf("%v: %v", box, got)
		}
	}
}
