package x86

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/kernels"
)

// This file implements machine.Sampling.

func (c cpu) Sub32(a, b machine.Vec) machine.Vec    { return c.binary("PSUBD", a, b) }
func (c cpu) Excess16(a, b machine.Vec) machine.Vec { return c.binary("PSUBUSW", a, b) }

func (c cpu) Greater32(a, b machine.Vec) machine.Vec {
	if c.e.tier == kernels.AVX512 {
		greater := c.e.K()
		c.e.VPCMPGTD(vecOf(b), vecOf(a), greater)
		return asVec(c.e.unary("MOVDQU32_Z", c.e.splatData(0xff), greater))
	}
	return c.binary("PCMPGTD", a, b)
}

func (c cpu) Narrow32(words []machine.Vec) machine.Vec {
	e, result := c.e, c.e.XMM()
	pack := func(i int) vec { return e.binary("PACKSSDW", vecOf(words[i]), vecOf(words[i+1])) }
	switch e.lanes {
	case 16:
		result = e.binary("PACKSSWB", pack(0), pack(2))
	case 32: // each half is packed on its own
		both := pack(0)
		e.VPSHUFD(operand.U8(0b11_01_10_00), e.binary("PACKSSWB", sized(both, 16), e.extract(both, 1)), result)
	default:
		e.VPMOVSDB(vecOf(words[0]), result)
	}
	return asVec(sized(result, e.lanes))
}

// EachWord takes two words at a time, which is a fifth faster than passing them through the stack.
func (c cpu) EachWord(v machine.Vec, use func(i int, word machine.Int)) {
	e, four := c.e, vecOf(v)
	for i := 0; i < e.lanes/4; i += 2 {
		if i > 0 && i%4 == 0 {
			four = e.extract(vecOf(v), i/4)
		}
		e.lowWord(four, i%4*4)
		low, high := e.GP64(), e.GP64()
		e.MOVL(reg.ECX, low.As32())
		e.MOVQ(reg.RCX, high)
		e.SHRQ(imm(32), high)
		use(i, asInt(low))
		use(i+1, asInt(high))
	}
}

// Gather does without VPGATHERDD, which is a third slower and reads past the byte.
func (c cpu) Gather(base machine.Int, next func() machine.Vec) machine.Vec {
	result := c.e.vector()
	for first := 0; first < 16; first += c.e.lanes / 4 {
		c.EachWord(next(), func(i int, offset machine.Int) {
			c.e.insertByte(result, first+i, mem(machine.At(base).Indexed(offset, 1)))
		})
	}
	return asVec(result)
}
