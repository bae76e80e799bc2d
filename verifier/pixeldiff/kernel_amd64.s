//go:build !purego

#include "textflag.h"

// The hardware's prefetcher stops at the end of every page; asking this far ahead carries it across.
#define AHEAD 2048

// LIMITS turns the threshold in AX into a pixel. Its alpha is 255, which no difference exceeds.
#define LIMITS \
	IMULL $0x010101, AX \
	ORL   $0xff000000, AX

// func countTilesAVX512(a, b []byte, counts []uint16, threshold uint8)
TEXT ·countTilesAVX512(SB), NOSPLIT, $0-73
	MOVQ    a_base+0(FP), SI
	MOVQ    a_len+8(FP), CX
	MOVQ    b_base+24(FP), DI
	MOVQ    counts_base+48(FP), DX
	MOVBLZX threshold+72(FP), AX
	LIMITS
	VPBROADCASTD AX, Z0
	XORQ    BX, BX

tile:
	PREFETCHT0 AHEAD(SI)(BX*1)
	PREFETCHT0 AHEAD(DI)(BX*1)
	VMOVDQU64 (SI)(BX*1), Z1
	VMOVDQU64 (DI)(BX*1), Z2
	VPSUBUSB  Z1, Z2, Z3
	VPSUBUSB  Z2, Z1, Z1
	VPORD     Z3, Z1, Z1 // |a - b|
	VPSUBUSB  Z0, Z1, Z1 // what exceeds the limit
	VPTESTMD  Z1, Z1, K1
	KMOVW     K1, AX
	POPCNTL   AX, AX
	ADDW      AX, (DX)
	ADDQ      $2, DX
	ADDQ      $64, BX
	CMPQ      BX, CX
	JB        tile

	VZEROUPPER
	RET

// SAME sets each pixel of out to all ones where the eight pixels at offset are within the limit.
#define SAME(offset, out) \
	VMOVDQU  offset(SI)(BX*1), out \
	VMOVDQU  offset(DI)(BX*1), Y4  \
	VPSUBUSB out, Y4, Y5           \
	VPSUBUSB Y4, out, out          \
	VPOR     Y5, out, out          \
	VPSUBUSB Y0, out, out          \
	VPCMPEQD Y1, out, out

// func countTilesAVX2(a, b []byte, counts []uint16, threshold uint8)
TEXT ·countTilesAVX2(SB), NOSPLIT, $0-73
	MOVQ    a_base+0(FP), SI
	MOVQ    a_len+8(FP), CX
	MOVQ    b_base+24(FP), DI
	MOVQ    counts_base+48(FP), DX
	MOVBLZX threshold+72(FP), AX
	LIMITS
	VMOVD   AX, X0
	VPBROADCASTD X0, Y0
	VPXOR   Y1, Y1, Y1
	XORQ    BX, BX

tile:
	PREFETCHT0 AHEAD(SI)(BX*1)
	PREFETCHT0 AHEAD(DI)(BX*1)
	SAME(0, Y2)
	SAME(32, Y3)
	VPACKSSDW Y3, Y2, Y2
	VPMOVMSKB Y2, AX // two bits a pixel
	NOTL      AX
	POPCNTL   AX, AX
	SHRL      $1, AX
	ADDW      AX, (DX)
	ADDQ      $2, DX
	ADDQ      $64, BX
	CMPQ      BX, CX
	JB        tile

	VZEROUPPER
	RET

// DISTANCES adds to each pixel of Y0 the largest difference in red, green or blue of the eight pixels at offset.
#define DISTANCES(offset) \
	VMOVDQU  offset(SI), Y2 \
	VMOVDQU  offset(DI), Y3 \
	VPSUBUSB Y2, Y3, Y4     \
	VPSUBUSB Y3, Y2, Y2     \
	VPOR     Y4, Y2, Y2     \
	VPSRLD   $8, Y2, Y3     \
	VPSRLD   $16, Y2, Y4    \
	VPMAXUB  Y3, Y2, Y2     \
	VPMAXUB  Y4, Y2, Y2     \
	VPAND    Y1, Y2, Y2     \
	VPADDD   Y2, Y0, Y0

// func sumTileAVX2(a, b []byte, strideA, strideB, rows int) int
TEXT ·sumTileAVX2(SB), NOSPLIT, $0-80
	MOVQ     a_base+0(FP), SI
	MOVQ     b_base+24(FP), DI
	MOVQ     strideA+48(FP), R8
	MOVQ     strideB+56(FP), R9
	MOVQ     rows+64(FP), CX
	VPXOR    Y0, Y0, Y0
	VPCMPEQD Y1, Y1, Y1
	VPSRLD   $24, Y1, Y1 // each pixel's lowest byte

row:
	DISTANCES(0)
	DISTANCES(32)
	ADDQ R8, SI
	ADDQ R9, DI
	DECQ CX
	JNZ  row

	VEXTRACTI128 $1, Y0, X2
	VPADDD       X2, X0, X0
	VPHADDD      X0, X0, X0
	VPHADDD      X0, X0, X0
	VMOVD        X0, AX
	MOVQ         AX, ret+72(FP)
	VZEROUPPER
	RET
