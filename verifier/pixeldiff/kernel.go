package pixeldiff

// A kernel is one implementation of the inner loop.
type kernel struct {
	name string
	// countTiles adds to counts[i] the changed pixels among the i-th TileSize pixels of a and b,
	// which hold a whole number of tile rows, at least one.
	countTiles func(a, b []byte, counts []uint16, threshold uint8)
	// sumTile adds up the distances in some rows, at least one, of a tile of full width. It may be nil.
	sumTile func(a, b []byte, strideA, strideB, rows int) int
}

// kernels lists what this processor can run, the fastest first.
var kernels = append(vectorKernels(), kernel{name: "portable", countTiles: countTilesPortable})

var fastest = kernels[0]

// Kernel names the implementation in use: avx512, avx2, neon or portable.
func Kernel() string { return fastest.name }

func countTilesPortable(a, b []byte, counts []uint16, threshold uint8) {
	for i := range len(a) / tileRowBytes {
		counts[i] += countPixels(a[i*tileRowBytes:][:tileRowBytes], b[i*tileRowBytes:][:tileRowBytes], threshold)
	}
}

func countPixels(a, b []byte, threshold uint8) (changed uint16) {
	if string(a) == string(b) {
		return 0
	}
	for ; len(a) >= pixelBytes && len(b) >= pixelBytes; a, b = a[pixelBytes:], b[pixelBytes:] {
		if Distance(a, b) > threshold {
			changed++
		}
	}
	return changed
}

// Distance is the largest difference in red, green or blue between the pixels that a and b start with.
func Distance(a, b []byte) uint8 {
	_, _ = a[2], b[2]
	return max(apart(a[0], b[0]), apart(a[1], b[1]), apart(a[2], b[2]))
}

func apart(a, b uint8) uint8 {
	d := int32(a) - int32(b)
	return uint8(max(d, -d))
}
