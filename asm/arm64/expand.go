package arm64

import (
	"fmt"
	"slices"

	"github.com/blit8/blit8/asm/kernel"
	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/internal/op"
)

// The steps that expand.

func emitterOf(k *kernel.Kernel) *emitter { return k.Machine.(*emitter) }

// planarExpand is kernel.Expand with ST2 or ST4, which interleave as they store.
// A key works on the planes, so no mask needs widening.
func planarExpand(k *kernel.Kernel) kernel.Step {
	e, key, planar, size := emitterOf(k), k.NewKeyTest(), newPlanar(k), k.Op.PixelSize()
	bytes := fmt.Sprint("B", min(e.lanes, registerSize))
	return kernel.Step{Window: func(w kernel.Window) func() {
		s := w.Source()
		planes, at := planar(s), func(part int) machine.Addr { return w.Places[0].Dst.Plus(part * registerSize * size) }
		if key.Selects() {
			var under []vec
			for part := range e.parts() {
				under = append(under, e.loadList(load, fmt.Sprint("VLD", size), bytes, at(part), size))
			}
			for p := range planes {
				planes[p] = k.Select(key.Hidden(s), e.each(func(part int) register { return under[part][p] }), planes[p])
			}
		}
		return func() {
			for part := range e.parts() {
				var values []register
				for _, plane := range planes {
					values = append(values, vecOf(plane)[part])
				}
				e.storeList(fmt.Sprint("VST", size), bytes, values, at(part))
			}
		}
	}}
}

// newPlanar makes the default palette's channels with shifts that insert, in
// six instructions where masks take seventeen.
func newPlanar(k *kernel.Kernel) kernel.Planar {
	e, kind := emitterOf(k), k.Op.Kind()
	if kind != op.DefaultRGBA && kind != op.DefaultBGRA {
		return k.NewPlanar()
	}
	return func(indices machine.Vec) []machine.Vec {
		channel := func(of func(index register) register) machine.Vec {
			return e.each(func(i int) register { return of(vecOf(indices)[i]) })
		}
		widen := func(fiveBits register) register { return e.insert(fiveBits, fiveBits, -5) }
		planes := []machine.Vec{
			channel(widen),
			channel(func(index register) register {
				top := e.shift("B16", index, 5)
				return e.insert(e.insert(top, index, -3), top, -6)
			}),
			channel(func(index register) register { return widen(e.shift("B16", index, 3)) }),
		}
		if kind == op.DefaultBGRA {
			slices.Reverse(planes)
		}
		return append(planes, k.Splat(0xff))
	}
}

// lookUpColours returns the colours of a window, eight bytes to a register. It
// reads an Expander's words, which have a colour at the top of each.
func lookUpColours(k *kernel.Kernel, words machine.Int, w kernel.Window) (colours []register) {
	e, size, run := emitterOf(k), k.Op.PixelSize(), min(w.Piece, 8)
	for x := 0; x < w.Piece; x += run {
		indices := e.loadInt(load, w.Places[0].Src.Plus(x), run)
		for i := range run {
			colour := e.loadInt(load, machine.At(words).Indexed(e.field(indices, 8*i, 8), 8), 8)
			if i*size%8 == 0 {
				colours = append(colours, colour)
			} else {
				last := &colours[len(colours)-1]
				*last = e.integer(compute, "ORR R%v>>%d, R%v, R%v", *last, 8*size, colour)
			}
		}
	}
	return colours
}

func expanderWords(k *kernel.Kernel) machine.Int {
	return k.AddressOf(machine.At(k.Table("colors")).Field("Expander", "words"))
}

// scalarExpand is for any palette. Its planes would not fit the registers, and
// on all but Apple's cores two chains of TBL and TBX are slower than a load a pixel.
func scalarExpand(k *kernel.Kernel) kernel.Step {
	e, words := emitterOf(k), expanderWords(k)
	return kernel.Step{Window: func(w kernel.Window) func() {
		colours, to := lookUpColours(k, words, w), w.Places[0].Dst
		for pair := range slices.Chunk(colours, 2) {
			if len(pair) == 1 {
				k.StoreInt(machine.Int{Register: pair[0]}, to)
			} else {
				p := e.place(to, registerSize)
				e.emit(store, "STP (R%v, R%v), "+p.format, append(reads(pair), p.args...)...)
			}
			to = to.Plus(registerSize)
		}
		return nil
	}}
}

// keyedScalarExpand moves the colours to vectors, which the key can mask. Those have up to 16 lanes.
func keyedScalarExpand(k *kernel.Kernel) kernel.Step {
	e, key, words, pixels := emitterOf(k), k.NewKeyTest(), expanderWords(k), k.NewInterleaver(k.Op.PixelSize())
	return kernel.Step{Window: func(w kernel.Window) func() {
		var parts []machine.Vec
		for pair := range slices.Chunk(lookUpColours(k, words, w), 2) {
			parts = append(parts, e.repeated(e.join(pair...)))
		}
		w.KeepHidden(parts, pixels, key.Hidden(w.Source()))
		return w.StoreColours(parts, machine.Mask{})
	}}
}
