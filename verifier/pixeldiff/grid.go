// Package pixeldiff counts the pixels that differ between two pictures, tile by tile, in one pass at memory speed.
package pixeldiff

import (
	"image"
	"slices"
)

// TileSize is the side of a tile in pixels. A tile's row is then one cache line, and one AVX-512 register.
const TileSize = 16

const (
	pixelBytes   = 4
	tileRowBytes = TileSize * pixelBytes
)

// A Grid holds the outcome of a comparison. The zero value is ready, and reusing one avoids all allocation.
type Grid struct {
	Size       image.Point // of the pictures, in pixels
	Cols, Rows int         // the last column and row may be cut short by the picture's edge
	Counts     []uint16    // changed pixels in each tile, row by row
	Changed    int         // changed pixels in all
}

// Compare counts the pixels whose red, green or blue differs by more than threshold. Alpha is ignored.
// When the sizes differ, the grid takes the size of after, and every pixel counts as changed.
func (g *Grid) Compare(before, after *image.RGBA, threshold uint8) {
	g.compare(fastest, before, after, threshold)
}

func (g *Grid) compare(k kernel, before, after *image.RGBA, threshold uint8) {
	g.reset(after.Rect.Size())
	if before.Rect.Size() != g.Size {
		g.changeAll()
		return
	}
	if len(g.Counts) == 0 || sharePixels(before, after) {
		return
	}
	rowBytes := g.Size.X * pixelBytes
	whole := rowBytes - rowBytes%tileRowBytes
	for y := range g.Size.Y {
		a, b := before.Pix[y*before.Stride:][:rowBytes], after.Pix[y*after.Stride:][:rowBytes]
		counts := g.Counts[y/TileSize*g.Cols:][:g.Cols]
		if whole > 0 {
			k.countTiles(a[:whole], b[:whole], counts, threshold)
		}
		if whole < rowBytes {
			counts[g.Cols-1] += countPixels(a[whole:], b[whole:], threshold)
		}
	}
	changed := 0
	for _, n := range g.Counts {
		changed += int(n)
	}
	g.Changed = changed
}

func sharePixels(a, b *image.RGBA) bool { return &a.Pix[0] == &b.Pix[0] && a.Stride == b.Stride }

func (g *Grid) reset(size image.Point) {
	g.Size, g.Changed = size, 0
	g.Cols, g.Rows = (size.X+TileSize-1)/TileSize, (size.Y+TileSize-1)/TileSize
	g.Counts = slices.Grow(g.Counts[:0], g.Cols*g.Rows)[:g.Cols*g.Rows]
	clear(g.Counts)
}

func (g *Grid) changeAll() {
	for i := range g.Counts {
		tile := g.Tile(i)
		g.Counts[i] = uint16(tile.Dx() * tile.Dy())
	}
	g.Changed = g.Size.X * g.Size.Y
}

// Tile returns the pixels that Counts[i] stands for, measured from the pictures' top left corner.
func (g *Grid) Tile(i int) image.Rectangle {
	x, y := i%g.Cols*TileSize, i/g.Cols*TileSize
	return image.Rect(x, y, min(x+TileSize, g.Size.X), min(y+TileSize, g.Size.Y))
}

// Span returns the columns and rows of the tiles that r touches.
func (g *Grid) Span(r image.Rectangle) image.Rectangle {
	r = r.Intersect(image.Rectangle{Max: g.Size})
	if r.Empty() {
		return image.Rectangle{}
	}
	return image.Rectangle{Min: r.Min.Div(TileSize), Max: r.Max.Add(image.Pt(TileSize-1, TileSize-1)).Div(TileSize)}
}

// ChangedIn is the number of changed pixels in the tiles that r touches.
func (g *Grid) ChangedIn(r image.Rectangle) int {
	span, changed := g.Span(r), 0
	for row := span.Min.Y; row < span.Max.Y; row++ {
		for _, n := range g.Counts[row*g.Cols+span.Min.X : row*g.Cols+span.Max.X] {
			changed += int(n)
		}
	}
	return changed
}
