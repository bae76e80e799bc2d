package verifier

import (
	"image"
	"slices"

	"mobagent/verifier/pixeldiff"
)

const (
	// roundingLevel is how far two decoders, or a trip through YCbCr, leave the same pixel apart.
	roundingLevel = 2
	// detailedContrast marks the tiles in which a lossy codec leaves its noise.
	detailedContrast = 40
	// The limits below follow the noise that the detailed tiles show: tighter for lossless pictures, wider for harsh compression.
	cleanScale, harshScale, noisePerScale = 0.6, 1.3, 70
)

// A codec's error grows with the contrast around it, and averages out: over a block's mean it is far smaller than at a pixel.
// Each limit is a floor plus a share of that contrast, well above what JPEG and WebP at quality 30 reach on real screens.
var noiseLimits = [...]struct{ floor, share float32 }{
	fineLuma:     {16, 0.19},
	coarseLuma:   {5, 0.04},
	fineChroma:   {22, 0.5},
	coarseChroma: {6, 0.1},
}

// The measures of a tile's difference: the largest among the means of squares of 2 and 8 pixels for luma, 4 and 16 for chroma.
const (
	fineLuma = iota
	coarseLuma
	fineChroma
	coarseChroma
)

// beyondNoise returns, for each tile that really changed, the level above which its pixels count; zero for the others.
// The grid holds the comparison of a and b.
func beyondNoise(grid *pixeldiff.Grid, a, b *image.RGBA) field {
	contrast := newField(grid.Size)
	measures := make([]tileDifference, len(grid.Counts))
	var detailed []uint8
	for i, changed := range grid.Counts {
		tile := grid.Tile(i)
		contrast.values[i] = contrastOf(a, tile)
		if changed > 0 {
			measures[i] = measureTile(a, b, tile)
			// What only one picture shows is a change, and no excuse for noise.
			contrast.values[i] = min(contrast.values[i], contrastOf(b, tile))
		}
		if contrast.values[i] >= detailedContrast {
			detailed = append(detailed, measures[i].largest)
		}
	}
	noise := 0
	if slices.Sort(detailed); len(detailed) > 0 {
		noise = int(detailed[len(detailed)*3/4])
	}
	scale := min(cleanScale+float32(noise)/noisePerScale, harshScale)
	contrast = contrast.spread(1)
	levels := contrast.blank()
	for i, m := range measures {
		if m.exceeds(contrast.values[i], scale) {
			levels.values[i] = float32(max(roundingLevel, min(noise, int(m.largest)/2)))
		}
	}
	return levels
}

type tileDifference struct {
	means   [len(noiseLimits)]float32
	largest uint8 // at any pixel, in any channel
}

func (m tileDifference) exceeds(contrast, scale float32) bool {
	for i, limit := range noiseLimits {
		if m.means[i] > scale*(limit.floor+limit.share*contrast) {
			return true
		}
	}
	return false
}

// contrastOf is the widest range of any channel within the tile.
func contrastOf(img *image.RGBA, tile image.Rectangle) float32 {
	lowR, lowG, lowB, highR, highG, highB := uint32(255), uint32(255), uint32(255), uint32(0), uint32(0), uint32(0)
	var above []byte
	for y := tile.Min.Y; y < tile.Max.Y; y++ {
		row := rowOf(img, tile, y)
		if string(row) == string(above) {
			continue
		}
		for above = row; len(row) >= 4; row = row[4:] {
			r, g, b := uint32(row[0]), uint32(row[1]), uint32(row[2])
			lowR, lowG, lowB, highR, highG, highB = min(lowR, r), min(lowG, g), min(lowB, b), max(highR, r), max(highG, g), max(highB, b)
		}
	}
	return float32(max(highR-lowR, highG-lowG, highB-lowB))
}

func measureTile(a, b *image.RGBA, tile image.Rectangle) (m tileDifference) {
	// Sums over squares of 2×2 pixels, in 256ths of a level.
	var luma, blue, red cells
	for y := range tile.Dy() {
		p, q := rowOf(a, tile, tile.Min.Y+y), rowOf(b, tile, tile.Min.Y+y)
		for x := 0; len(p) >= 4 && len(q) >= 4; x, p, q = x+1, p[4:], q[4:] {
			r, g, b := int(q[0])-int(p[0]), int(q[1])-int(p[1]), int(q[2])-int(p[2])
			luma[y/2][x/2] += 77*r + 150*g + 29*b
			blue[y/2][x/2] += 128*b - 43*r - 85*g
			red[y/2][x/2] += 128*r - 107*g - 21*b
			m.largest = max(m.largest, uint8(max(abs(r), abs(g), abs(b))))
		}
	}
	m.means[fineLuma], m.means[coarseLuma] = luma.largestMean(1), luma.largestMean(4)
	m.means[fineChroma] = max(blue.largestMean(2), red.largestMean(2))
	m.means[coarseChroma] = max(blue.largestMean(8), red.largestMean(8))
	return m
}

type cells [pixeldiff.TileSize / 2][pixeldiff.TileSize / 2]int

// largestMean is the largest mean difference, in levels, among the squares of side×side cells.
func (c *cells) largestMean(side int) float32 {
	largest := 0
	for top := 0; top < len(c); top += side {
		for left := 0; left < len(c); left += side {
			sum := 0
			for y := top; y < top+side; y++ {
				for _, value := range c[y][left : left+side] {
					sum += value
				}
			}
			largest = max(largest, abs(sum))
		}
	}
	return float32(largest) / float32(256*4*side*side)
}
