//go:build !purego

package pixeldiff

import "golang.org/x/sys/cpu"

func vectorKernels() (found []kernel) {
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW && cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT {
		found = append(found, kernel{"avx512", countTilesAVX512, sumTileAVX2})
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT {
		found = append(found, kernel{"avx2", countTilesAVX2, sumTileAVX2})
	}
	return found
}

//go:noescape
func countTilesAVX512(a, b []byte, counts []uint16, threshold uint8)

//go:noescape
func countTilesAVX2(a, b []byte, counts []uint16, threshold uint8)

//go:noescape
func sumTileAVX2(a, b []byte, strideA, strideB, rows int) int
