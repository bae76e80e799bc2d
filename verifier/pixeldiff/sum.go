package pixeldiff

import "image"

// SumIn adds up the Distance of all the pixels of a tile, as Grid.Tile gives it, between two pictures of one size.
func SumIn(a, b *image.RGBA, tile image.Rectangle) int { return fastest.sumIn(a, b, tile) }

func (k kernel) sumIn(a, b *image.RGBA, tile image.Rectangle) (sum int) {
	width, rows := tile.Dx()*pixelBytes, tile.Dy()
	from := func(picture *image.RGBA) []byte {
		return picture.Pix[tile.Min.Y*picture.Stride+tile.Min.X*pixelBytes:][:(rows-1)*picture.Stride+width]
	}
	p, q := from(a), from(b)
	if width == tileRowBytes && k.sumTile != nil {
		return k.sumTile(p, q, a.Stride, b.Stride, rows)
	}
	for y := range rows {
		p, q := p[y*a.Stride:][:width], q[y*b.Stride:][:width]
		if string(p) == string(q) {
			continue
		}
		for ; len(p) >= pixelBytes && len(q) >= pixelBytes; p, q = p[pixelBytes:], q[pixelBytes:] {
			sum += int(Distance(p, q))
		}
	}
	return sum
}
