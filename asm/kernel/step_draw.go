package kernel

import (
	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/internal/op"
)

// Draw is the step for every combination of key, remap and blend.
func Draw(k *Kernel) Step { return draw(k, false) }

// DrawSparse is Draw with a branch around vectors that the key hides wholly. It
// suits work that costs enough to pay for the times that it is mispredicted.
func DrawSparse(k *Kernel) Step { return draw(k, true) }

func draw(k *Kernel, skipHidden bool) Step {
	key, remap, mix := k.NewKeyTest(), k.NewRemap(), k.newMixer()
	paint := func(s machine.Vec, d func() machine.Vec) machine.Vec {
		if mix == nil {
			return remap(s)
		}
		return mix(remap(s), d())
	}
	return Step{Window: func(w Window) func() {
		s := w.Source()
		if !key.Selects() {
			shown := key.Shown(s, w)
			result := paint(s, w.Destination)
			return func() { w.Put(result, shown) }
		}

		hidden, d := key.Hidden(s), w.Destination()
		result := func() machine.Vec { return k.Select(hidden, d, paint(s, func() machine.Vec { return d })) }
		if skipHidden {
			k.If("hidden", k.NotAll(hidden), func() { k.Assign(d, result()) })
		} else {
			d = result()
		}
		return func() { w.Put(d, machine.Mask{}) }
	}}
}

// NewRemap emits the set-up of the style's remap, if the kernel has one.
func (k *Kernel) NewRemap() func(machine.Vec) machine.Vec {
	if !k.Op.Has(op.Remap) {
		return func(s machine.Vec) machine.Vec { return s }
	}
	return k.newLookup(k.Table("remap"))
}

func (k *Kernel) newLookup(table machine.Int) func(machine.Vec) machine.Vec {
	lookup := k.NewLookup(machine.At(table))
	return func(indices machine.Vec) machine.Vec { return lookup(indices)[0] }
}

// LookupThird is a general blend whose second operand is the third plane.
func LookupThird(k *Kernel) Step {
	mix := k.NewPairLookup(k.BlendField("rows"))
	return Step{Window: func(w Window) func() {
		result := mix(w.Source(), w.Third())
		return func() { w.Put(result, machine.Mask{}) }
	}}
}

// Fill stores the style's index.
func Fill(k *Kernel) Step {
	index := k.Repeat(1, k.Mode("index"))
	return Step{Window: func(w Window) func() {
		return func() { w.Put(index, machine.Mask{}) }
	}}
}
