// Package bilinear scales pictures fast enough for every frame: it reads four source pixels for each that it writes.
package bilinear

import (
	"encoding/binary"
	"image"
)

// Scale writes the part `only` of dst, as if the window of src had been stretched over all of dst.
// Beyond its edges, src repeats them. Both pictures start at (0,0), and src is at least two pixels each way.
func Scale(dst *image.RGBA, only image.Rectangle, src *image.RGBA, window image.Rectangle) {
	columns := make([]tap, only.Dx())
	for i := range columns {
		columns[i] = tapAt(only.Min.X+i, dst.Rect.Dx(), window.Min.X, window.Dx(), src.Rect.Dx())
	}
	for y := only.Min.Y; y < only.Max.Y; y++ {
		row := tapAt(y, dst.Rect.Dy(), window.Min.Y, window.Dy(), src.Rect.Dy())
		rows := src.Pix[int(row.first)*src.Stride:]
		blendRow(dst.Pix[dst.PixOffset(only.Min.X, y):], rows, rows[src.Stride:], row.weight, columns)
	}
}

// A tap is the first of the two neighbours that an output pixel lies between, and the weight of the second in 256ths.
type tap struct{ first, weight uint32 }

// tapAt places output i of count on a stretch of a source axis that is size pixels long.
func tapAt(i, count, start, length, size int) tap {
	at := int64(start)*256 + int64(2*i+1)*int64(length)*128/int64(count) - 128
	at = min(max(at, 0), int64(size-1)*256)
	first := min(at>>8, int64(size-2))
	return tap{uint32(first), uint32(at - first<<8)}
}

const lowBytes, halves = 0x00ff00ff00ff00ff, 0x0080008000800080

// blendRowPortable works on four channels at once, in the 16-bit lanes of a word.
func blendRowPortable(out, upper, lower []byte, down uint32, columns []tap) {
	for i, column := range columns {
		above, below := binary.LittleEndian.Uint64(upper[4*column.first:]), binary.LittleEndian.Uint64(lower[4*column.first:])
		redBlue, greenAlpha := blend(above&lowBytes, below&lowBytes, down), blend(above>>8&lowBytes, below>>8&lowBytes, down)
		pixel := blend(redBlue&(1<<32-1)|greenAlpha<<32, redBlue>>32|greenAlpha&^(1<<32-1), column.weight)
		binary.LittleEndian.PutUint32(out[4*i:], uint32(pixel|pixel>>24))
	}
}

func blend(a, b uint64, weight uint32) uint64 {
	return (a<<8 + (b-a)*uint64(weight) + halves) >> 8 & lowBytes
}
