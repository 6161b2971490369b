package x86

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/kernels"
)

// A mixer is a machine.Mixer in avo's terms.
type mixer func(s, d vec) vec

func (m mixer) shared(s, d machine.Vec) machine.Vec { return asVec(m(vecOf(s), vecOf(d))) }

func (c cpu) NewPairLookup(table machine.Int) machine.Mixer {
	if c.e.lanes == 64 {
		return c.rolledMixer(table)
	}
	return c.e.tableMixer(gp(table)).shared
}

// rolledMixer is tableMixer in a loop, through the stack. It keeps the code
// short where 64 lanes only seldom need it.
func (c cpu) rolledMixer(table machine.Int) machine.Mixer {
	return func(s, d machine.Vec) machine.Vec {
		buffer, x := c.Local(128), c.Int(machine.Const(-64))
		c.Store(s, 64, buffer)
		c.Store(d, 64, buffer.Plus(64))
		c.Loop("lanes", func() machine.Condition {
			at := mem(buffer.Indexed(x, 1).Plus(64))
			c.e.store(c.e.lookUpPairs(gp(table), c.e.load(at, 16), c.e.load(at.Offset(64), 16), 16), at, 16)
			c.AddInt(x, machine.Const(16))
			return x.Is(machine.Less, machine.Const(0))
		})
		return c.Load(64, buffer)
	}
}

func (c cpu) NewFieldLookup(fields machine.Int) machine.Mixer {
	if c.e.tier == kernels.AVX512 {
		return c.e.permuteMixer(gp(fields)).shared
	}
	return c.e.shuffleMixer(gp(fields)).shared
}

// tableMixer reads any 256×256 table. It is bound by one scalar load a pixel, so
// the form with the fewest other instructions wins.
func (e *emitter) tableMixer(table reg.Register) mixer {
	return func(s, d vec) vec {
		result := sized(e.lookUpPairs(table, sized(s, 16), sized(d, 16), min(e.lanes, 16)), e.lanes)
		for lane := 1; lane < e.lanes/16; lane++ {
			result = e.binary(e.inserter(32), result, imm(lane), e.lookUpPairs(table, e.extract(s, lane), e.extract(d, lane), 16))
		}
		return result
	}
}

// lookUpPairs returns table[s][d] for the first 8 or 16 lanes. Interleaving d
// with s makes the 16-bit offsets. They leave the vector four at a time, which
// measures faster than reloading them from the stack at once. VPGATHERDD takes twice as long.
func (e *emitter) lookUpPairs(table reg.Register, s, d vec, lanes int) vec {
	result := e.XMM()
	for half, interleave := range []string{"PUNPCKLBW", "PUNPCKHBW"}[:lanes/8] {
		offsets := e.binary(interleave, d, s)
		for first := 0; first < 8; first += 4 {
			e.lowWord(offsets, 2*first)
			e.eachOffset(func(i int, offset reg.Register) {
				e.insertByte(result, 8*half+first+i, at(table).Idx(offset, 1))
			})
		}
	}
	return result
}

// eachOffset calls use with each of the four 16-bit parts of CX, alone in a register.
func (e *emitter) eachOffset(use func(i int, offset reg.Register)) {
	e.MOVWLZX(reg.CX, reg.EAX)
	use(0, reg.RAX)
	e.MOVL(reg.ECX, reg.EAX)
	e.SHRL(imm(16), reg.EAX)
	use(1, reg.RAX)
	e.SHRQ(imm(32), reg.RCX)
	e.MOVWLZX(reg.CX, reg.EAX)
	use(2, reg.RAX)
	e.SHRL(imm(16), reg.ECX)
	use(3, reg.RCX)
}

// The mixers below read a fieldTables, whose comments describe the layouts.

// permuteMixer is the separable blend on AVX-512: one VPERMB a field, on an
// index with the source's field in bits 5–3 and the destination's in bits 2–0.
func (e *emitter) permuteMixer(fields reg.Register) mixer {
	var tables, srcTurn, dstTurn [3]vec
	for f := range 3 {
		tables[f] = e.load(field(fields, "fieldTables", "Permute").Offset(64*f), 64)
		srcTurn[f] = e.repeat4(field(fields, "fieldTables", "SrcRotation").Offset(4 * f))
		if f > 0 { // the lowest field is in place already
			dstTurn[f] = e.repeat4(field(fields, "fieldTables", "DstRotation").Offset(4 * f))
		}
	}
	lowBits := e.splat(7)
	const takeSecondWhereThird, orOfThree = operand.U8(0xd8), operand.U8(0xfe)
	return func(s, d vec) vec {
		var results [3]vec
		for f := range 3 {
			index, low := e.binary("PRORVD", s, srcTurn[f]), d
			if f > 0 {
				low = e.binary("PRORVD", d, dstTurn[f])
			}
			e.VPTERNLOGD(takeSecondWhereThird, lowBits, low, index)
			results[f] = e.binary("PERMB", index, tables[f])
		}
		e.VPTERNLOGD(orOfThree, results[2], results[1], results[0])
		return results[0]
	}
}

// shuffleMixer is the separable blend with PSHUFB: four rows for each of the
// three-bit fields, chained as in shuffleLookup, and one for the two-bit field.
func (e *emitter) shuffleMixer(fields reg.Register) mixer {
	threeBits, twoBits, sixteen := e.splat(7), e.splat(3), e.splat(16)
	return func(s, d vec) (result vec) {
		row := field(fields, "fieldTables", "Chained")
		for f, bits := range []int{3, 3, 2} {
			shift, keep := field(fields, "fieldTables", "Shift").Offset(8*f), threeBits
			if bits == 2 {
				keep = twoBits
			}
			name, count := "PSRLW", e.load
			if e.tier >= kernels.AVX2 {
				// Shifting each lane by its own count is one operation less on Intel.
				name, count = "PSRLVQ", func(m operand.Mem, _ int) vec { return e.unary("PBROADCASTQ", m) }
			}
			n := count(shift, 8)
			extract := func(v vec) vec { return e.and(e.binary(name, v, n), keep) }
			index := e.or(e.shift(extract(s), bits), extract(d))
			for round := range 1 << (2*bits - 4) {
				if round > 0 {
					index = e.binary("PSUBB", index, sixteen)
				}
				result = e.accumulate("PXOR", result, e.shuffle(e.repeat16(row), index))
				row = row.Offset(16)
			}
		}
		return result
	}
}
