package x86

import (
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/blit8/blit8/asm/kernel"
	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/kernels"
)

func (c cpu) Shuffle(table, indices machine.Vec) machine.Vec {
	return c.binary("PSHUFB", table, indices)
}

func (c cpu) Pick(window machine.Addr, size int, offsets machine.Vec) machine.Vec {
	if size > 16 {
		return asVec(c.e.binary("PERMB", vecOf(offsets), mem(window)))
	}
	return c.Shuffle(c.Repeat(16, window), offsets)
}

func (c cpu) NewLookup(tables ...machine.Addr) func(machine.Vec) []machine.Vec {
	lookup := c.e.newLookup(convert(tables, mem)...)
	return func(indices machine.Vec) []machine.Vec { return convert(lookup(vecOf(indices)), asVec) }
}

// newLookup picks the fastest algorithm for the size of vector.
func (e *emitter) newLookup(tables ...operand.Mem) func(indices vec) []vec {
	switch e.lanes {
	case 64:
		return e.permuteLookup(tables...)
	case 32:
		if e.tableParts > 0 {
			shuffle := e.shuffleLookup(e.tableParts, tables...)
			return func(indices vec) []vec { return shuffle(indices, func(int) {}) }
		}
		return func(indices vec) []vec {
			return convert(tables, func(table operand.Mem) vec { return e.quarterLookup(table, indices) })
		}
	}
	return func(indices vec) []vec {
		return convert(tables, func(table operand.Mem) vec { return e.scalarLookup(table, indices) })
	}
}

func (e *emitter) scalarLookup(table operand.Mem, indices vec) vec {
	result := e.vector()
	for half := 0; half < e.lanes; half += 8 {
		e.lowWord(indices, half)
		e.eachByte(8, func(i int, index reg.Register) { e.insertByte(result, half+i, table.Idx(index, 1)) })
	}
	return result
}

// quarterLookup reads a table as four short ones, and lets an index's top two
// bits choose among them. Unlike shuffleLookup, it needs no set-up.
func (e *emitter) quarterLookup(table operand.Mem, indices vec) vec {
	quarters := e.shortLookup(e.binary("PAND", indices, e.splatData(63)), 64, table, table.Offset(64), table.Offset(128), table.Offset(192))
	return e.choosePart(quarters, indices)
}

// choosePart picks among the results for two or four parts of a table, by an index's top bits.
func (e *emitter) choosePart(parts []vec, indices vec) vec {
	if len(parts) == 2 {
		return e.binary("PBLENDVB", parts[0], indices, parts[1])
	}
	bit6 := e.add(indices, indices)
	return e.binary("PBLENDVB", e.binary("PBLENDVB", parts[0], bit6, parts[1]), indices, e.binary("PBLENDVB", parts[2], bit6, parts[3]))
}

// frugal is for steps that leave too few registers for quarterLookup.
func frugal(step kernel.StepMaker) kernel.StepMaker { return withTableParts(2, step) }

// prepared is for long rows, which repay a set-up that saves a tenth of each lookup.
func prepared(step kernel.StepMaker) kernel.StepMaker { return withTableParts(4, step) }

func withTableParts(parts int, step kernel.StepMaker) kernel.StepMaker {
	return func(k *kernel.Kernel) kernel.Step {
		emitterOf(k).tableParts = parts
		return step(k)
	}
}

func (c cpu) NewShortLookup(entries int, tables ...machine.Addr) func(machine.Vec) []machine.Vec {
	return func(indices machine.Vec) []machine.Vec {
		return convert(c.e.shortLookup(vecOf(indices), entries, convert(tables, mem)...), asVec)
	}
}

// shortLookup takes one PSHUFB for each 16 entries. A saturating addition sets
// the top bit of, and so silences, every index that is not in that row.
func (e *emitter) shortLookup(indices vec, entries int, tables ...operand.Mem) []vec {
	results := make([]vec, len(tables))
	for start := 0; start < entries; start += 16 {
		inRow := indices
		if start > 0 {
			inRow = e.binary("PXOR", inRow, e.splatData(byte(start)))
		}
		inRow = e.binary("PADDUSB", inRow, e.splatData(0x70))
		for t, table := range tables {
			results[t] = e.accumulate("POR", results[t], e.shuffle(e.repeat16(table.Offset(start)), inRow))
		}
	}
	return results
}

// permuteLookup keeps each table in four AVX-512 registers. VPERMI2B reads 128
// entries, so the index's top bit chooses between two of them.
func (e *emitter) permuteLookup(tables ...operand.Mem) func(indices vec) []vec {
	quarters := make([][4]vec, len(tables))
	for t, table := range tables {
		for q := range 4 {
			quarters[t][q] = e.load(table.Offset(64*q), 64)
		}
	}
	return func(indices vec) (results []vec) {
		top := e.K()
		e.VPMOVB2M(indices, top)
		for _, q := range quarters {
			low, high := e.unary("MOVDQA", indices), e.unary("MOVDQA", indices)
			e.VPERMI2B(q[1], q[0], low)
			e.VPERMI2B(q[3], q[2], high)
			e.VMOVDQU8(high, top, low)
			results = append(results, low)
		}
		return results
	}
}

