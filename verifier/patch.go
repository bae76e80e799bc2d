package verifier

import (
	"image"

	"mobagent/screen"
	"mobagent/verifier/pixeldiff"
)

const (
	// tintLevel is the most that a ripple or a highlight shifts a colour: they are drawn at up to a quarter's opacity.
	tintLevel = 72
	// measuredTiles is the largest patch that is looked at pixel by pixel; a larger one is no caret or ripple.
	measuredTiles = 1200
)

// A patch is one connected area that changed.
type patch struct {
	tiles    []int
	bounds   image.Rectangle
	pixels   int   // how many changed
	strength uint8 // the largest difference
	// tint marks a faint change on the target, which is a press ripple unless it stays.
	tint bool
}

// newPatch measures the pixels of the given tiles that differ by more than level. The grid holds their comparison.
func newPatch(grid *pixeldiff.Grid, a, b *image.RGBA, tiles []int, level uint8) patch {
	p := patch{tiles: tiles}
	for _, i := range tiles {
		tile := grid.Tile(i)
		if len(tiles) > measuredTiles {
			p.bounds, p.pixels, p.strength = p.bounds.Union(tile), p.pixels+int(grid.Counts[i]), 255
			continue
		}
		for y := tile.Min.Y; y < tile.Max.Y; y++ {
			rowA, rowB := rowOf(a, tile, y), rowOf(b, tile, y)
			left, right := tile.Dx(), 0
			for x := range tile.Dx() {
				if d := pixeldiff.Distance(rowA[x*4:], rowB[x*4:]); d > level {
					left, right = min(left, x), x+1
					p.pixels++
					p.strength = max(p.strength, d)
				}
			}
			if right > 0 {
				p.bounds = p.bounds.Union(image.Rect(tile.Min.X+left, y, tile.Min.X+right, y+1))
			}
		}
	}
	if p.strength > tintLevel && len(tiles) <= measuredTiles {
		p.trimHalo(a, b)
	}
	return p
}

// trimHalo shrinks a narrow patch to its strong pixels, dropping the ringing that a JPEG frame has around a caret.
func (p *patch) trimHalo(a, b *image.RGBA) {
	if p.bounds.Dx() > 2*pixeldiff.TileSize {
		return
	}
	halo := p.bounds
	p.bounds, p.pixels = image.Rectangle{}, 0
	for y := halo.Min.Y; y < halo.Max.Y; y++ {
		rowA, rowB := rowOf(a, halo, y), rowOf(b, halo, y)
		for x := range halo.Dx() {
			if pixeldiff.Distance(rowA[x*4:], rowB[x*4:]) > p.strength/3 {
				p.bounds = p.bounds.Union(image.Rect(halo.Min.X+x, y, halo.Min.X+x+1, y+1))
				p.pixels++
			}
		}
	}
}

// isSliver reports whether the patch is an upright, solid line: a caret or a scroll bar.
func (p patch) isSliver() bool {
	// A caret is taller for its width than an l or an I.
	const slenderness, widest = 8, 16
	size := p.bounds.Size()
	return size.X <= widest && size.Y >= slenderness*size.X && 2*p.pixels >= screen.Area(p.bounds)
}

func (p patch) isTint(target, frame image.Rectangle) bool {
	return p.strength <= tintLevel && p.bounds.Overlaps(target) && 4*screen.Area(p.bounds) < screen.Area(frame)
}
