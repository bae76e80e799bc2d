//go:build !purego

#include "textflag.h"

// CHANGED sets each pixel of a to -1 where it is further from b than the limit in V16, and to 0 elsewhere.
// The assembler lacks UABD and CMHI, so both are spelled with minimum and maximum.
#define CHANGED(a, b) \
	VUMAX  a.B16, b.B16, V17.B16 \
	VUMIN  a.B16, b.B16, a.B16   \
	VSUB   a.B16, V17.B16, a.B16 \
	VUMAX  V16.B16, a.B16, a.B16 \
	VEOR   V16.B16, a.B16, a.B16 \
	VCMTST a.S4, a.S4, a.S4

// func countTilesNEON(a, b []byte, counts []uint16, threshold uint8)
TEXT ·countTilesNEON(SB), NOSPLIT, $0-73
	MOVD  a_base+0(FP), R0
	MOVD  a_len+8(FP), R1
	MOVD  b_base+24(FP), R2
	MOVD  counts_base+48(FP), R3
	MOVBU threshold+72(FP), R4

	// The limit's alpha is 255, which no difference exceeds.
	MOVD $0x010101, R5
	MULW R5, R4
	ORRW $0xff000000, R4
	VDUP R4, V16.S4

tile:
	VLD1.P 64(R0), [V0.B16, V1.B16, V2.B16, V3.B16]
	VLD1.P 64(R2), [V4.B16, V5.B16, V6.B16, V7.B16]
	CHANGED(V0, V4)
	CHANGED(V1, V5)
	CHANGED(V2, V6)
	CHANGED(V3, V7)
	VADD    V1.S4, V0.S4, V0.S4
	VADD    V3.S4, V2.S4, V2.S4
	VADD    V2.S4, V0.S4, V0.S4
	VADDV   V0.S4, V0
	VMOV    V0.S[0], R4
	MOVHU   (R3), R5
	SUBW    R4, R5
	MOVHU.P R5, 2(R3)
	SUBS    $64, R1
	BGT     tile

	RET
