package arm64

import (
	"github.com/blit8/blit8/asm/machine"
)

// This file implements machine.Tables. Each lookup loads its own tables, and
// hoisting keeps as many of them in registers as there is room for.

// widestTable is how many entries TBL reads from four registers.
const widestTable = 4 * registerSize

// tbl looks indices up in registers that follow each other. Past their end it gives 0.
func (e *emitter) tbl(table []register, indices register) register {
	return e.vector(compute, "VTBL V%v.B16, "+list(len(table), "B16")+", V%v.B16", append([]any{indices}, reads(table)...)...)
}

func (e *emitter) loadTable(from machine.Addr, entries int) []register {
	return e.loadList(loadFixed, "VLD1", "B16", from, entries/registerSize)
}

func (e *emitter) Shuffle(table, indices machine.Vec) machine.Vec {
	return e.each(func(i int) register { return e.tbl(vecOf(table)[i:i+1], vecOf(indices)[i]) })
}

func (e *emitter) Pick(window machine.Addr, size int, offsets machine.Vec) machine.Vec {
	var table []register
	if size == registerSize {
		table = e.gather(size, []machine.Addr{window})
	} else {
		table = e.loadList(load, "VLD1", "B16", window, size/registerSize)
	}
	return e.each(func(i int) register { return e.tbl(table, vecOf(offsets)[i]) })
}

func (e *emitter) NewShortLookup(entries int, tables ...machine.Addr) func(machine.Vec) []machine.Vec {
	return func(indices machine.Vec) (results []machine.Vec) {
		for _, from := range tables {
			table := e.loadTable(from, entries)
			results = append(results, e.each(func(i int) register { return e.tbl(table, vecOf(indices)[i]) }))
		}
		return results
	}
}

// NewLookup reads a quarter of a table at a time. TBX leaves alone the lanes
// whose index, less the quarter's start, is not in it.
func (e *emitter) NewLookup(tables ...machine.Addr) func(machine.Vec) []machine.Vec {
	return func(indices machine.Vec) []machine.Vec {
		results, step := e.NewShortLookup(widestTable, tables...)(indices), e.Splat(256-widestTable)
		for start := widestTable; start < 256; start += widestTable {
			indices = e.Add(indices, step)
			for t, from := range tables {
				quarter := reads(e.loadTable(from.Plus(start), widestTable))
				results[t] = e.each(func(i int) register {
					return e.updated(vecOf(results[t])[i], "VTBX V%v.B16, "+list(4, "B16")+", V%v.B16", append([]any{vecOf(indices)[i]}, quarter...)...)
				})
			}
		}
		return results
	}
}

// entry loads some bytes from a table, at one of the four 16-bit offsets in a word.
func (e *emitter) entry(table machine.Int, offsets register, i, size int) register {
	offset := e.integer(compute, "AND $0xffff, R%v, R%v", offsets) // which needs no shifter
	if i > 0 {
		offset = e.integer(compute, "UBFX $%d, R%v, $16, R%v", 16*i, offsets)
	}
	return e.loadInt(load, machine.At(table).Indexed(machine.Int{Register: offset}, 1), size)
}

// pack joins numbers of some bits each, the lowest first. Their count is a power of two.
func (e *emitter) pack(numbers []register, bits int) register {
	half := len(numbers) / 2
	if half == 0 {
		return numbers[0]
	}
	low, high := e.pack(numbers[:half], bits), e.pack(numbers[half:], bits)
	if half > 1 {
		return e.integer(compute, "ORR R%v<<%d, R%v, R%v", high, half*bits, low)
	}
	return e.updated(low, "BFI $%d, R%v, $%d, R%v", bits, high, bits)
}

// NewPairLookup takes one scalar load a pixel. Zipping d with s makes the offsets.
func (e *emitter) NewPairLookup(table machine.Int) machine.Mixer {
	return func(s, d machine.Vec) machine.Vec {
		return e.each(func(part int) register {
			var words []register
			for half := range min(max(e.lanes/8, 1), 2) {
				offsets := e.zip(1, half, vecOf(d)[part], vecOf(s)[part])
				var fours []register
				for quarter := range min(max(e.lanes/4, 1), 2) {
					four := e.word(offsets, quarter)
					var entries []register
					for i := range 4 {
						entries = append(entries, e.entry(table, four, i, 1))
					}
					fours = append(fours, e.pack(entries, 8))
				}
				words = append(words, e.pack(fours, 32))
			}
			return e.join(words...)
		})
	}
}

// NewFieldLookup takes one TBL a field, on an index with the source's field in
// bits 5–3 and the destination's in bits 2–0.
func (e *emitter) NewFieldLookup(fields machine.Int) machine.Mixer {
	const lowest, highest = 0, 2
	at := func(name string) machine.Addr { return machine.At(fields).Field("fieldTables", name) }
	return func(s, d machine.Vec) (result machine.Vec) {
		for f := lowest; f <= highest; f++ {
			down := func(v register) register {
				if f == lowest {
					return v
				}
				return e.raw(ushl8, v, e.shiftCount(at("DstRotation").Plus(4*f), true))
			}
			index := e.each(func(i int) register { return e.insert(down(vecOf(d)[i]), down(vecOf(s)[i]), 3) })
			if f != highest {
				index = e.AndByte(index, widestTable-1)
			}
			entry := e.NewShortLookup(widestTable, at("Permute").Plus(widestTable*f))(index)[0]
			if f == lowest {
				result = entry
			} else {
				result = e.Or(result, entry)
			}
		}
		return result
	}
}
