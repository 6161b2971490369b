package x86

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/blit8/blit8/asm/kernel"
	"github.com/blit8/blit8/asm/machine"
)

// The steps that expand any palette below AVX-512, where vector lookups are dear.

// colours reads an Expander's words, in which each colour follows zeros.
type colours struct {
	*emitter
	expander reg.Register
	size     int // of a colour
}

func newColours(k *kernel.Kernel) colours {
	return colours{emitterOf(k), gp(k.Table("colors")), k.Op.PixelSize()}
}

// entry addresses the last n bytes of an index's word.
func (c colours) entry(index reg.Register, n int) operand.Mem {
	return field(c.expander, "Expander", "words").Idx(index, 8).Offset(8 - n)
}

// expandFour expands pixels x to x+3 of a place in general registers. Each pair
// costs one store: the second colour is loaded together with the zeros before it.
func (c colours) expandFour(p kernel.Place, x int) {
	c.MOVL(mem(p.Src.Plus(x)), reg.ECX)
	c.eachByte(4, func(i int, index reg.Register) {
		to := mem(p.Dst.Plus((x + i - 1) * c.size))
		switch {
		case i%2 == 0 && c.size == 2:
			c.MOVWLZX(c.entry(index, 2), reg.EDX)
		case i%2 == 0:
			c.MOVL(c.entry(index, 4), reg.EDX)
		case c.size == 2:
			c.ORL(c.entry(index, 4), reg.EDX)
			c.MOVL(reg.EDX, to)
		default:
			c.ORQ(c.entry(index, 8), reg.RDX)
			c.MOVQ(reg.RDX, to)
		}
	})
}

// scalarExpand uses no vectors. For 32-bit colours it takes three fifths of the
// time of four planes of shuffles, or of VPGATHERDD.
func scalarExpand(k *kernel.Kernel) kernel.Step {
	c := newColours(k)
	return kernel.Step{Window: func(w kernel.Window) func() {
		for x := 0; x < w.Piece; x += 4 {
			c.expandFour(w.Places[0], x)
		}
		return nil
	}}
}

// keyedScalarExpand looks eight colours up one by one, into vectors that the key can mask.
func keyedScalarExpand(k *kernel.Kernel) kernel.Step {
	key, c, pixels := k.NewKeyTest(), newColours(k), k.NewInterleaver(k.Op.PixelSize())
	return kernel.Step{Window: func(w kernel.Window) func() {
		s := w.Source()
		parts := convert(c.gatherEight(vecOf(s)), asVec)
		w.KeepHidden(parts, pixels, key.Hidden(s))
		return w.StoreColours(parts, machine.Mask{})
	}}
}

func (c colours) gatherEight(indices vec) (parts []vec) {
	c.lowWord(indices, 0)
	c.eachByte(8, func(i int, index reg.Register) {
		switch {
		case c.size == 4:
			parts = append(parts, c.load(c.entry(index, 4), 4))
		case i == 0:
			parts = append(parts, c.load(c.entry(index, 2), 2))
		default:
			c.update("PINSRW", parts[0], imm(i), c.entry(index, 2))
		}
		// Join each two neighbours as soon as both are there.
		for width := 4; c.size == 4 && width < 16 && (i+1)%(width/2) == 0; width *= 2 {
			n := len(parts) - 2
			parts = append(parts[:n], c.binary(joiners[width], parts[n], parts[n+1]))
		}
	})
	return parts
}

// hybridExpand is AVX2's 16-bit expansion, on windows of two vectors. Shuffles
// and scalar loads are about equally fast and wait for different units. So the
// first vector takes loads and the second shuffles, with their instructions
// woven together, which is a sixth faster than either.
func hybridExpand(k *kernel.Kernel) kernel.Step {
	c := newColours(k)
	shuffle, pixels := c.shuffleLookup(convert(k.Planes(asInt(c.expander)), mem)...), c.newInterleaver(c.size)
	return kernel.Step{Window: func(w kernel.Window) func() {
		p := w.Places[0]
		indices := pixels.spread(c.load(mem(p.Src.Plus(c.lanes)), c.lanes))
		planes := shuffle(indices, func(round int) { c.expandFour(p, 4*round) })
		parts := pixels.interleave(planes, c.size)
		return func() {
			for i, part := range parts {
				w.PutColours(c.size+i, asVec(part), machine.Mask{})
			}
		}
	}}
}
