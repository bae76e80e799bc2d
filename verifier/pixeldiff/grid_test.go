package pixeldiff

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// noisyPair returns two pictures cut out of larger ones, so that strides and alignments vary, with differences around threshold.
func noisyPair(size image.Point, threshold uint8, seed uint64) (a, b *image.RGBA) {
	rng := rand.New(rand.NewPCG(seed, 0))
	cut := func() *image.RGBA {
		corner := image.Pt(rng.IntN(5), rng.IntN(3))
		whole := image.NewRGBA(image.Rectangle{Max: size.Add(corner).Add(image.Pt(rng.IntN(3), 0))})
		for i := range whole.Pix {
			whole.Pix[i] = byte(rng.Uint32())
		}
		return whole.SubImage(image.Rectangle{Min: corner, Max: corner.Add(size)}).(*image.RGBA)
	}
	a, b = cut(), cut()
	steps := []uint8{0, 0, 0, 0, 0, 0, threshold, -threshold, threshold + 1, -threshold - 1}
	for y := range size.Y {
		for x := range size.X {
			for channel := range 3 {
				b.Pix[y*b.Stride+x*4+channel] = a.Pix[y*a.Stride+x*4+channel] + steps[rng.IntN(len(steps))]
			}
		}
	}
	return a, b
}

func countByDefinition(a, b *image.RGBA, threshold uint8) (counts []uint16, changed int) {
	size := a.Rect.Size()
	cols := (size.X + TileSize - 1) / TileSize
	counts = make([]uint16, cols*((size.Y+TileSize-1)/TileSize))
	far := func(p, q uint8) bool { return max(p, q)-min(p, q) > threshold }
	for y := range size.Y {
		for x := range size.X {
			p, q := a.RGBAAt(a.Rect.Min.X+x, a.Rect.Min.Y+y), b.RGBAAt(b.Rect.Min.X+x, b.Rect.Min.Y+y)
			if far(p.R, q.R) || far(p.G, q.G) || far(p.B, q.B) {
				counts[y/TileSize*cols+x/TileSize]++
				changed++
			}
		}
	}
	return counts, changed
}

func TestEveryKernelFollowsTheDefinition(t *testing.T) {
	for _, k := range kernels {
		t.Run(k.name, func(t *testing.T) {
			var grid Grid
			rapid.Check(t, func(t *rapid.T) {
				size := image.Pt(rapid.IntRange(1, 150).Draw(t, "width"), rapid.IntRange(1, 40).Draw(t, "height"))
				threshold := rapid.Uint8().Draw(t, "threshold")
				a, b := noisyPair(size, threshold, rapid.Uint64().Draw(t, "seed"))
				counts, changed := countByDefinition(a, b, threshold)
				grid.compare(k, a, b, threshold)
				if !slices.Equal(grid.Counts, counts) || grid.Changed != changed {
					t.Fatalf("got %d in %v, want %d in %v", grid.Changed, grid.Counts, changed, counts)
				}
			})
		})
	}
}

func TestPicturesOfDifferentSizesDifferEverywhere(t *testing.T) {
	var grid Grid
	grid.Compare(image.NewRGBA(image.Rect(0, 0, 3, 20)), image.NewRGBA(image.Rect(0, 0, 20, 3)), 0)
	if want := []uint16{48, 12}; grid.Changed != 60 || !slices.Equal(grid.Counts, want) {
		t.Errorf("got %d in %v, want 60 in %v", grid.Changed, grid.Counts, want)
	}
	grid.Compare(&image.RGBA{}, &image.RGBA{}, 0)
	if grid.Changed != 0 {
		t.Errorf("empty pictures differ in %d pixels", grid.Changed)
	}
}

func TestChangedInCountsTheTilesTouched(t *testing.T) {
	a, b := image.NewRGBA(image.Rect(0, 0, 40, 40)), image.NewRGBA(image.Rect(0, 0, 40, 40))
	b.SetRGBA(35, 17, color.RGBA{B: 1})
	var grid Grid
	grid.Compare(a, b, 0)
	for r, want := range map[image.Rectangle]int{
		image.Rect(32, 31, 33, 32): 1, image.Rect(-9, -9, 99, 99): 1,
		image.Rect(0, 0, 32, 40): 0, image.Rect(0, 32, 40, 40): 0, image.Rect(50, 0, 60, 40): 0,
	} {
		if got := grid.ChangedIn(r); got != want {
			t.Errorf("ChangedIn(%v) = %d, want %d", r, got, want)
		}
	}
}

func TestAReusedGridAllocatesNothing(t *testing.T) {
	a, b := noisyPair(image.Pt(100, 50), 8, 1)
	var grid Grid
	if n := testing.AllocsPerRun(10, func() { grid.Compare(a, b, 8) }); n != 0 {
		t.Errorf("%v allocations a comparison", n)
	}
}

func BenchmarkCompare(b *testing.B) {
	// Sixteen frames of 10 MB outgrow any cache.
	frames := make([]*image.RGBA, 16)
	for i := range frames {
		frames[i] = image.NewRGBA(image.Rect(0, 0, 1080, 2400))
		for p := range frames[i].Pix {
			frames[i].Pix[p] = byte(p)
		}
	}
	for _, k := range kernels {
		for name, pool := range map[string]int{"cached": 2, "memory": len(frames)} {
			b.Run(k.name+"/"+name, func(b *testing.B) {
				var grid Grid
				b.SetBytes(2 * int64(len(frames[0].Pix)))
				for i := 0; b.Loop(); i += 2 {
					grid.compare(k, frames[i%pool], frames[(i+1)%pool], 8)
				}
			})
		}
	}
}
