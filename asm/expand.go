package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/blit8/blit8/internal/op"
	"github.com/blit8/blit8/kernels"
)

// A planar function turns indices into one vector for each byte of a colour.
type planar func(indices vec) []vec

// expandStep picks the way from indices to colours.
func (k *kernel) expandStep() step {
	switch kind := k.op.Kind(); {
	case kind == op.Default16:
		return k.planarStep(func(indices vec) []vec { return []vec{indices, indices} })
	case kind == op.DefaultRGBA || kind == op.DefaultBGRA:
		return k.planarStep(k.defaultChannels())
	case k.tier == kernels.AVX512:
		return k.planarStep(k.permuteLookup(k.planes(k.loadArg("tables"))...))
	case k.op.Has(op.Keyed):
		return k.insertStep()
	case k.lanes == 32:
		return k.hybridStep()
	}
	expander := k.loadArg("tables")
	return func(w window) func() {
		for x := 0; x < k.lanes; x += 4 {
			k.expandFour(expander, w.dst[0], w.src[0], x)
		}
		return nil
	}
}

func (k *kernel) planes(expander reg.Register) (planes []operand.Mem) {
	for i := range k.op.PixelSize() {
		planes = append(planes, field(expander, "Expander", "planes").Offset(256*i))
	}
	return planes
}

// planarStep interleaves planes of bytes into pixels.
func (k *kernel) planarStep(planes planar) step {
	key, spread := k.newKeyTest(), k.newSpread(k.op.PixelSize())
	return func(w window) func() {
		s := w.source()
		indices := spread(s)
		return k.putColours(w, key, s, indices, k.interleave(planes(indices), w.parts()))
	}
}

// putColours stores the parts of a window, except where the key hides them.
// indices is source as spread for interleaving.
func (k *kernel) putColours(w window, key keyTest, source, indices vec, parts []vec) (commit func()) {
	var shown mask
	if k.tier == kernels.AVX512 {
		shown = key.shown(source, w)
	} else if key.index != nil {
		hidden := key.hidden(indices)
		for i, widened := range k.interleave([]vec{hidden, hidden, hidden, hidden}[:k.op.PixelSize()], len(parts)) {
			parts[i] = k.choose(widened, w.destination(i), parts[i])
		}
	}
	return func() {
		for i, part := range parts {
			w.put(i, part, shown)
		}
	}
}

// newSpread returns the permutation of indices that makes interleave, which
// works within 16-byte lanes, give pixels in order. Permuting once beforehand
// is cheaper than permuting each of the results.
func (k *kernel) newSpread(planes int) func(vec) vec {
	if k.lanes <= 16 {
		return func(v vec) vec { return v }
	}
	group := 4 / planes // the 32-bit words of a lane that end in one part
	order := k.constant(func(i int) int {
		if i%4 != 0 {
			return 0
		}
		lane, word := i/16, i/4%4
		return (word/group*k.lanes/16+lane)*group + word%group
	})
	return func(v vec) vec { return k.binary("PERMD", order, v) }
}

// interleave returns the first n vectors of pixels made from two or four planes.
func (k *kernel) interleave(planes []vec, n int) (parts []vec) {
	unpack := func(size string, half int, a, b vec) vec {
		return k.binary("PUNPCK"+"LH"[half:half+1]+size, a, b)
	}
	for half := 0; len(parts) < n; half++ {
		low := unpack("BW", half, planes[0], planes[1])
		if len(planes) == 2 {
			parts = append(parts, low)
			continue
		}
		high := low
		if planes[2] != planes[0] {
			high = unpack("BW", half, planes[2], planes[3])
		}
		for quarter := 0; quarter < 2 && len(parts) < n; quarter++ {
			parts = append(parts, unpack("WD", quarter, low, high))
		}
	}
	return parts
}

// defaultChannels computes the default palette's 8-bit channels, which are
// just the index's own bits, rearranged.
func (k *kernel) defaultChannels() planar {
	type move struct {
		bits  byte
		shift int
	}
	red := []move{{0xf8, 0}, {0xe0, -5}}
	green := []move{{0x07, 5}, {0xe0, -3}, {0x06, -1}}
	blue := []move{{0x1f, 3}, {0x1c, -2}}
	channels := [][]move{red, green, blue}
	if k.op.Kind() == op.DefaultBGRA {
		channels = [][]move{blue, green, red}
	}
	return func(indices vec) (planes []vec) {
		for _, moves := range channels {
			var plane vec
			for _, m := range moves {
				plane = k.accumulate("POR", plane, k.shift(k.binary("PAND", indices, k.splatData(m.bits)), m.shift))
			}
			planes = append(planes, plane)
		}
		return append(planes, k.splat(0xff))
	}
}

// colour addresses the last n bytes of an index's entry in Expander.words,
// where the colour is preceded by zeros.
func colour(expander, index reg.Register, n int) operand.Mem {
	return field(expander, "Expander", "words").Idx(index, 8).Offset(8 - n)
}

// expandFour expands pixels x to x+3 in general registers. Each pair costs one
// store: the second colour is loaded together with the zeros before it.
func (k *kernel) expandFour(expander reg.Register, dst, src operand.Mem, x int) {
	size := k.op.PixelSize()
	k.MOVL(src.Offset(x), reg.ECX)
	k.eachByte(4, func(i int, index reg.Register) {
		to := dst.Offset((x + i - 1) * size)
		switch {
		case i%2 == 0 && size == 2:
			k.MOVWLZX(colour(expander, index, 2), reg.EDX)
		case i%2 == 0:
			k.MOVL(colour(expander, index, 4), reg.EDX)
		case size == 2:
			k.ORL(colour(expander, index, 4), reg.EDX)
			k.MOVL(reg.EDX, to)
		default:
			k.ORQ(colour(expander, index, 8), reg.RDX)
			k.MOVQ(reg.RDX, to)
		}
	})
}

// insertStep looks eight colours up one by one, into vectors that the key can mask.
func (k *kernel) insertStep() step {
	key, expander, size := k.newKeyTest(), k.loadArg("tables"), k.op.PixelSize()
	return func(w window) func() {
		s := w.source()
		var colours []vec
		k.lowWord(s, 0)
		k.eachByte(8, func(i int, index reg.Register) {
			switch {
			case size == 4:
				colours = append(colours, k.load(colour(expander, index, 4), 4))
			case i == 0:
				colours = append(colours, k.load(colour(expander, index, 2), 2))
			default:
				k.update("PINSRW", colours[0], imm(i), colour(expander, index, 2))
			}
			// Join each two neighbours as soon as both are there.
			for width := 4; size == 4 && width < 16 && (i+1)%(width/2) == 0; width *= 2 {
				n := len(colours) - 2
				colours = append(colours[:n], k.binary(joiners[width], colours[n], colours[n+1]))
			}
		})
		return k.putColours(w, key, s, s, colours)
	}
}

// hybridStep is AVX2's 16-bit expansion. Shuffles and scalar loads are about
// equally fast and wait for different units, so alternate vectors take each,
// with their instructions woven together. It needs an even unrolling.
func (k *kernel) hybridStep() step {
	expander := k.loadArg("tables")
	shuffle, spread := k.shuffleLookup(k.planes(expander)...), k.newSpread(2)
	var scalar *window
	return func(w window) func() {
		if scalar == nil {
			scalar = &w
			return nil
		}
		planes := shuffle(spread(w.source()), func(round int) {
			k.expandFour(expander, scalar.dst[0], scalar.src[0], 4*round)
		})
		scalar = nil
		return k.putColours(w, keyTest{}, nil, nil, k.interleave(planes, 2))
	}
}
