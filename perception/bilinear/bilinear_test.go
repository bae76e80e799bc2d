package bilinear

import (
	"bytes"
	"image"
	"math"
	"testing"

	"pgregory.net/rapid"
)

func anyPicture(t *rapid.T) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, rapid.IntRange(2, 9).Draw(t, "width"), rapid.IntRange(2, 9).Draw(t, "height")))
	picture.Pix = rapid.SliceOfN(rapid.Byte(), len(picture.Pix), len(picture.Pix)).Draw(t, "pixels")
	return picture
}

// exact samples a channel in floating point, at a place measured in pixel centres.
func exact(picture *image.RGBA, x, y float64, channel int) (sum float64) {
	x, y = min(max(x, 0), float64(picture.Rect.Dx()-1)), min(max(y, 0), float64(picture.Rect.Dy()-1))
	for row := range picture.Rect.Dy() {
		for column := range picture.Rect.Dx() {
			weight := max(0, 1-math.Abs(x-float64(column))) * max(0, 1-math.Abs(y-float64(row)))
			sum += weight * float64(picture.Pix[picture.PixOffset(column, row)+channel])
		}
	}
	return sum
}

func TestScaleAgreesWithFloatingPoint(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		src, dst := anyPicture(t), anyPicture(t)
		window := src.Rect.Inset(-rapid.IntRange(0, 4).Draw(t, "beyond"))
		Scale(dst, dst.Rect, src, window)
		for i, got := range dst.Pix {
			x := float64(window.Min.X) + (float64(i/4%dst.Rect.Dx())+0.5)*float64(window.Dx())/float64(dst.Rect.Dx()) - 0.5
			y := float64(window.Min.Y) + (float64(i/dst.Stride)+0.5)*float64(window.Dy())/float64(dst.Rect.Dy()) - 0.5
			if want := exact(src, x, y, i%4); math.Abs(float64(got)-want) > 3 {
				t.Fatalf("byte %d is %d, want %.1f", i, got, want)
			}
		}
	})
}

func TestPartsAddUpToTheWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		src, whole := anyPicture(t), anyPicture(t)
		parts := image.NewRGBA(whole.Rect)
		x, y := rapid.IntRange(0, whole.Rect.Dx()).Draw(t, "x"), rapid.IntRange(0, whole.Rect.Dy()).Draw(t, "y")
		Scale(whole, whole.Rect, src, src.Rect)
		for _, part := range []image.Rectangle{image.Rect(0, 0, x, 9), image.Rect(x, 0, 9, y), image.Rect(x, y, 9, 9)} {
			Scale(parts, part.Intersect(parts.Rect), src, src.Rect)
		}
		if !bytes.Equal(parts.Pix, whole.Pix) {
			t.Fatal("the parts differ from the whole")
		}
	})
}

func TestTheKernelAgreesWithThePortableVersion(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		src, columns := anyPicture(t), make([]tap, rapid.IntRange(0, 21).Draw(t, "columns"))
		for i := range columns {
			columns[i] = tapAt(i, len(columns), -1, src.Rect.Dx()+2, src.Rect.Dx())
		}
		got, want, down := make([]byte, 4*len(columns)), make([]byte, 4*len(columns)), rapid.Uint32Range(0, 256).Draw(t, "down")
		blendRow(got, src.Pix, src.Pix[src.Stride:], down, columns)
		if blendRowPortable(want, src.Pix, src.Pix[src.Stride:], down, columns); !bytes.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func BenchmarkScale(b *testing.B) {
	src, dst := image.NewRGBA(image.Rect(0, 0, 1080, 2400)), image.NewRGBA(image.Rect(0, 0, 512, 1136))
	for b.Loop() {
		Scale(dst, dst.Rect, src, src.Rect)
	}
}
