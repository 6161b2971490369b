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
	condition.Relation = condition.Relation.Not()
	c.jump(condition, skip)
	body()
	c.e.place(skip)
}

func (c cpu) Loop(name string, body func() machine.Condition) {
	head := c.e.loopHead(name)
	c.jump(body(), head)
}

func (c cpu) jump(condition machine.Condition, to operand.LabelRef) {
	e := c.e
	c.compare(condition)
	[...]func(operand.Op){
		machine.Equal: e.JE, machine.NotEqual: e.JNE, machine.Less: e.JL, machine.AtLeast: e.JGE, machine.Below: e.JB, machine.NotBelow: e.JAE,
	}[condition.Relation](to)
}

// compare sets the flags for a condition, unless the last instruction has.
func (c cpu) compare(condition machine.Condition) {
	e, a := c.e, gp(condition.A)
	switch last := e.last(); {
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
