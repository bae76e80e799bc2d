//go:build opencv

package sprite

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"mobagent/screen"
)

// painted is a square picture coloured by each pixel's distance and angle from the middle, the distance up to 1.
func painted(side int, paint func(distance, angle float64) color.RGBA) *image.RGBA {
	pixels := image.NewRGBA(image.Rect(0, 0, side, side))
	eachPixel(pixels, func(x, y int, _ color.RGBA) {
		dx, dy := float64(2*x+1-side), float64(2*y+1-side)
		pixels.SetRGBA(x, y, paint(math.Hypot(dx, dy)/float64(side), math.Atan2(dy, dx)))
	})
	return pixels
}

func coin() *image.RGBA {
	return painted(64, func(distance, angle float64) color.RGBA {
		switch {
		case distance > 1:
			return color.RGBA{}
		case distance > 0.8 || distance < 0.45+0.15*math.Sin(5*angle):
			return color.RGBA{170, 100, 10, 255}
		}
		return color.RGBA{255, 210, 60, 255}
	})
}

func star(points float64, ink color.RGBA) *image.RGBA {
	return painted(56, func(distance, angle float64) color.RGBA {
		if distance > 0.7+0.3*math.Cos(points*angle) {
			return color.RGBA{}
		}
		return ink
	})
}

func badge(text string) *image.RGBA {
	small, pixels := image.NewRGBA(image.Rect(0, 0, 64, 20)), image.NewRGBA(image.Rect(0, 0, 192, 60))
	draw.Draw(small, small.Rect, image.NewUniform(color.RGBA{30, 90, 200, 255}), image.Point{}, draw.Src)
	(&font.Drawer{Dst: small, Src: image.White, Face: basicfont.Face7x13, Dot: fixed.P(7, 14)}).DrawString(text)
	draw.BiLinear.Scale(pixels, pixels.Rect, small, small.Rect, draw.Src, nil)
	return pixels
}

func recolored(pixels *image.RGBA, change func(color.RGBA) color.RGBA) *image.RGBA {
	twin := image.NewRGBA(pixels.Rect)
	eachPixel(pixels, func(x, y int, c color.RGBA) { twin.SetRGBA(x, y, change(c)) })
	return twin
}

// backdrop is mottled artwork.
func backdrop(width, height int) *image.RGBA {
	random := rand.New(rand.NewPCG(1, 2))
	blots := recolored(image.NewRGBA(image.Rect(0, 0, width/24, height/24)), func(color.RGBA) color.RGBA {
		return color.RGBA{uint8(random.IntN(170)), uint8(random.IntN(170)), uint8(random.IntN(170)), 255}
	})
	scene := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.ApproxBiLinear.Scale(scene, scene.Rect, blots, blots.Rect, draw.Src, nil)
	return scene
}

