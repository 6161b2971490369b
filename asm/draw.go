package main

import (
	"github.com/blit8/blit8/internal/op"
	"github.com/blit8/blit8/kernels"
)

// A mixer combines a vector of source pixels with one of destination pixels.
type mixer func(s, d vec) vec

// drawStep is every combination of key, remap and blend.
func (k *kernel) drawStep() step {
	key, remap, mix := k.newKeyTest(), k.newRemap(), k.newMixer()
	paint := func(s vec, d func() vec) vec {
		if mix == nil {
			return remap(s)
		}
		return mix(remap(s), d())
	}
	return func(w window) func() {
		s := w.source()
		if key.index == nil || k.tier == kernels.AVX512 {
			shown := key.shown(s, w)
			result := paint(s, func() vec { return w.destination(0) })
			return func() { w.put(0, result, shown) }
		}

		hidden, d := key.hidden(s), w.destination(0)
		draw := func() vec { return k.choose(hidden, d, paint(s, func() vec { return d })) }
		if k.skipsHidden() {
			skip := k.newLabel("hidden")
			key.skipIfAll(hidden, skip)
			k.emit("MOVDQA", draw(), d)
			k.place(skip)
		} else {
			d = draw()
		}
		return func() { w.put(0, d, nil) }
	}
}

// skipsHidden reports whether a vector costs enough to be worth a branch
// around it that will sometimes be mispredicted.
func (k *kernel) skipsHidden() bool {
	if _, packed := k.shape.(cells); packed {
		return false
	}
	cheap := k.op.Kind() == op.Copy || k.op.Kind() == op.Sliding && k.tier == kernels.AVX2
	return k.op.Has(op.Remap) || !cheap
}

func (k *kernel) newRemap() lookup {
	if !k.op.Has(op.Remap) {
		return func(s vec) vec { return s }
	}
	return k.newLookup(at(k.loadArg("remap")))
}

// newMixer returns nil for a kernel that does not blend.
func (k *kernel) newMixer() mixer {
	if k.op.Kind() == op.Copy {
		return nil
	}
	blend := k.loadArg("tables")
	if k.op.Kind() == op.Blend {
		return k.tableMixer(k.loadWord(field(blend, "Blend", "rows")))
	}
	if k.op.Kind() == op.Shade {
		shade := k.newLookup(at(k.loadWord(field(blend, "Blend", "line"))))
		return func(_, d vec) vec { return shade(d) }
	}
	fields := k.loadWord(field(blend, "Blend", "fields"))
	switch {
	case k.op.Kind() == op.Sliding:
		return k.slidingMixer(fields)
	case k.tier == kernels.AVX512:
		return k.permuteMixer(fields)
	}
	return k.shuffleMixer(fields)
}

// lookupStep is a general blend of one row whose second operand is not the
// destination, but lies at a constant distance from it.
func (k *kernel) lookupStep() step {
	operands := k.loadArg("tables")
	mix, distance := k.tableMixer(k.loadWord(field(operands, "lookup", "table"))), k.loadWord(field(operands, "lookup", "b"))
	k.SUBQ(k.arg("dst"), distance)
	return func(w window) func() {
		dst := k.GP64()
		k.LEAQ(w.dst[0], dst)
		result := mix(w.source(), k.load(at(dst).Idx(distance, 1), k.lanes))
		return func() { w.put(0, result, nil) }
	}
}

// fillStep stores one index, which arrives in place of the key.
func (k *kernel) fillStep() step {
	index := k.broadcast(k.keyField("index"))
	return func(w window) func() {
		return func() { w.put(0, index, nil) }
	}
}
