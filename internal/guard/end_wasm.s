#include "textflag.h"

// func growMemory(pages int) unsafe.Pointer
TEXT ·growMemory(SB), NOSPLIT, $0-16
	I64Load pages+0(FP); I32WrapI64; GrowMemory; I64ExtendI32S; Set R0
	Get R0; I64Const $0; I64LtS; If // out of memory
		UNDEF
	End
	Get R0; I64Const $16; I64Shl; Set R0
	MOVD R0, ret+8(FP)
	RET

// func memorySize() int
TEXT ·memorySize(SB), NOSPLIT, $0-8
	CurrentMemory; I64ExtendI32U; I64Const $16; I64Shl; Set R0
	MOVD R0, ret+0(FP)
	RET
