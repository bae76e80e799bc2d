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
	strong   int   // how many of those by more than a tint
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
			p.strong = p.pixels
			continue
		}
		p.measure(a, b, tile, level)
	}
	if halo := p.bounds; p.strength > tintLevel && halo.Dx() <= 2*pixeldiff.TileSize {
		// A JPEG frame rings around a caret, which would hide its shape.
		p.bounds, p.pixels, p.strong = image.Rectangle{}, 0, 0
		p.measure(a, b, halo, p.strength/3)
	}
	return p
}

// measure adds the pixels of area that differ by more than level.
func (p *patch) measure(a, b *image.RGBA, area image.Rectangle, level uint8) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		rowA, rowB := rowOf(a, area, y), rowOf(b, area, y)
		left, right := area.Dx(), 0
		for x := range area.Dx() {
			if d := pixeldiff.Distance(rowA[x*4:], rowB[x*4:]); d > level {
				left, right = min(left, x), x+1
				p.pixels++
				if d > tintLevel {
					p.strong++
				}
				p.strength = max(p.strength, d)
			}
		}
		if right > 0 {
			p.bounds = p.bounds.Union(image.Rect(area.Min.X+left, y, area.Min.X+right, y+1))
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

// isCrumb reports whether the patch is a speck or a hairline, as a moving background leaves where it slips into view.
func (p patch) isCrumb() bool {
	const hairline = 5
	return p.pixels <= speckPixels/2 || min(p.bounds.Dx(), p.bounds.Dy()) <= hairline
}

// isSmudge reports whether the patch is both faint and small, as where a curve was drawn again with other rounding.
func (p patch) isSmudge() bool {
	const faint, small = 36, pixeldiff.TileSize * pixeldiff.TileSize
	return p.strength <= faint && p.pixels <= small
}

func (p patch) isTint(target, frame image.Rectangle) bool {
	const strays = 50 // one pixel in this many may be a star that passes the button's edge
	return p.strong*strays <= p.pixels && p.bounds.Overlaps(target) && 4*screen.Area(p.bounds) < screen.Area(frame)
}
