package kernel

import (
	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/internal/op"
)

// A Drawing chooses the shortcuts of the step for every combination of key,
// remap and blend. Each is a branch, which must save more than its mispredictions cost.
type Drawing struct {
	// SkipHidden passes over vectors that the key hides wholly.
	SkipHidden bool
	// TrySmall remaps with a short lookup if all of a vector's indices are small.
	TrySmall bool
}

// Step is a [StepMaker].
func (o Drawing) Step(k *Kernel) Step {
	key, remap, mix := k.NewKeyTest(), k.NewRemap(o.TrySmall), k.newMixer()
	lateKey, cornerBlend := k.Op.Has(op.LateKey), k.Op.Kind() == op.Blend16 || k.Op.Kind() == op.Blend32
	return Step{Window: func(w Window) func() {
		s := w.Source()
		if lateKey {
			s = remap(s)
		}
		// The key is often a large index, so it is cleared before each test for small ones.
		return key.put(w, s, o.SkipHidden, func(d func() machine.Vec, clearHidden func(machine.Vec) machine.Vec) machine.Vec {
			if k.Op.Has(op.Remap) && !lateKey {
				if o.TrySmall {
					s = clearHidden(s)
				}
				s = remap(s)
			}
			if cornerBlend {
				s = clearHidden(s)
			}
			if mix == nil {
				return s
			}
			return mix(s, d())
		})
	}}
}

// smallIndices is how many colours a palette may have to count as small.
const smallIndices = 64

// NewRemap emits the set-up of the style's remap, if the kernel has one.
func (k *Kernel) NewRemap(trySmall bool) func(machine.Vec) machine.Vec {
	if !k.Op.Has(op.Remap) {
		return func(s machine.Vec) machine.Vec { return s }
	}
	return k.newRemapBy(k.Table("remap"), k.newSmallTest(trySmall, false))
}

// A smallTest is set once a vector has had an index that is not small. Giving up
// for good costs other art just one misprediction. The zero smallTest is none.
type smallTest struct{ failed variable }

// newSmallTest emits the set-up of a smallTest, if one is wanted.
func (k *Kernel) newSmallTest(wanted, spill bool) smallTest {
	if !wanted {
		return smallTest{}
	}
	return smallTest{k.keep(k.Int(machine.Const(0)), spill)}
}

func (k *Kernel) newRemapBy(table machine.Int, small smallTest) func(machine.Vec) machine.Vec {
	full := k.newLookup(table)
	if small == (smallTest{}) {
		return full
	}
	short := k.NewShortLookup(smallIndices, machine.At(table))
	return func(s machine.Vec) machine.Vec {
		result, failed := k.Variable(), small.failed.get()
		k.Assign(result, s)
		k.If("given_up", failed.Is(machine.Equal, machine.Const(0)), func() {
			k.IfElse("large", k.AllBelow(s, smallIndices), func() { k.Assign(result, short(s)[0]) }, func() {
				k.Set(failed, machine.Const(1))
				small.failed.put(failed)
			})
		})
		k.If("small", failed.Is(machine.NotEqual, machine.Const(0)), func() { k.Assign(result, full(result)) })
		return result
	}
}

// either returns one vector or another, and computes only that one.
func (k *Kernel) either(c machine.Condition, yes, no func() machine.Vec) machine.Vec {
	result := k.Variable()
	k.IfElse("large", c, func() { k.Assign(result, yes()) }, func() { k.Assign(result, no()) })
	return result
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

// Stencil copies the third plane wherever the key shows the source.
func Stencil(k *Kernel) Step {
	key := k.NewKeyTest()
	return Step{Window: func(w Window) func() { return key.copy(w, w.Source(), w.Third()) }}
}

// Fill stores the style's index.
func Fill(k *Kernel) Step {
	index := k.Repeat(1, k.Mode("index"))
	return Step{Window: func(w Window) func() {
		return func() { w.Put(index, machine.Mask{}) }
	}}
}
