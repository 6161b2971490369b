package x86

import (
	"github.com/mmcloughlin/avo/operand"

	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/kernels"
)

// masks implements machine.Masks with AVX-512.
//
// Keyed sprites are bound by cache misses, as a plain copy is. Unaligned masked
// stores beat aligning them by 12%, and loading, blending and storing by 23%.
type masks struct{ *emitter }

func (c cpu) Masks() machine.Masks {
	if c.e.tier != kernels.AVX512 {
		return nil
	}
	return masks{c.e}
}

func (m masks) First(n machine.Int) machine.Mask {
	bits := m.loadWord(operand.I32(-1))
	m.BZHIQ(gp(n), bits, bits)
	return m.FromBits(asInt(bits))
}

func (m masks) FromBits(n machine.Int) machine.Mask {
	k := m.K()
	m.KMOVQ(gp(n), k)
	return machine.Mask{Register: k}
}

func (m masks) LoadOnly(lanes machine.Mask, size int, from machine.Addr) machine.Vec {
	v := m.vector()
	m.VMOVDQU8_Z(mem(from), maskOf(lanes), sized(v, size))
	return asVec(v)
}

func (m masks) Keep(lanes machine.Mask, v machine.Vec) machine.Vec {
	return asVec(m.unary("MOVDQU8_Z", vecOf(v), maskOf(lanes)))
}

func (m masks) StoreOnly(pixels machine.Mask, first, pixelSize int, v machine.Vec, size int, to machine.Addr) {
	only := maskOf(pixels)
	if first > 0 {
		only = m.K()
		m.KSHIFTRQ(imm(first), maskOf(pixels), only)
	}
	m.emit(map[int]string{1: "MOVDQU8", 2: "MOVDQU16", 4: "MOVDQU32"}[pixelSize], sized(vecOf(v), size), only, mem(to))
}

func (m masks) NewRowReverser(n machine.Int) func(machine.Vec) machine.Vec {
	order := m.add(m.unary("PBROADCASTB", gp(n).As32()), m.constant(func(i int) int { return -1 - i }))
	return func(v machine.Vec) machine.Vec { return asVec(m.binary("PERMB", order, vecOf(v))) }
}

func (m masks) NewDiffer(key, enabled machine.Vec) func(machine.Vec, machine.Mask) machine.Mask {
	const notEqual, notLess = 4, 5
	comparison := func(v vec) []operand.Op { return []operand.Op{imm(notEqual), vecOf(key), v} }
	if enabled != (machine.Vec{}) {
		// Every difference is at least 0, and all but the key's is at least 1.
		least := m.unary("PABSB", vecOf(enabled))
		comparison = func(v vec) []operand.Op { return []operand.Op{imm(notLess), least, m.xor(v, vecOf(key))} }
	}
	return func(v machine.Vec, within machine.Mask) machine.Mask {
		operands, differ := comparison(vecOf(v)), m.K()
		if within != (machine.Mask{}) {
			operands = append(operands, maskOf(within))
		}
		m.VPCMPUB(append(operands, differ)...)
		return machine.Mask{Register: differ}
	}
}
