package kernel

import (
	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/internal/op"
)

// A KeyTest finds the source pixels that equal the colour key.
type KeyTest struct {
	k       *Kernel
	index   machine.Vec // none if the kernel has no key
	enabled machine.Vec // none unless the key is optional
	differ  func(machine.Vec, machine.Mask) machine.Mask
}

// NewKeyTest emits the set-up of a KeyTest.
func (k *Kernel) NewKeyTest() KeyTest {
	t := KeyTest{k: k}
	if !k.Op.Has(op.Keyed) && !k.AnyKey {
		return t
	}
	t.index = k.Repeat(1, k.Mode("key").Field("Key", "index"))
	if k.AnyKey {
		t.enabled = k.Repeat(1, k.Mode("key").Field("Key", "enabled"))
	}
	if k.Masks() != nil {
		t.differ = k.Masks().NewDiffer(t.index, t.enabled)
	}
	return t
}

// Selects reports whether the step must put the destination's own pixels back
// where the source is [KeyTest.Hidden]. If not, it stores those that are [KeyTest.Shown].
func (t KeyTest) Selects() bool { return t.index != machine.Vec{} && t.differ == nil }

// Hidden returns 0xff in the lanes that the key hides.
func (t KeyTest) Hidden(source machine.Vec) machine.Vec {
	equal := t.k.Equal(source, t.index)
	if t.k.AnyKey {
		return t.k.And(equal, t.enabled)
	}
	return equal
}

// Shown returns the lanes of a window to store.
func (t KeyTest) Shown(source machine.Vec, w Window) machine.Mask {
	if t.differ == nil {
		return machine.Mask{}
	}
	return t.differ(source, w.Inside)
}

// A painter emits the pixels to draw. It can ask for the destination's, and for
// the lanes of a vector that the key hides to be cleared.
type painter func(d func() machine.Vec, clearHidden func(machine.Vec) machine.Vec) machine.Vec

// put paints a window wherever the key shows the source, and returns what stores it.
func (t KeyTest) put(w Window, source machine.Vec, skipHidden bool, paint painter) (store func()) {
	k := t.k
	if !t.Selects() {
		shown := t.Shown(source, w)
		result := paint(w.Destination, func(v machine.Vec) machine.Vec {
			if shown == (machine.Mask{}) {
				return v
			}
			return k.Masks().Keep(shown, v)
		})
		return func() { w.Put(result, shown) }
	}

	hidden, d := t.Hidden(source), w.Destination()
	result := func() machine.Vec {
		return k.Select(hidden, d, paint(func() machine.Vec { return d }, func(v machine.Vec) machine.Vec { return k.AndNot(v, hidden) }))
	}
	if skipHidden {
		k.If("hidden", k.NotAll(hidden), func() { k.Assign(d, result()) })
	} else {
		d = result()
	}
	return func() { w.Put(d, machine.Mask{}) }
}

// copy is put for pixels that are ready.
func (t KeyTest) copy(w Window, source, pixels machine.Vec) (store func()) {
	return t.put(w, source, false, func(func() machine.Vec, func(machine.Vec) machine.Vec) machine.Vec { return pixels })
}
