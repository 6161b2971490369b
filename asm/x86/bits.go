package x86

import (
	"github.com/mmcloughlin/avo/operand"

	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/kernels"
)

// This file implements machine.Bits.

func (c cpu) topMask(v machine.Vec) mask {
	tops := c.e.K()
	c.e.VPMOVB2M(vecOf(v), tops)
	return tops
}

func (c cpu) SelectByTop(condition, yes, no machine.Vec) machine.Vec {
	switch c.e.tier {
	case kernels.AVX512:
		return asVec(c.e.unary("PBLENDMB", vecOf(yes), vecOf(no), c.topMask(condition)))
	case kernels.AVX2:
		return c.Select(condition, yes, no) // VPBLENDVB reads only that bit
	}
	return c.Select(c.binary("PCMPGTB", c.Splat(0), condition), yes, no)
}

func (c cpu) TopBits(v machine.Vec) machine.Int {
	bits := c.e.GP64()
	if c.e.lanes == 64 {
		c.e.KMOVQ(c.topMask(v), bits)
	} else {
		c.e.emit("PMOVMSKB", vecOf(v), bits.As32())
	}
	if c.e.lanes < 16 {
		c.AndInt(asInt(bits), machine.Const(1<<c.e.lanes-1))
	}
	return asInt(bits)
}

func (c cpu) TakeLowestBit(n machine.Int) machine.Int {
	e, place := c.e, c.e.GP64()
	// A CPU without TZCNT runs it as BSF, which differs only in leaving its
	// result alone for 0. BSF itself is several times slower on AMD.
	e.MOVL(operand.U32(64), place.As32())
	e.TZCNTQ(gp(n), place)
	e.last().ISA, e.last().Inputs = nil, append(e.last().Inputs, place)
	c.AndInt(n, c.AddressOf(machine.At(n).Plus(-1)))
	return asInt(place)
}

func (c cpu) StoreByte(n machine.Int, to machine.Addr) { c.e.MOVB(gp(n).As8L(), mem(to)) }
