package kernel

import (
	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/internal/op"
)

// BlendField loads a word-sized field of the style's Blend.
func (k *Kernel) BlendField(name string) machine.Int {
	return k.Int(machine.At(k.Table("blend")).Field("Blend", name))
}

// newMixer emits the set-up of the kernel's blend, or returns nil if it has none.
func (k *Kernel) newMixer() machine.Mixer {
	switch k.Op.Kind() {
	case op.Copy, op.Sample, op.SampleMasked, op.SampleFlat:
		return nil
	case op.Blend:
		return k.NewPairLookup(k.BlendField("rows"))
	case op.Shade:
		shade := k.newLookup(k.BlendField("line"))
		return func(_, d machine.Vec) machine.Vec { return shade(d) }
	case op.Separable:
		return k.NewFieldLookup(k.BlendField("fields"))
	case op.Sliding:
		return k.slidingMixer(k.BlendField("fields"))
	case op.Blend16:
		return k.cornerMixer(4)
	case op.Blend32:
		return k.cornerMixer(5)
	case op.Live, op.Live8, op.Live10:
		return k.liveMixer()
	}
	panic("no mixer for " + k.Op.String())
}

// slidingMixer needs one shuffle a field, because the sum of two fields has
// four bits. Complementing the source turns that sum into the difference. On
// AVX2 it takes about half the time of the nine shuffles for any separable table.
func (k *Kernel) slidingMixer(fields machine.Int) machine.Mixer {
	row := func(name string, f int) machine.Vec {
		return k.Repeat(16, machine.At(fields).Field("fieldTables", name).Plus(16*f))
	}
	masks, complement := []machine.Vec{row("Mask", 0), row("Mask", 1), row("Mask", 2)}, row("Complement", 0)
	return func(s, d machine.Vec) machine.Vec {
		s = k.Xor(s, complement)
		result := k.And(row("Base", 0), d)
		// The top field's sum would overflow its byte, so it is averaged.
		for f, sum := range []func(a, b machine.Vec) machine.Vec{k.Add, k.Add, k.Average} {
			index := k.Shift16(sum(k.And(s, masks[f]), k.And(d, masks[f])), -2*f)
			result = k.Add(result, k.Shuffle(row("BySum", f), index))
		}
		return result
	}
}

// cornerMixer looks a vector whose indices all fit some bits up in the corner of
// the table, which is small enough for vector lookups. Any other takes a load a pixel.
func (k *Kernel) cornerMixer(bits int) machine.Mixer {
	corner, rows := k.newPageLookup(k.BlendField("corner"), 2*bits), k.spill(k.BlendField("rows"))
	return func(s, d machine.Vec) machine.Vec {
		small := func() machine.Vec {
			if bits == 4 {
				return corner(machine.Vec{}, k.Or(k.Shift16(s, bits), d))
			}
			low := byte(0xff >> bits)
			return corner(k.Shift16(k.AndByte(s, ^low), bits-8), k.Or(k.Shift16(k.AndByte(s, low), bits), d))
		}
		return k.either(k.AllBelow(k.Or(s, d), 1<<bits), small, func() machine.Vec { return k.NewPairLookup(rows.get())(s, d) })
	}
}

// newPageLookup reads table[256×page + offset], in a table of 2⁸ or 2¹⁰ bytes.
// The smaller ignores the page.
func (k *Kernel) newPageLookup(table machine.Int, bits int) machine.Mixer {
	var pages []machine.Addr
	for page := range 1 << (bits - 8) {
		pages = append(pages, machine.At(table).Plus(256*page))
	}
	lookup := k.NewLookup(pages...)
	return func(page, offset machine.Vec) machine.Vec {
		entries := lookup(offset)
		result := entries[0]
		for n := 1; n < len(entries); n++ {
			result = k.Select(k.Equal(page, k.Splat(byte(n))), entries[n], result)
		}
		return result
	}
}

// liveMixer works out the two bytes of each offset into the caller's table. The
// root package's type liveTable describes the masks and shifts.
func (k *Kernel) liveMixer() machine.Mixer {
	live := k.BlendField("live")
	field := func(name string) machine.Addr { return machine.At(live).Field("liveTable", name) }
	srcLow, dstMask, left := k.Repeat(1, field("srcLow")), k.Repeat(1, field("dstMask")), k.NewShift16(field("dstBits"), false)
	offset := func(s, d machine.Vec) machine.Vec { return k.Or(left(k.And(s, srcLow)), k.And(d, dstMask)) }
	table := k.Int(field("entries"))
	if k.Op.Kind() == op.Live8 {
		lookup := k.newLookup(table)
		return func(s, d machine.Vec) machine.Vec { return lookup(offset(s, d)) }
	}

	srcHigh, right := k.Repeat(1, field("srcHigh")), k.NewShift16(field("spareBits"), true)
	var lookup machine.Mixer
	if k.Op.Kind() == op.Live10 {
		lookup = k.newPageLookup(table, 10)
	} else {
		lookup = k.NewPairLookup(table)
	}
	return func(s, d machine.Vec) machine.Vec { return lookup(right(k.And(s, srcHigh)), offset(s, d)) }
}
