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
