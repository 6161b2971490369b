package blit8

import (
	"fmt"

	"github.com/blit8/blit8/internal/op"
	"github.com/blit8/blit8/kernels"
)

// Key names the source index that is transparent. The zero Key names none.
type Key struct {
	index   uint8
	enabled uint8 // 0xff or 0, so that kernels can use it as a mask
}

// KeyOf returns the Key that makes index transparent.
func KeyOf(index uint8) Key { return Key{index, 0xff} }

// Index returns the transparent index, and whether there is one.
func (k Key) Index() (index uint8, ok bool) { return k.index, k.enabled != 0 }

func (k Key) hides(index uint8) bool { return k == KeyOf(index) }

func (k Key) modifier() op.Op { return op.Op(k.enabled) & op.Keyed }

// Options says how to draw. The fields apply in their order here, in any
// combination. A nil or zero Options is an opaque copy on the best tier.
type Options struct {
	// Key is compared with source indices before Remap changes them.
	Key Key
	// FlipX and FlipY mirror the source rectangle within itself.
	FlipX, FlipY bool
	// Remap, if not nil, replaces each source index i with Remap[i].
	Remap *[256]uint8
	// Blend, if not nil, combines each source index with the destination's.
	Blend *Blend
	// Tier picks the kernels. One that cannot run on this machine panics.
	Tier kernels.Tier
}

// opaqueCopy stands in for a nil *Options.
var opaqueCopy Options

// operation returns the Op that draws with o.
func (o *Options) operation() op.Op {
	code := o.Key.modifier()
	if o.FlipX {
		code |= op.Flip
	}
	if o.Remap != nil {
		code |= op.Remap
	}
	if b := o.Blend; b != nil {
		b.check()
		code |= b.kind
	}
	return code
}

// resolve returns the tier that runs when a caller names t.
func resolve(t kernels.Tier) kernels.Tier {
	best := kernels.Best()
	if t > best {
		panic(tierError(t))
	}
	if t == kernels.Auto {
		return best
	}
	return t
}

// A tierError formats its message late, which lets resolve be inlined.
type tierError kernels.Tier

func (t tierError) Error() string {
	return fmt.Sprintf("blit8: tier %v cannot run here; the best that can is %v", kernels.Tier(t), kernels.Best())
}
