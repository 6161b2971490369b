package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/blit8/blit8/kernels"
)

// tableMixer reads any 256×256 table, one load a pixel.
func (e *emitter) tableMixer(table reg.Register) mixer {
	return func(s, d vec) vec {
		low := e.lookUpPairs(table, sized(s, 16), sized(d, 16), min(e.lanes, 16))
		if e.lanes <= 16 {
			return low
		}
		upper := func(v vec) vec {
			half := e.XMM()
			e.VEXTRACTI128(imm(1), v, half)
			return half
		}
		return e.binary("INSERTI128", sized(low, 32), imm(1), e.lookUpPairs(table, upper(s), upper(d), 16))
	}
}

// lookUpPairs returns table[s][d] for the first 8 or 16 lanes. Interleaving d
// with s makes the 16-bit offsets. They leave the vector four at a time, which
// measures faster than reloading them from the stack, or than a gather.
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
		tables[f] = e.load(field(fields, "fieldTables", "permute").Offset(64*f), 64)
		srcTurn[f] = e.repeat4(field(fields, "fieldTables", "srcRotation").Offset(4 * f))
		if f > 0 { // the lowest field is in place already
			dstTurn[f] = e.repeat4(field(fields, "fieldTables", "dstRotation").Offset(4 * f))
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
		row := field(fields, "fieldTables", "chained")
		for f, bits := range []int{3, 3, 2} {
			shift, keep := field(fields, "fieldTables", "shift").Offset(8*f), threeBits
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

// slidingMixer needs one PSHUFB a field, because the sum of two fields has
// four bits. Complementing the source turns that sum into the difference.
func (e *emitter) slidingMixer(fields reg.Register) mixer {
	row := func(name string, f int) vec { return e.repeat16(field(fields, "fieldTables", name).Offset(16 * f)) }
	masks, complement := []vec{row("mask", 0), row("mask", 1), row("mask", 2)}, row("complement", 0)
	return func(s, d vec) vec {
		s = e.xor(s, complement)
		result := e.and(row("base", 0), d)
		// The top field's sum would overflow its byte, so it is averaged.
		for f, sum := range []string{"PADDB", "PADDB", "PAVGB"} {
			index := e.shift(e.binary(sum, e.and(s, masks[f]), e.and(d, masks[f])), -2*f)
			result = e.add(result, e.shuffle(row("bySum", f), index))
		}
		return result
	}
}
