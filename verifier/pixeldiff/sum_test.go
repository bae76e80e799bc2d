package pixeldiff

import (
	"image"
	"testing"

	"pgregory.net/rapid"
)

func TestEveryKernelSumsTheDistances(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := image.Pt(rapid.IntRange(1, 70).Draw(t, "width"), rapid.IntRange(1, 40).Draw(t, "height"))
		a, b := noisyPair(size, rapid.Uint8().Draw(t, "threshold"), rapid.Uint64().Draw(t, "seed"))
		var grid Grid
		grid.Compare(a, b, 0)
		for i := range grid.Counts {
			tile, want := grid.Tile(i), 0
			for y := tile.Min.Y; y < tile.Max.Y; y++ {
				for x := tile.Min.X; x < tile.Max.X; x++ {
					want += int(Distance(a.Pix[y*a.Stride+4*x:], b.Pix[y*b.Stride+4*x:]))
				}
			}
			for _, k := range kernels {
				if got := k.sumIn(a, b, tile); got != want {
					t.Fatalf("%s sums %v to %d, want %d", k.name, tile, got, want)
				}
			}
		}
	})
}

func BenchmarkSumIn(b *testing.B) {
	before, after := noisyPair(image.Pt(1080, 2400), 8, 1)
	var grid Grid
	grid.Compare(before, after, 0)
	for _, k := range kernels {
		b.Run(k.name, func(b *testing.B) {
			for b.Loop() {
				for i := range grid.Counts {
					k.sumIn(before, after, grid.Tile(i))
				}
			}
		})
	}
}
