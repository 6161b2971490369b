package x86

import (
	"slices"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"

	"github.com/blit8/blit8/asm/machine"
)

// This file implements machine.Integers and machine.Control.

func (c cpu) Argument() machine.Int {
	if c.e.argument == nil {
		c.e.argument = c.e.Load(c.e.Param("arg"), c.e.GP64())
	}
	return asInt(c.e.argument)
}

func (c cpu) Int(value machine.Operand) machine.Int {
	n := asInt(c.e.GP64())
	c.Set(n, value)
	return n
}

func (c cpu) LoadInt(from machine.Addr, size int) machine.Int {
	r := c.e.GP64()
	map[int]func(from, to operand.Op){1: c.e.MOVBLZX, 2: c.e.MOVWLZX, 4: c.e.MOVL}[size](mem(from), r.As32())
	return asInt(r)
}

func (c cpu) AddressOf(address machine.Addr) machine.Int {
	n := asInt(c.e.GP64())
	c.SetAddress(n, address)
	return n
}

func (c cpu) StoreInt(n machine.Int, to machine.Addr) { c.e.MOVQ(gp(n), mem(to)) }

// largestUncheckedFrame leaves room, below the limit that the linker sets, for the callers' arguments.
const largestUncheckedFrame = 512

func (c cpu) Local(size int) machine.Addr {
	local := c.e.AllocLocal(size)
	if local.Disp+size > largestUncheckedFrame {
		c.e.Attributes(0)
	}
	return machine.At(asInt(local.Base)).Plus(local.Disp)
}

func (c cpu) SetIf(condition machine.Condition, to machine.Int, value machine.Operand) {
	e := c.e
	if e.last() == nil || e.last() != e.lastSetIf.instruction || condition != e.lastSetIf.condition && condition.Not() != e.lastSetIf.condition {
		c.compare(condition)
	}
	e.conditional(condition.Relation).move(operandOf(value), gp(to))
	if to != condition.A && to != condition.B {
		e.lastSetIf.instruction, e.lastSetIf.condition = e.last(), condition
	}
}

func (c cpu) Set(to machine.Int, value machine.Operand) {
	switch n, constant := value.(machine.Const); {
	case !constant:
		c.e.MOVQ(operandOf(value), gp(to))
	case n == 0:
		c.e.XORL(gp(to).As32(), gp(to).As32())
	default:
		c.e.MOVQ(operand.I32(n), gp(to))
	}
}

func (c cpu) SetAddress(to machine.Int, address machine.Addr) { c.e.LEAQ(mem(address), gp(to)) }
func (c cpu) AddInt(to machine.Int, value machine.Operand)    { c.e.ADDQ(operandOf(value), gp(to)) }
func (c cpu) AndInt(to machine.Int, value machine.Operand)    { c.e.ANDQ(operandOf(value), gp(to)) }
func (c cpu) Negate(n machine.Int)                            { c.e.NEGQ(gp(n)) }
func (c cpu) Prefetch(address machine.Addr)                   { c.e.PREFETCHT0(mem(address)) }

func (c cpu) ShiftInt(n machine.Int, by int) {
	if by < 0 {
		c.e.SHRQ(imm(-by), gp(n))
	} else {
		c.e.SHLQ(imm(by), gp(n))
	}
}

func (c cpu) MulInt(to machine.Int, value machine.Operand) {
	if n, constant := value.(machine.Const); constant {
		c.e.IMUL3Q(operand.I32(n), gp(to), gp(to))
	} else {
		c.e.IMULQ(operandOf(value), gp(to))
	}
}

func (c cpu) SubInt(from machine.Int, value machine.Operand) {
	if value == machine.Const(1) {
		c.e.DECQ(gp(from))
	} else {
		c.e.SUBQ(operandOf(value), gp(from))
	}
}

func (c cpu) If(name string, condition machine.Condition, body func()) {
	skip := c.e.newLabel(name)
	c.jump(condition.Not(), skip)
	body()
	c.e.place(skip)
}

func (c cpu) IfElse(name string, condition machine.Condition, body, otherwise func()) {
	end := c.e.newLabel("end")
	c.If(name, condition, func() {
		body()
		c.e.JMP(end)
	})
	otherwise()
	c.e.place(end)
}

func (c cpu) Loop(name string, body func() machine.Condition) {
	head := c.e.loopHead(name)
	c.jump(body(), head)
}

func (c cpu) jump(condition machine.Condition, to operand.LabelRef) {
	c.compare(condition)
	c.e.conditional(condition.Relation).jump(to)
}

// conditionals is the instructions that act on one outcome of compare.
type conditionals struct {
	jump func(to operand.Op)
	move func(from, to operand.Op)
}

func (e *emitter) conditional(r machine.Relation) conditionals {
	return [...]conditionals{
		machine.Equal: {e.JE, e.CMOVQEQ}, machine.NotEqual: {e.JNE, e.CMOVQNE},
		machine.Less: {e.JL, e.CMOVQLT}, machine.AtLeast: {e.JGE, e.CMOVQGE},
		machine.Below: {e.JB, e.CMOVQCS}, machine.NotBelow: {e.JAE, e.CMOVQCC},
		machine.HasAny: {e.JNE, e.CMOVQNE}, machine.HasNone: {e.JE, e.CMOVQEQ},
	}[r]
}

// compare sets the flags for a condition, unless the last instruction has.
func (c cpu) compare(condition machine.Condition) {
	e, a := c.e, gp(condition.A)
	switch last := e.last(); {
	case condition.Relation == machine.HasAny || condition.Relation == machine.HasNone:
		if n, constant := condition.B.(machine.Const); constant {
			e.TESTQ(operand.I32(n), a)
		} else {
			e.TESTQ(a, operandOf(condition.B))
		}
	case condition.B != machine.Const(0):
		map[uint]func(a, b operand.Op){1: e.CMPB, 4: e.CMPL, 8: e.CMPQ}[a.Size()](a, operandOf(condition.B))
	case last == nil || !slices.Contains([]string{"ADDQ", "SUBQ", "DECQ", "ANDQ"}, last.Opcode) || last.Outputs[0] != a:
		e.TESTQ(a, a)
	}
}

// AlignLoop also aligns the function to match.
func (c cpu) AlignLoop() {
	c.e.Instruction(&ir.Instruction{Opcode: "PCALIGN", Operands: []operand.Op{operand.U8(64)}})
}

func (c cpu) Return() {
	if c.e.endsInJump() {
		return
	}
	if c.e.lanes > 16 {
		c.e.VZEROUPPER()
	}
	c.e.RET()
}
