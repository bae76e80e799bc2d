package ocr

import (
	"image"
	"image/color"
	"testing"

	"pgregory.net/rapid"
)

func TestSamplingARampGivesItsValueAtEachCentre(t *testing.T) {
	whole := image.NewRGBA(image.Rect(0, 0, 128, 128))
	for i := range 128 * 128 {
		whole.SetRGBA(i%128, i/128, color.RGBA{uint8(i % 128), uint8(i / 128), 255, 255})
	}
	picture := whole.SubImage(image.Rect(10, 20, 110, 120)).(*image.RGBA)
	var s sampler
	rapid.Check(t, func(t *rapid.T) {
		start, length, count := rapid.Float64Range(-10, 130), rapid.Float64Range(1, 80), rapid.IntRange(20, 50)
		w := window{start.Draw(t, "left"), start.Draw(t, "top"), length.Draw(t, "width"), length.Draw(t, "height")}
		width, height := count.Draw(t, "columns"), count.Draw(t, "rows")
		for i, pixel := range s.sample(picture, w, width, height) {
			x := min(max(w.left+(float64(i%width)+0.5)*w.width/float64(width)-0.5, 10), 109)
			y := min(max(w.top+(float64(i/width)+0.5)*w.height/float64(height)-0.5, 20), 119)
			if abs(int(red(pixel))-round(x)) > 1 || abs(int(green(pixel))-round(y)) > 1 || blue(pixel) != 255 {
				t.Fatalf("pixel %d is %d,%d,%d; want %.1f,%.1f,255", i, red(pixel), green(pixel), blue(pixel), x, y)
			}
		}
	})
}
