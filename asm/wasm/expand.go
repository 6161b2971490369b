package wasm

import (
	"github.com/blit8/blit8/asm/kernel"
	"github.com/blit8/blit8/asm/machine"
)

// The steps that expand any palette, with a scalar load for each pixel.

// colours reads an Expander's words, each of which ends with a colour.
type colours struct {
	*function
	first machine.Addr // the colour of index 0
	size  int
}

const wordSize = 8

func newColours(k *kernel.Kernel) colours {
	size := k.Op.PixelSize()
	return colours{k.Machine.(*function), machine.At(k.Table("colors")).Field("Expander", "words").Plus(wordSize - size), size}
}

// of pushes the colour of the index in memory.
func (c colours) of(index machine.Addr) code {
	start, rest := address(c.first)
	return seq(start, load("I32Load8U", index), scaled("I32", wordSize), "I32Add", parts[c.size].load+" "+rest)
}

// summed adds up an address once, which shortens the code that uses it for each pixel.
func (c colours) summed(a machine.Addr) machine.Addr { return machine.At(c.AddressOf(a)) }

// scalarExpand stores each colour on its own. It is the faster for 16 bits.
func scalarExpand(k *kernel.Kernel) kernel.Step {
	c := newColours(k)
	return kernel.Step{Window: func(w kernel.Window) func() {
		dst, src := c.summed(w.Places[0].Dst), c.summed(w.Places[0].Src)
		for x := range w.Piece {
			c.store(parts[c.size].store, c.of(src.Plus(x)), dst.Plus(x*c.size))
		}
		return nil
	}}
}

// gatheredExpand joins the colours into vectors, which a key can mask.
func gatheredExpand(k *kernel.Kernel) kernel.Step {
	c, key, pixels := newColours(k), k.NewKeyTest(), k.NewInterleaver(k.Op.PixelSize())
	return kernel.Step{Window: func(w kernel.Window) func() {
		src, gathered := c.summed(w.Places[0].Src), make([]machine.Vec, w.Parts())
		for part := range gathered {
			entries := make([]code, w.Piece/w.Parts())
			for x := range entries {
				entries[x] = c.of(src.Plus(part*len(entries) + x))
			}
			gathered[part] = c.newVec(join(c.size, entries...))
		}
		if key.Selects() {
			w.KeepHidden(gathered, pixels, key.Hidden(w.Source()))
		}
		return w.StoreColours(gathered, machine.Mask{})
	}}
}