func paste(scene, pixels *image.RGBA, x, y int, scale float64) image.Rectangle {
	place := image.Rect(x, y, x+int(float64(pixels.Rect.Dx())*scale), y+int(float64(pixels.Rect.Dy())*scale))
	draw.CatmullRom.Scale(scene, place, pixels, pixels.Rect, draw.Over, nil)
	return place
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// expectAt searches the scene as a JPEG would show it.
func expectAt(t *testing.T, s *Sprite, scene *image.RGBA, places ...image.Rectangle) {
	t.Helper()
	var file bytes.Buffer
	if err := jpeg.Encode(&file, scene, &jpeg.Options{Quality: 60}); err != nil {
		t.Fatal(err)
	}
	found := must(s.Find(t.Context(), must(screen.Decode(&file))))
	if len(found) != len(places) {
		t.Fatalf("found %+v, want %v", found, places)
	}
	for i, e := range found {
		if screen.IoU(e.Bounds, places[i]) < 0.6 || e.Sources != screen.FromSprite {
			t.Errorf("found %+v, want %v", e, places[i])
		}
	}
}

var white = color.RGBA{255, 255, 255, 255}

func TestFoundFromHalfToDoubleSizeAndNotWhereAbsent(t *testing.T) {
	for name, pixels := range map[string]*image.RGBA{"transparent": coin(), "opaque": badge("Level 1"), "silhouette": star(5, white)} {
		t.Run(name, func(t *testing.T) {
			s := must(New(pixels))
			for _, scale := range []float64{0.5, 0.68, 1, 1.33, 2} {
				scene := backdrop(480, 360)
				place := paste(scene, pixels, 73, 101, scale)
				expectAt(t, s, scene, place)
			}
			expectAt(t, s, backdrop(480, 360))
			expectAt(t, s, recolored(backdrop(480, 360), func(color.RGBA) color.RGBA { return white }))
		})
	}
}

func TestARoundThingCutWithItsBackdropIsFoundOnAnother(t *testing.T) {
	cut := recolored(coin(), func(color.RGBA) color.RGBA { return color.RGBA{10, 20, 90, 255} })
	paste(cut, coin(), 0, 0, 1)
	scene := backdrop(480, 360)
	place := paste(scene, coin(), 200, 150, 1.2)
	expectAt(t, must(New(cut)), scene, place)
}

func TestTwinsAreNoMatch(t *testing.T) {
	for name, pair := range map[string][2]*image.RGBA{
		"greyed out": {coin(), recolored(coin(), func(c color.RGBA) color.RGBA {
			level := color.GrayModel.Convert(c).(color.Gray).Y
			return color.RGBA{level, level, level, c.A}
		})},
		"dimmed":        {coin(), recolored(coin(), func(c color.RGBA) color.RGBA { return color.RGBA{c.R / 4 * 3, c.G / 4 * 3, c.B / 4 * 3, c.A} })},
		"another hue":   {coin(), recolored(coin(), func(c color.RGBA) color.RGBA { return color.RGBA{c.G, c.R, c.B, c.A} })},
		"another digit": {badge("Level 3"), badge("Level 8")},
		"another shape": {star(5, white), star(6, white)},
		"a grey shape":  {star(5, white), star(5, color.RGBA{190, 190, 190, 255})},
	} {
		t.Run(name, func(t *testing.T) {
			scene := backdrop(480, 360)
			paste(scene, pair[1], 40, 40, 1)
			place := paste(scene, pair[0], 200, 200, 1)
			expectAt(t, must(New(pair[0])), scene, place)
		})
	}
}

func TestEveryCopyIsFoundInReadingOrderEachTime(t *testing.T) {
	for _, growth := range []float64{0, 0.02} {
		s, scene := must(New(coin())), backdrop(720, 600)
		var places []image.Rectangle
		for i := range 30 {
			places = append(places, paste(scene, coin(), 10+i%6*115, 10+i/6*115, 0.9+growth*float64(i)))
		}
		expectAt(t, s, scene, places...)
		if known := s.matcher.known.Load(); (known != nil) != (growth == 0) {
			t.Errorf("with growth %v it remembers %v", growth, known)
		}
		expectAt(t, s, scene, places...)
	}
}

func TestLoadKeepsTransparencyAndDropsTheMargin(t *testing.T) {
	var file bytes.Buffer
	if err := png.Encode(&file, copyOf(coin(), image.Rect(-90, 0, 64, 100))); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "coin.png")
	if err := os.WriteFile(path, file.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	scene := backdrop(480, 360)
	place := paste(scene, coin(), 416, 296, 1)
	expectAt(t, must(Load(path)), scene, place)
}

func TestTinyFramesAndCancelledSearches(t *testing.T) {
	s := must(New(coin()))
	for _, size := range []image.Point{{1, 1}, {2400, 2}, {33, 33}} {
		expectAt(t, s, image.NewRGBA(image.Rectangle{Max: size}))
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.Find(ctx, &screen.Frame{Pixels: backdrop(480, 360)}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkFind(b *testing.B) {
	for name, pixels := range map[string]*image.RGBA{"transparent": coin(), "opaque": badge("Level 1"), "silhouette": star(5, white)} {
		frame := &screen.Frame{Pixels: backdrop(1080, 2400)}
		paste(frame.Pixels, pixels, 500, 1500, 1)
		s := must(New(pixels))
		b.Run(name+"/any-scale", func(b *testing.B) {
			for b.Loop() {
				s.matcher.known.Store(nil)
				must(s.Find(b.Context(), frame))
			}
		})
		b.Run(name+"/known-scale", func(b *testing.B) {
			must(s.Find(b.Context(), frame))
			for b.Loop() {
				must(s.Find(b.Context(), frame))
			}
		})
	}
}
