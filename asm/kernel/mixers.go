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
	case op.Copy:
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
