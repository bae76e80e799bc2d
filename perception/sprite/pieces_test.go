//go:build opencv

package sprite

import (
	"image"
	"slices"
	"testing"

	"mobagent/screen"
)

func TestPiecesComeInSets(t *testing.T) {
	scene := backdrop(720, 1280)
	paste(scene, star(1, white), 300, 100, 2.5)
	for _, pixels := range []*image.RGBA{scene, image.NewRGBA(image.Rect(0, 0, 1, 1))} {
		if pieces := Pieces(&screen.Frame{Pixels: pixels}); len(pieces) != 0 {
			t.Errorf("found %+v where there are none", pieces)
		}
	}
	var places []image.Rectangle
	for i := range 8 {
		places = append(places, paste(scene, star(0, white), 60+i%4*150, 500+i/4*150, 1.6))
	}
	pieces := Pieces(&screen.Frame{Pixels: scene})
	for _, place := range places {
		if len(pieces) != len(places) || !slices.ContainsFunc(pieces, func(e screen.Element) bool { return screen.IoU(e.Bounds, place) > 0.8 }) {
			t.Fatalf("found %+v, want %v", pieces, places)
		}
	}
}
