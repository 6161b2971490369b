package x86

import (
	"github.com/mmcloughlin/avo/operand"

	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/kernels"
)

// This file implements machine.Vectors.

func (c cpu) Lanes() int { return c.e.lanes }

func (c cpu) Load(size int, pieces ...machine.Addr) machine.Vec {
	return asVec(sized(c.e.gather(size, convert(pieces, mem)), c.e.lanes))
}

func (c cpu) Store(v machine.Vec, size int, pieces ...machine.Addr) {
	c.e.scatter(vecOf(v), size, convert(pieces, mem))
}

func (c cpu) Variable() machine.Vec { return asVec(c.e.vector()) }

func (c cpu) Repeat(size int, from machine.Addr) machine.Vec {
	return asVec(map[int]func(operand.Mem) vec{1: c.e.repeat1, 4: c.e.repeat4, 16: c.e.repeat16}[size](mem(from)))
}

func (c cpu) Splat(b byte) machine.Vec                   { return asVec(c.e.splat(b)) }
func (c cpu) Constant(value func(i int) int) machine.Vec { return asVec(c.e.constant(value)) }
func (c cpu) Assign(to, from machine.Vec)                { c.e.emit("MOVDQA", vecOf(from), vecOf(to)) }

func (c cpu) binary(name string, a, b machine.Vec) machine.Vec {
	return asVec(c.e.binary(name, vecOf(a), vecOf(b)))
}

func (c cpu) And(a, b machine.Vec) machine.Vec      { return c.binary("PAND", a, b) }
func (c cpu) Or(a, b machine.Vec) machine.Vec       { return c.binary("POR", a, b) }
func (c cpu) Xor(a, b machine.Vec) machine.Vec      { return c.binary("PXOR", a, b) }
func (c cpu) Add(a, b machine.Vec) machine.Vec      { return c.binary("PADDB", a, b) }
func (c cpu) Average(a, b machine.Vec) machine.Vec  { return c.binary("PAVGB", a, b) }
func (c cpu) AndNot(a, b machine.Vec) machine.Vec   { return c.binary("PANDN", b, a) }
func (c cpu) Add32(a, b machine.Vec) machine.Vec    { return c.binary("PADDD", a, b) }
func (c cpu) DotPairs(a, b machine.Vec) machine.Vec { return c.binary("PMADDWD", a, b) }

// MINPS and MAXPS exist on every tier, and run on units that multiplications leave idle.

func (c cpu) KeepLeast32(least, v machine.Vec)   { c.e.update("MINPS", vecOf(least), vecOf(v)) }
func (c cpu) Max32(a, b machine.Vec) machine.Vec { return c.binary("MAXPS", a, b) }

func (c cpu) AndByte(a machine.Vec, b byte) machine.Vec {
	return asVec(c.e.binary("PAND", vecOf(a), c.e.splatData(b)))
}

func (c cpu) Shift16(v machine.Vec, n int) machine.Vec { return asVec(c.e.shift(vecOf(v), n)) }

func (c cpu) NewShift16(count machine.Addr, right bool) func(machine.Vec) machine.Vec {
	name, n := "PSLLW", c.e.load(mem(count), 8)
	if right {
		name = "PSRLW"
	}
	return func(v machine.Vec) machine.Vec { return asVec(c.e.binary(name, vecOf(v), n)) }
}

func (c cpu) Equal(a, b machine.Vec) machine.Vec {
	if c.e.tier == kernels.AVX512 {
		equal := c.e.K()
		c.e.VPCMPEQB(vecOf(a), vecOf(b), equal)
		return asVec(c.e.unary("PMOVM2B", equal))
	}
	return c.binary("PCMPEQB", a, b)
}

func (c cpu) AllBelow(v machine.Vec, limit int) machine.Condition {
	e, large := c.e, c.e.GP64()
	if e.tier == kernels.AVX512 {
		lanes := e.K()
		e.VPTESTMB(e.splatData(byte(-limit)), vecOf(v), lanes)
		e.KMOVQ(lanes, large)
	} else {
		e.emit("PMOVMSKB", e.binary("PADDUSB", vecOf(v), e.splatData(byte(128-limit))), large.As32())
	}
	return asInt(large).Is(machine.Equal, machine.Const(0))
}

func (c cpu) Select(condition, yes, no machine.Vec) machine.Vec {
	if c.e.tier == kernels.AVX512 {
		const secondWhereFirstElseThird = operand.U8(0xca)
		result := c.e.unary("MOVDQA", vecOf(condition))
		c.e.VPTERNLOGD(secondWhereFirstElseThird, vecOf(no), vecOf(yes), result)
		return asVec(result)
	}
	if c.e.tier == kernels.AVX2 {
		return asVec(c.e.binary("PBLENDVB", vecOf(no), vecOf(condition), vecOf(yes)))
	}
	return c.Xor(c.And(c.Xor(yes, no), condition), no)
}

func (c cpu) NotAll(condition machine.Vec) machine.Condition {
	bits := c.e.GP32()
	c.e.emit("PMOVMSKB", vecOf(condition), bits)
	switch c.e.lanes {
	case 8:
		return asInt(bits.As8()).Is(machine.NotEqual, machine.Const(-1))
	case 16:
		return asInt(bits).Is(machine.NotEqual, machine.Const(0xffff))
	}
	return asInt(bits).Is(machine.NotEqual, machine.Const(-1))
}
