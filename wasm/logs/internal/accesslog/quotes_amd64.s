//go:build !purego

#include "textflag.h"

#define FILL(byte, X, Y) \
	MOVL  $byte, AX \
	VMOVD AX, X     \
	VPBROADCASTB X, Y

// FIND sets a bit of AX for each of the 64 bytes in Y4 and Y5 that Y is filled with.
#define FIND(Y) \
	VPCMPEQB  Y4, Y, Y6 \
	VPCMPEQB  Y5, Y, Y7 \
	VPMOVMSKB Y6, AX    \
	VPMOVMSKB Y7, BX    \
	SHLQ      $32, BX   \
	ORQ       BX, AX

// func markAVX2(quotes []byte, text string) (length int, backslash bool)
TEXT ·markAVX2(SB), NOSPLIT, $0-49
	MOVQ quotes_base+0(FP), DI
	MOVQ text_base+24(FP), SI
	MOVQ text_len+32(FP), R8
	FILL(0x22, X0, Y0) // quotes
	FILL(0x5C, X1, Y1) // backslashes
	FILL(0x0A, X2, Y2) // line feeds
	VPXOR Y3, Y3, Y3
	MOVQ $-64, DX
	MOVQ $-1, CX

step:
	ADDQ     $64, DX
	SUBQ     $64, R8
	JLT      done
	VMOVDQU  (SI)(DX*1), Y4
	VMOVDQU  32(SI)(DX*1), Y5
	FIND(Y0)
	MOVQ     AX, (DI)
	ADDQ     $8, DI
	VPCMPEQB Y4, Y1, Y6
	VPCMPEQB Y5, Y1, Y7
	VPOR     Y6, Y7, Y7
	VPOR     Y7, Y3, Y3
	FIND(Y2)
	JZ       step
	TZCNTQ   AX, CX
	ADDQ     DX, CX

done:
	MOVQ   CX, length+40(FP)
	VPTEST Y3, Y3
	SETNE  backslash+48(FP)
	VZEROUPPER
	RET