// shuffleLookup reads each table as 16 rows of 16 bytes, one VPSHUFB a row.
// With 32 lanes that takes two thirds of the time of scalar loads.
//
// Subtracting 16 from an index after each row makes it negative, and so silences
// it, once its own row has passed. With every row XORed with the one before, what
// the index picked up until then cancels down to its entry. The two or four parts
// of a table share those indices, and the top bits choose.
//
// The lookup calls between after each row of a part, so that a caller can weave in scalar work.
func (e *emitter) shuffleLookup(parts int, tables ...operand.Mem) func(indices vec, between func(round int)) []vec {
	var rowsOf [][]operand.Mem // by part
	size := 256 / parts
	for _, table := range tables {
		differences := e.AllocLocal(240)
		for offset := 0; offset < 240; offset += 32 {
			offset := min(offset, 240-32)
			e.store(e.binary("PXOR", e.load(table.Offset(offset), 32), table.Offset(offset+16)), differences.Offset(offset), 32)
		}
		for start := 0; start < 256; start += size {
			rows := []operand.Mem{table.Offset(start)}
			for offset := 0; offset < size-16; offset += 16 {
				rows = append(rows, differences.Offset(start+offset))
			}
			rowsOf = append(rowsOf, rows)
		}
	}
	sixteen := e.splat(16)

	return func(indices vec, between func(int)) (results []vec) {
		sums, remaining := make([]vec, len(rowsOf)), e.binary("PAND", indices, e.splatData(byte(size-1)))
		for round := range size / 16 {
			if round > 0 {
				remaining = e.binary("PSUBB", remaining, sixteen)
			}
			for part, rows := range rowsOf {
				sums[part] = e.accumulate("PXOR", sums[part], e.shuffle(e.repeat16(rows[round]), remaining))
			}
			between(round)
		}
		for table := range slices.Chunk(sums, parts) {
			results = append(results, e.choosePart(table, indices))
		}
		return results
	}
}

// accumulate returns sum op term, or term if there is no sum yet.
func (e *emitter) accumulate(name string, sum, term vec) vec {
	if sum == nil {
		return term
	}
	return e.binary(name, sum, term)
}

// Scalar lookups hold packed indices in CX, one index in AX and entries in DX.
// They name their registers because the high-byte forms take no others.

// lowWord copies the eight bytes of v at offset 0 or 8 to CX.
func (e *emitter) lowWord(v vec, offset int) {
	switch {
	case offset == 0:
		e.emit("MOVQ", v.AsX(), reg.RCX)
	case e.tier >= kernels.AVX2:
		e.VPEXTRQ(imm(1), v.AsX(), reg.RCX)
	default:
		e.MOVQ(e.unary("PSHUFD", operand.U8(0b11_10_11_10), v), reg.RCX)
	}
}

// eachByte calls use with each of the n low bytes of CX, alone in a register.
func (e *emitter) eachByte(n int, use func(i int, index reg.Register)) {
	for i := 0; i < n; i += 2 {
		if i > 0 {
			e.SHRQ(imm(16), reg.RCX)
		}
		e.MOVBLZX(reg.CL, reg.EAX)
		use(i, reg.RAX)
		if i == n-2 {
			e.SHRL(imm(8), reg.ECX)
			use(i+1, reg.RCX)
		} else {
			e.MOVBLZX(reg.CH, reg.EAX)
			use(i+1, reg.RAX)
		}
	}
}

// insertByte loads lane i of v, reading just that one byte. Lanes must be
// inserted in order from 0.
func (e *emitter) insertByte(v vec, i int, from operand.Mem) {
	v = sized(v, 16)
	switch {
	case e.tier >= kernels.AVX2 && i == 0:
		e.MOVBLZX(from, reg.EDX)
		e.VMOVD(reg.EDX, v)
	case e.tier >= kernels.AVX2:
		e.VPINSRB(imm(i), from, v, v)
	case i%2 == 0:
		e.MOVBLZX(from, reg.EDX)
	default:
		// SSE2 inserts nothing smaller than a word.
		e.MOVBLZX(from, reg.EAX)
		e.SHLL(imm(8), reg.EAX)
		e.ORL(reg.EAX, reg.EDX)
		if i == 1 {
			e.moveLow(reg.EDX, v, 4)
		} else {
			e.PINSRW(imm(i/2), reg.EDX, v)
		}
	}
}
