package blit8

import (
	"github.com/blit8/blit8/internal/op"
	"github.com/blit8/blit8/kernels"
)

// Key names the source index that is transparent. The zero Key names none.
type Key struct {
	index   uint8
	enabled uint8 // 0xff or 0, so that kernels can use it as a mask
	late    uint8 // 1 if it is compared after the remap, or 0
}

// KeyOf returns the Key that makes index transparent.
func KeyOf(index uint8) Key { return Key{index: index, enabled: 0xff} }

// AfterRemap returns a Key that is compared with what Options.Remap gives, and
// not with the source's own index. To make several indices transparent, remap
// them all to it.
func (k Key) AfterRemap() Key {
	k.late = k.enabled & 1
	return k
}

// Index returns the transparent index, and whether there is one.
func (k Key) Index() (index uint8, ok bool) { return k.index, k.enabled != 0 }

func (k Key) hides(index uint8) bool { return k.index == index && k.enabled != 0 }

func (k Key) modifier() op.Op { return op.Op(k.enabled) & op.Keyed }

// remapModifiers returns what a remap adds to an operation with this key.
func (k Key) remapModifiers() op.Op { return op.Remap | op.Op(k.late)*op.LateKey }

// Options says how to draw. The fields apply in their order here, in any
// combination. A nil or zero Options is an opaque copy on the best tier.
type Options struct {
	// Key is compared with source indices before Remap changes them, unless it
	// comes from [Key.AfterRemap].
	Key Key
	// FlipX and FlipY mirror the source rectangle within itself.
	FlipX, FlipY bool
	// Remap, if not nil, replaces each source index i with Remap[i]. If it, or
	// a live blend's table, lies among the destination's pixels, a call reads it first, and may allocate.
	// A batch reads it afresh for each stamp or rectangle.
	Remap *[256]uint8
	// Blend, if not nil, combines each source index with the destination's.
	Blend *Blend
	// Tier picks the kernels. One that cannot run on this machine panics.
	Tier kernels.Tier
}

// opaqueCopy stands in for a nil *Options.
var opaqueCopy Options
