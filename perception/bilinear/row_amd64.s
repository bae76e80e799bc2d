#include "textflag.h"

// PAIRS loads each tap's two neighbouring pixels from a row: taps 0 and 1 into the low half of y, 2 and 3 into the high.
#define PAIRS(row, x, y) \
	VMOVQ       (row)(R8*4), x       \
	VMOVHPS     (row)(R9*4), x, x    \
	VMOVQ       (row)(R10*4), X7     \
	VMOVHPS     (row)(R11*4), X7, X7 \
	VINSERTI128 $1, X7, y, y

// BLEND leaves (a*256 + (b-a)*weight + 128) / 256 in each word of a, and spoils b.
#define BLEND(a, b, weight) \
	VPSUBW  a, b, b      \
	VPMULLW weight, b, b \
	VPSLLW  $8, a, a     \
	VPADDW  Y13, b, b    \
	VPADDW  b, a, a      \
	VPSRLW  $8, a, a

// func blendFoursAVX2(out, upper, lower *byte, down uint32, columns *tap, fours int)
TEXT ·blendFoursAVX2(SB), NOSPLIT, $0-48
	MOVQ         out+0(FP), DI
	MOVQ         upper+8(FP), SI
	MOVQ         lower+16(FP), DX
	MOVL         down+24(FP), AX
	MOVQ         columns+32(FP), BX
	MOVQ         fours+40(FP), CX
	VMOVD        AX, X14
	VPBROADCASTW X14, Y14
	MOVL         $128, AX
	VMOVD        AX, X13
	VPBROADCASTW X13, Y13
	VPXOR        Y12, Y12, Y12

next:
	MOVL 0(BX), R8
	MOVL 8(BX), R9
	MOVL 16(BX), R10
	MOVL 24(BX), R11
	PAIRS(SI, X0, Y0)
	PAIRS(DX, X1, Y1)

	// In each half, the first neighbours of both taps, then the second ones, widened to words.
	VPSHUFD    $0xd8, Y0, Y0
	VPSHUFD    $0xd8, Y1, Y1
	VPUNPCKLBW Y12, Y0, Y2
	VPUNPCKHBW Y12, Y0, Y3
	VPUNPCKLBW Y12, Y1, Y4
	VPUNPCKHBW Y12, Y1, Y5
	BLEND(Y2, Y4, Y14)
	BLEND(Y3, Y5, Y14)

	// A tap's weight is its third word; spread it over the four channels.
	VPSHUFLW $0xaa, (BX), Y6
	VPSHUFHW $0xaa, Y6, Y6
	BLEND(Y2, Y3, Y6)

	VPACKUSWB Y2, Y2, Y2
	VPERMQ    $0x08, Y2, Y2
	VMOVDQU   X2, (DI)
	ADDQ      $16, DI
	ADDQ      $32, BX
	DECQ      CX
	JNZ       next
	VZEROUPPER
	RET
