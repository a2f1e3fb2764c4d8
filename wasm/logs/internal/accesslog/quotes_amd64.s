//go:build !purego

#include "go_asm.h"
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

// func markAVX2(m *marks, text string) (length int, backslash bool)
TEXT ·markAVX2(SB), NOSPLIT, $0-33
	MOVQ m+0(FP), DI
	MOVQ text_base+8(FP), SI
	MOVQ text_len+16(FP), R8
	FILL(0x22, X0, Y0) // quotes
	FILL(0x5C, X1, Y1) // backslashes
	FILL(0x0A, X2, Y2) // line feeds
	XORQ R9, R9
	MOVQ $-64, DX
	MOVQ $-1, CX

step:
	ADDQ     $64, DX
	SUBQ     $64, R8
	JLT      done
	VMOVDQU  (SI)(DX*1), Y4
	VMOVDQU  32(SI)(DX*1), Y5
	FIND(Y0)
	MOVQ     AX, marks_quotes(DI)
	FIND(Y1)
	MOVQ     AX, marks_backslashes(DI)
	ORQ      AX, R9
	ADDQ     $8, DI
	FIND(Y2)
	JZ       step
	TZCNTQ   AX, CX
	ADDQ     DX, CX

done:
	MOVQ   CX, length+24(FP)
	TESTQ  R9, R9
	SETNE  backslash+32(FP)
	VZEROUPPER
	RET
