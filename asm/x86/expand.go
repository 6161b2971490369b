package x86

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/blit8/blit8/asm/kernel"
	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/internal/op"
	"github.com/blit8/blit8/internal/rgb565"
)

// The steps that expand below AVX-512, where vector lookups are dear.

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

// expandFour expands pixels x to x+3 of a place in general registers.
func (c colours) expandFour(p kernel.Place, x int) {
	c.MOVL(mem(p.Src.Plus(x)), reg.ECX)
	c.eachByte(4, func(i int, index reg.Register) { c.joinPair(x+i, index, p.Dst) })
}

// joinPair loads the colour of pixel x of a row, and stores it with the one before
// if x is odd. The second of a pair is loaded together with the zeros before it.
func (c colours) joinPair(x int, index reg.Register, row machine.Addr) {
	to := mem(row.Plus((x - 1) * c.size))
	switch {
	case x%2 == 0 && c.size == 2:
		c.MOVWLZX(c.entry(index, 2), reg.EDX)
	case x%2 == 0:
		c.MOVL(c.entry(index, 4), reg.EDX)
	case c.size == 2:
		c.ORL(c.entry(index, 4), reg.EDX)
		c.MOVL(reg.EDX, to)
	default:
		c.ORQ(c.entry(index, 8), reg.RDX)
		c.MOVQ(reg.RDX, to)
	}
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

// mixedExpand is AVX2's 32-bit expansion. Of each eight colours, four are
// gathered in a vector and four stored from general registers, which shares the
// work among more of the CPU's units. Loading the colours, and storing none,
// takes three quarters of this time. Weaving in shuffles or VPGATHERDD gains nothing.
func mixedExpand(k *kernel.Kernel) kernel.Step {
	c := newColours(k)
	return kernel.Step{Window: func(w kernel.Window) func() {
		for p, x := w.Places[0], 0; x < w.Piece; x += 8 {
			gathered := c.XMM()
			c.MOVQ(mem(p.Src.Plus(x)), reg.RCX)
			c.eachByte(8, func(i int, index reg.Register) {
				switch {
				case i == 0:
					c.VMOVD(c.entry(index, 4), gathered)
				case i < 4:
					c.VPINSRD(imm(i), c.entry(index, 4), gathered, gathered)
				default:
					c.joinPair(x+i, index, p.Dst)
				}
				if i == 3 {
					c.store(gathered, mem(p.Dst.Plus(4*x)), 16)
				}
			})
		}
		return nil
	}}
}

// gatheredExpand stores only whole vectors of 16 bytes, for shapes that load
// them again at once. A load that spans several recent stores would stall.
func gatheredExpand(k *kernel.Kernel) kernel.Step {
	c := newColours(k)
	return kernel.Step{Window: func(w kernel.Window) func() {
		for p, x := w.Places[0], 0; x < w.Piece; x += 8 {
			c.MOVQ(mem(p.Src.Plus(x)), reg.RCX)
			for i, part := range c.gatherEight() {
				c.store(part, mem(p.Dst.Plus(x*c.size+16*i)), 16)
			}
		}
		return nil
	}}
}

// keyedScalarExpand looks eight colours up one by one, into vectors that the key can mask.
func keyedScalarExpand(k *kernel.Kernel) kernel.Step {
	key, c, pixels := k.NewKeyTest(), newColours(k), k.NewInterleaver(k.Op.PixelSize())
	return kernel.Step{Window: func(w kernel.Window) func() {
		s := w.Source()
		c.lowWord(vecOf(s), 0)
		parts := convert(c.gatherEight(), asVec)
		w.KeepHidden(parts, pixels, key.Hidden(s))
		return w.StoreColours(parts, machine.Mask{})
	}}
}

// gatherEight returns the colours of the indices in CX, in vectors of 16 bytes.
func (c colours) gatherEight() (parts []vec) {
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

// defaultExpand32 is AVX2's expansion of the default palette to 32 bits, which
// is bound by its number of instructions. One shuffle stands in for five of
// them; more would crowd the single shuffle unit of older Intel cores.
//
// Every colour is opaque, so alpha can say which pixels a key shows. VBLENDVPS
// chooses by that byte's top bit, and no mask needs widening.
func defaultExpand32(k *kernel.Kernel) kernel.Step {
	e, key, pixels := emitterOf(k), k.NewKeyTest(), k.NewInterleaver(k.Op.PixelSize())
	greenByLowBits, opaque := k.Constant(func(i int) int { return int(rgb565.Default(uint8(i % 8)).G) }), k.Splat(0xff)
	return kernel.Step{Window: func(w kernel.Window) func() {
		indices := pixels.Spread(w.Source())
		moved := func(bits byte, shift int) machine.Vec { return k.Shift16(k.AndByte(indices, bits), shift) }
		top := k.AndByte(indices, 0xe0)
		planes := []machine.Vec{
			k.Or(k.AndByte(indices, 0xf8), k.Shift16(top, -5)),
			k.Or(k.Shuffle(greenByLowBits, k.AndByte(indices, 0x07)), k.Shift16(top, -3)),
			k.Or(moved(0x1f, 3), moved(0x1c, -2)),
			opaque,
		}
		if k.Op.Kind() == op.DefaultBGRA {
			planes[0], planes[2] = planes[2], planes[0]
		}
		if key.Selects() {
			planes[3] = k.Xor(opaque, key.Hidden(indices))
		}
		colours := pixels.Interleave(planes, w.Parts())
		for i := 0; key.Selects() && i < len(colours); i++ {
			colours[i] = asVec(e.binary("BLENDVPS", vecOf(w.Colours(i)), vecOf(colours[i]), vecOf(colours[i])))
		}
		return w.StoreColours(colours, machine.Mask{})
	}}
}

// hybridExpand is AVX2's 16-bit expansion, on windows of two vectors. Shuffles
// and scalar loads are about equally fast and wait for different units. So the
// first vector takes loads and the second shuffles, with their instructions
// woven together, which is a sixth faster than either.
func hybridExpand(k *kernel.Kernel) kernel.Step {
	c := newColours(k)
	shuffle, pixels := c.shuffleLookup(2, convert(k.Planes(asInt(c.expander)), mem)...), c.newInterleaver(c.size)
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
