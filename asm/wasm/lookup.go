package wasm

import "github.com/blit8/blit8/asm/machine"

// This file implements machine.Tables.

func (f *function) Shuffle(table, indices machine.Vec) machine.Vec {
	return f.newVec(table, indices, "I8x16Swizzle")
}

func (f *function) Pick(window machine.Addr, _ int, offsets machine.Vec) machine.Vec {
	return f.Shuffle(f.Load(vectorSize, window), offsets)
}

// NewLookup loads each entry on its own, which is an eighth faster than 16 swizzles in V8 on x86.
func (f *function) NewLookup(tables ...machine.Addr) func(machine.Vec) []machine.Vec {
	return func(indices machine.Vec) (results []machine.Vec) {
		for _, table := range tables {
			results = append(results, f.gatherBytes(table, func(i int) code { return extract(indices, 1, i) }))
		}
		return results
	}
}

// NewShortLookup takes a swizzle for each 16 entries. All but an index's own give 0.
func (f *function) NewShortLookup(entries int, tables ...machine.Addr) func(machine.Vec) []machine.Vec {
	return func(indices machine.Vec) (results []machine.Vec) {
		for _, table := range tables {
			results = append(results, f.Pick(table, vectorSize, indices))
		}
		if entries == vectorSize {
			return results
		}
		step, inRow := f.Splat(vectorSize), f.newVec(indices)
		for start := vectorSize; start < entries; start += vectorSize {
			f.set(inRow.Register, inRow, step, "I8x16Sub")
			for t, table := range tables {
				results[t] = f.Or(results[t], f.Pick(table.Plus(start), vectorSize, inRow))
			}
		}
		return results
	}
}

// gatherBytes reads a table at the 32-bit offset that some code gives for each lane in use.
func (f *function) gatherBytes(table machine.Addr, offset func(lane int) code) machine.Vec {
	start, rest := address(table)
	var entries []code
	for i := range f.lanes {
		entries = append(entries, seq(start, offset(i), "I32Add", "I32Load8U "+rest))
	}
	return f.newVec(join(1, entries...))
}

// NewPairLookup makes 16-bit offsets in vectors, and takes them out lane by lane.
// Passing them through memory, or through 64-bit integers, is a fifth slower.
func (f *function) NewPairLookup(table machine.Int) machine.Mixer {
	return func(s, d machine.Vec) machine.Vec {
		var offsets []machine.Vec
		for half := range (f.lanes + 7) / 8 {
			offsets = append(offsets, f.Zip(1, half, d, s))
		}
		return f.gatherBytes(machine.At(table), func(i int) code { return extract(offsets[i/8], 2, i%8) })
	}
}

// NewFieldLookup looks each field up in a short table, by s<<width | d. The
// set-up undoes the chaining of those tables' rows, which a swizzle does not need.
func (f *function) NewFieldLookup(fields machine.Int) machine.Mixer {
	field := func(name string) machine.Addr { return machine.At(fields).Field("fieldTables", name) }
	var lookups []machine.Mixer
	chained := field("Chained")
	for n, width := range []int{3, 3, 2} {
		entries := 1 << (2 * width)
		table, row := f.Local(entries), f.Splat(0)
		for start := 0; start < entries; start += vectorSize {
			row = f.Xor(row, f.Load(vectorSize, chained.Plus(start)))
			f.Store(row, vectorSize, table.Plus(start))
		}
		chained = chained.Plus(entries)

		lookup, down := f.NewShortLookup(entries, table), f.NewShift16(field("Shift").Plus(8*n), true)
		lookups = append(lookups, func(s, d machine.Vec) machine.Vec {
			mask := f.Splat(1<<width - 1)
			return lookup(f.Or(f.Shift16(f.And(down(s), mask), width), f.And(down(d), mask)))[0]
		})
	}
	return func(s, d machine.Vec) machine.Vec {
		return f.Or(f.Or(lookups[0](s, d), lookups[1](s, d)), lookups[2](s, d))
	}
}
