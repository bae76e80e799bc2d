// Package bilinear scales pictures fast enough for every frame: it reads four source pixels for each that it writes.
package bilinear

import (
	"encoding/binary"
	"image"
)

// Scale writes the part `only` of dst, as if the window of src had been stretched over all of dst.
// Beyond its edges, src repeats them. Both pictures start at (0,0), and src must not be empty.
func Scale(dst *image.RGBA, only image.Rectangle, src *image.RGBA, window image.Rectangle) {
	columns := make([]tap, only.Dx())
	for i := range columns {
		columns[i] = tapAt(only.Min.X+i, dst.Rect.Dx(), window.Min.X, window.Dx(), src.Rect.Dx())
		columns[i].near *= 4
		columns[i].far *= 4
	}
	for y := only.Min.Y; y < only.Max.Y; y++ {
		row := tapAt(y, dst.Rect.Dy(), window.Min.Y, window.Dy(), src.Rect.Dy())
		blendRow(dst.Pix[dst.PixOffset(only.Min.X, y):], src.Pix[int(row.near)*src.Stride:], src.Pix[int(row.far)*src.Stride:], row.weight, columns)
	}
}

// A tap is the two neighbours that an output pixel lies between, with the weight of the far one in 256ths.
type tap struct{ near, far, weight uint32 }

// tapAt places output i of count on a stretch of a source axis that is size pixels long.
func tapAt(i, count, start, length, size int) tap {
	at := int64(start)*256 + int64(2*i+1)*int64(length)*128/int64(count) - 128
	at = min(max(at, 0), int64(size-1)*256)
	return tap{uint32(at >> 8), uint32(min(int(at>>8)+1, size-1)), uint32(at & 255)}
}

// blendRow works on the four channels of a pixel at once, in the 16-bit lanes of a word.
func blendRow(out, upper, lower []byte, down uint32, columns []tap) {
	for i, column := range columns {
		near := blend(spread(upper, column.near), spread(lower, column.near), down)
		far := blend(spread(upper, column.far), spread(lower, column.far), down)
		pixel := blend(near, far, column.weight)
		binary.LittleEndian.PutUint32(out[4*i:4*i+4], uint32(pixel|pixel>>24))
	}
}

const lowBytes, halves = 0x00ff00ff00ff00ff, 0x0080008000800080

func spread(row []byte, at uint32) uint64 {
	pixel := uint64(binary.LittleEndian.Uint32(row[at : at+4]))
	return (pixel | pixel<<24) & lowBytes
}

func blend(a, b uint64, weight uint32) uint64 {
	return (a<<8 + (b-a)*uint64(weight) + halves) >> 8 & lowBytes
}
