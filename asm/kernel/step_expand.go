package kernel

import (
	"slices"

	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/internal/op"
)

// A Planar function turns indices into one vector for each byte of a colour.
type Planar func(indices machine.Vec) []machine.Vec

// Expand is the step that finds each byte of the colours in a vector of its
// own, and interleaves those planes into pixels.
func Expand(k *Kernel) Step {
	planes := k.NewPlanar()
	key, pixels := k.NewKeyTest(), k.NewInterleaver(k.Op.PixelSize())
	return Step{Window: func(w Window) func() {
		s := w.Source()
		indices := pixels.Spread(s)
		colours := pixels.Interleave(planes(indices), w.Parts())
		if key.Selects() {
			w.KeepHidden(colours, pixels, key.Hidden(indices))
		}
		return w.StoreColours(colours, key.Shown(s, w))
	}}
}

// KeepHidden puts the destination's own pixels into colours, in the lanes of
// hidden, which is spread for the Interleaver.
func (w Window) KeepHidden(colours []machine.Vec, pixels machine.Interleaver, hidden machine.Vec) {
	for i, widened := range pixels.Interleave(slices.Repeat([]machine.Vec{hidden}, w.k.Op.PixelSize()), len(colours)) {
		colours[i] = w.k.Select(widened, w.Colours(i), colours[i])
	}
}

// StoreColours returns what stores all the parts of the window.
func (w Window) StoreColours(colours []machine.Vec, only machine.Mask) (store func()) {
	return func() {
		for i, part := range colours {
			w.PutColours(i, part, only)
		}
	}
}

// NewPlanar emits the set-up of the way from indices to planes that the kernel's kind names.
func (k *Kernel) NewPlanar() Planar {
	switch kind := k.Op.Kind(); kind {
	case op.Default16, op.DefaultRGBA, op.DefaultBGRA:
		return k.defaultPlanar(kind)
	case op.Patched16:
		return k.patched(k.defaultPlanar(op.Default16))
	case op.PatchedRGBA:
		return k.patched(k.defaultPlanar(op.DefaultRGBA))
	case op.PatchedBGRA:
		return k.patched(k.defaultPlanar(op.DefaultBGRA))
	case op.Expand16Of16, op.Expand32Of16:
		return k.shortPlanar(16)
	case op.Expand16Of32, op.Expand32Of32:
		return k.shortPlanar(32)
	case op.Expand16Of64, op.Expand32Of64:
		return k.shortPlanar(64)
	}
	return k.NewLookup(k.Planes(k.Table("colors"))...)
}

// shortPlanar is for palettes with nothing but opaque black past their first
// entries. There the lookup gives zero, so it reads alpha inverted.
func (k *Kernel) shortPlanar(entries int) Planar {
	const alpha = 3
	expander := k.Table("colors")
	tables := k.Planes(expander)
	if len(tables) <= alpha {
		return k.NewShortLookup(entries, tables...)
	}
	tables[alpha] = machine.At(expander).Field("Expander", "transparency")
	lookup, ones := k.NewShortLookup(entries, tables...), k.Splat(0xff)
	return func(indices machine.Vec) []machine.Vec {
		planes := lookup(indices)
		planes[alpha] = k.Xor(planes[alpha], ones)
		return planes
	}
}

// patched gives one index, the Expander's patch, its own colour.
func (k *Kernel) patched(others Planar) Planar {
	expander := k.Table("colors")
	patch := machine.At(expander).Field("Expander", "patch")
	index, offset := k.Repeat(1, patch), k.LoadInt(patch, 1)
	var colour []machine.Vec
	for _, plane := range k.Planes(expander) {
		colour = append(colour, k.Repeat(1, plane.Indexed(offset, 1)))
	}
	return func(indices machine.Vec) []machine.Vec {
		planes, odd := others(indices), k.Equal(indices, index)
		for i := range planes {
			planes[i] = k.Select(odd, colour[i], planes[i])
		}
		return planes
	}
}

func (k *Kernel) defaultPlanar(kind op.Op) Planar {
	switch kind {
	case op.DefaultRGBA:
		return k.defaultChannels(defaultRed, defaultGreen, defaultBlue)
	case op.DefaultBGRA:
		return k.defaultChannels(defaultBlue, defaultGreen, defaultRed)
	}
	return func(indices machine.Vec) []machine.Vec { return []machine.Vec{indices, indices} }
}

// Planes returns the addresses of an Expander's tables, one for each byte of a colour.
func (k *Kernel) Planes(expander machine.Int) (planes []machine.Addr) {
	for i := range k.Op.PixelSize() {
		planes = append(planes, machine.At(expander).Field("Expander", "planes").Plus(256*i))
	}
	return planes
}

// A bitMove shifts some bits of an index left, or right if shift is negative.
type bitMove struct {
	bits  byte
	shift int
}

// The default palette's 8-bit channels are just the index's own bits, rearranged.
var (
	defaultRed   = []bitMove{{0xf8, 0}, {0xe0, -5}}
	defaultGreen = []bitMove{{0x07, 5}, {0xe0, -3}, {0x06, -1}}
	defaultBlue  = []bitMove{{0x1f, 3}, {0x1c, -2}}
)

func (k *Kernel) defaultChannels(channels ...[]bitMove) Planar {
	return func(indices machine.Vec) (planes []machine.Vec) {
		moved := func(m bitMove) machine.Vec { return k.Shift16(k.AndByte(indices, m.bits), m.shift) }
		for _, moves := range channels {
			plane := moved(moves[0])
			for _, m := range moves[1:] {
				plane = k.Or(plane, moved(m))
			}
			planes = append(planes, plane)
		}
		return append(planes, k.Splat(0xff))
	}
}
