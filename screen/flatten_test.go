package screen

import (
	"bytes"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"testing"

	"pgregory.net/rapid"
)

func TestEveryKindOfPictureBecomesAnOpaqueFrameAtTheOrigin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		origin := image.Pt(rapid.IntRange(-2, 2).Draw(t, "x"), rapid.IntRange(-2, 2).Draw(t, "y"))
		r := image.Rect(0, 0, rapid.IntRange(1, 5).Draw(t, "width"), rapid.IntRange(1, 5).Draw(t, "height")).Add(origin)
		picture := rapid.SampledFrom([]draw.Image{
			image.NewRGBA(r), image.NewNRGBA(r), image.NewRGBA64(r), image.NewNRGBA64(r), image.NewGray(r), image.NewGray16(r),
			image.NewCMYK(r), image.NewPaletted(r, palette.WebSafe), image.NewNRGBA(r.Inset(-1)).SubImage(r).(draw.Image),
		}).Draw(t, "kind")
		at := func(i int) image.Point { return image.Pt(i%r.Dx(), i/r.Dx()) }
		for i := range Area(r) {
			rgb, alpha := rapid.Uint32().Draw(t, "colour"), rapid.SampledFrom([]uint8{255, 255, 128, 0}).Draw(t, "alpha")
			picture.Set(origin.X+at(i).X, origin.Y+at(i).Y, color.NRGBA{uint8(rgb), uint8(rgb >> 8), uint8(rgb >> 16), alpha})
		}
		pixels := NewFrame(picture).Pixels
		if pixels.Rect != r.Sub(origin) || len(pixels.Pix) != 4*Area(r) || !pixels.Opaque() {
			t.Fatalf("got %v with %d bytes, opaque %v", pixels.Rect, len(pixels.Pix), pixels.Opaque())
		}
		for i := range Area(r) {
			want := color.RGBAModel.Convert(picture.At(origin.X+at(i).X, origin.Y+at(i).Y)).(color.RGBA)
			if got := pixels.RGBAAt(at(i).X, at(i).Y); want.A == 255 && got != want {
				t.Fatalf("pixel %v is %v, want %v", at(i), got, want)
			}
		}
	})
}

func TestTheBackgroundContrastsWithTheLettering(t *testing.T) {
	// A dash is a transparent pixel; w and b are white and black.
	for row, want := range map[string]uint8{"-w-w-": 0, "-b-b-": 255, "-w-b-": 128, "-w-w-w-w-w-bbbbbbbbbbbbbbbbbbbbbbbbbbbbbb": 0} {
		straight, multiplied := image.NewNRGBA(image.Rect(0, 0, len(row), 1)), image.NewRGBA(image.Rect(0, 0, len(row), 1))
		for _, picture := range []draw.Image{straight, multiplied} {
			for x, c := range row {
				picture.Set(x, 0, map[rune]color.Color{'-': color.Transparent, 'w': color.White, 'b': color.Black}[c])
			}
			if got := NewFrame(picture).Pixels.RGBAAt(0, 0).R; got != want {
				t.Errorf("%T %s: background %d, want %d", picture, row, got, want)
			}
			if _, _, _, alpha := picture.At(0, 0).RGBA(); alpha != 0 {
				t.Errorf("%T: the caller's picture was written to", picture)
			}
		}
	}
}

func TestAFourthByteOfZeroThroughoutIsPadding(t *testing.T) {
	rgbx := &image.NRGBA{Pix: []byte{1, 2, 3, 0, 4, 5, 6, 0}, Stride: 8, Rect: image.Rect(0, 0, 2, 1)}
	if got := NewFrame(rgbx).Pixels.Pix; !bytes.Equal(got, []byte{1, 2, 3, 255, 4, 5, 6, 255}) {
		t.Errorf("got %v", got)
	}
}
