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

// newColourLookup emits the set-up of a function that returns the colours of a
// window, four bytes to a register. It reads an Expander's words, which have zeros before each colour.
func newColourLookup(k *kernel.Kernel) func(w kernel.Window) []register {
	const wordSize = 8
	e, size, words := emitterOf(k), k.Op.PixelSize(), machine.At(k.Table("colors")).Field("Expander", "words")
	lastTwo, lastFour := k.AddressOf(words.Plus(wordSize-2)), k.AddressOf(words.Plus(wordSize-4))
	offsetBits := e.integer(compute, "MOVD $0x07f807f807f807f8, R%v")
	return func(w kernel.Window) (colours []register) {
		for x, run := 0, min(w.Piece, 8); x < w.Piece; x += run {
			indices := e.loadInt(load, w.Places[0].Src.Plus(x), run)
			even, odd := e.integer(compute, "AND R%v<<3, R%v, R%v", indices, offsetBits), e.integer(compute, "AND R%v>>5, R%v, R%v", indices, offsetBits)
			for i := range run / 2 {
				if size == 4 {
					colours = append(colours, e.entry(lastFour, even, i, 4), e.entry(lastFour, odd, i, 4))
				} else {
					colours = append(colours, e.integer(compute, "ORR R%v, R%v, R%v", e.entry(lastTwo, even, i, 2), e.entry(lastFour, odd, i, 4)))
				}
			}
		}
		return colours
	}
}

// scalarExpand is for any palette. Its planes would not fit the registers, and
// two chains of TBL and TBX take longer than a load a pixel on most cores.
func scalarExpand(k *kernel.Kernel) kernel.Step {
	e, lookUp := emitterOf(k), newColourLookup(k)
	return kernel.Step{Window: func(w kernel.Window) func() {
		to := w.Places[0].Dst
		for pair := range slices.Chunk(lookUp(w), 2) {
			p := e.place(to, registerSize)
			e.emit(store, "STPW (R%v, R%v), "+p.format, append(reads(pair), p.args...)...)
			to = to.Plus(8)
		}
		return nil
	}}
}

// gatheredExpand moves the colours to vectors of 16 lanes. A key can mask
// those, and a shape can load them again at once without a stall.
func gatheredExpand(k *kernel.Kernel) kernel.Step {
	e, key, lookUp, pixels := emitterOf(k), k.NewKeyTest(), newColourLookup(k), k.NewInterleaver(k.Op.PixelSize())
	return kernel.Step{Window: func(w kernel.Window) func() {
		var parts []machine.Vec
		for four := range slices.Chunk(lookUp(w), 4) {
			parts = append(parts, e.repeated(e.join(e.pack(four[:2], 32), e.pack(four[2:], 32))))
		}
		if key.Selects() {
			w.KeepHidden(parts, pixels, key.Hidden(w.Source()))
		}
		return w.StoreColours(parts, machine.Mask{})
	}}
}
