//go:build !purego

package pixeldiff

// Every arm64 processor that Go runs on has NEON.
func vectorKernels() []kernel { return []kernel{{name: "neon", countTiles: countTilesNEON}} }

//go:noescape
func countTilesNEON(a, b []byte, counts []uint16, threshold uint8)
