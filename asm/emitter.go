package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/blit8/blit8/kernels"
)

// An emitter writes one function. Its vector methods, in vector.go, choose the
// encoding and the register size, so that one generator serves every tier.
type emitter struct {
	*program
	tier    kernels.Tier
	lanes   int // bytes of each vector that are in use
	argType string
	argPtr  reg.Register
	labels  int
}

// arg addresses a field of the struct that the function's parameter points to.
func (e *emitter) arg(name string) operand.Mem {
	if e.argPtr == nil {
		e.argPtr = e.Load(e.Param("j"), e.GP64())
	}
	return field(e.argPtr, e.argType, name)
}

// loadArg loads a word-sized field of the parameter.
func (e *emitter) loadArg(name string) reg.GPVirtual { return e.loadWord(e.arg(name)) }

func (e *emitter) loadWord(from operand.Op) reg.GPVirtual {
	r := e.GP64()
	e.MOVQ(from, r)
	return r
}

// field addresses a struct field by the name that go_asm.h gives its offset.
func field(base reg.Register, structType, name string) operand.Mem {
	return operand.Mem{Symbol: operand.Symbol{Name: structType + "_" + name}, Base: base}
}

// at addresses the byte that a register points to.
func at(base reg.Register) operand.Mem { return operand.Mem{Base: base} }

// imm returns the smallest immediate operand that holds a non-negative n.
func imm(n int) operand.Constant {
	if n < 128 {
		return operand.U8(n)
	}
	return operand.U32(n)
}

func (e *emitter) newLabel(name string) operand.LabelRef {
	e.labels++
	return operand.LabelRef(fmt.Sprintf("%s%d", name, e.labels))
}

func (e *emitter) place(label operand.LabelRef) { e.Label(string(label)) }

// loopHead places a new label at the start of a loop.
func (e *emitter) loopHead(name string) operand.LabelRef {
	label := e.newLabel(name)
	e.place(label)
	return label
}

// align pads to a multiple of n bytes, and aligns the function to match.
func (e *emitter) align(n int) {
	e.Instruction(&ir.Instruction{Opcode: "PCALIGN", Operands: []operand.Op{operand.U8(n)}})
}

// countDown repeats body as many times as the positive counter says.
func (e *emitter) countDown(name string, counter operand.Op, body func()) {
	head := e.loopHead(name)
	body()
	e.DECQ(counter)
	e.JNZ(head)
}

func (e *emitter) ret() {
	if e.lanes > 16 {
		e.VZEROUPPER()
	}
	e.RET()
}
