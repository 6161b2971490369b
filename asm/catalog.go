package main

import (
	"github.com/blit8/blit8/internal/op"
	"github.com/blit8/blit8/kernels"
)

// catalog lists every kernel for rectangles. Where two on a tier take the same
// width, the earlier wins. Widths that a tier leaves out go to the tier below.
func catalog() (specs []spec) {
	const sse2, ssse3, avx2, avx512 = kernels.SSE2, kernels.SSSE3, kernels.AVX2, kernels.AVX512
	add := func(s spec, ops []op.Op, shapes ...shape) {
		for _, s.op = range ops {
			for _, s.shape = range shapes {
				specs = append(specs, s)
			}
		}
	}
	on := func(tier kernels.Tier) spec { return spec{tier: tier} }
	anyKey := func(tier kernels.Tier) spec { return spec{tier: tier, optionalKey: true} }
	wide := []shape{masked(16), masked(32), loop{64, 1}}

	copies := with(with([]op.Op{op.Copy}, op.Keyed), op.Flip)
	add(on(sse2), copies, exact(1), halves(4), exact(8), halves(8), exact(16), halves(16), loop{16, 1})
	add(on(avx2), copies, exact(32), halves(32), loop{32, 1})
	add(on(avx512), copies, wide...)

	fill := []op.Op{op.Fill}
	add(on(sse2), fill, exact(1), halves(4), halves(8), halves(16), loop{16, 1})
	add(on(avx2), fill, loop{32, 1})
	add(spec{tier: avx512, from: 64}, fill, loop{64, 1})

	remaps := with(with([]op.Op{op.Copy | op.Remap}, op.Keyed), op.Flip)
	add(on(sse2), remaps, halves(8), loop{8, 1})
	add(on(avx2), remaps, halves(32), loop{32, 1})
	add(on(avx512), remaps, wide...)

	shades := with([]op.Op{op.Shade}, op.Flip)
	add(anyKey(sse2), shades, halves(8), loop{8, 1})
	add(anyKey(avx2), shades, halves(32), loop{32, 1})
	add(anyKey(avx512), shades, wide...)

	blends := with([]op.Op{op.Blend}, op.Flip)
	remappedBlends := with([]op.Op{op.Blend | op.Remap}, op.Flip)
	add(anyKey(sse2), append(blends, remappedBlends...), halves(8), loop{8, 1})
	add(anyKey(avx2), blends, loop{8, 1})
	add(anyKey(avx2), remappedBlends, loop{32, 1})
	add(spec{tier: avx512, from: 17}, with([]op.Op{op.Blend | op.Keyed}, op.Flip), loop{64, 1})
	add(spec{tier: avx512, from: 9, optionalKey: true}, remappedBlends, loop{64, 1})

	separable := with(with([]op.Op{op.Separable}, op.Flip), op.Remap)
	sliding := with(with([]op.Op{op.Sliding}, op.Flip), op.Remap)
	add(anyKey(ssse3), sliding, halves(16), loop{16, 1})
	add(anyKey(avx2), append(sliding, separable...), halves(32), loop{32, 1})
	add(anyKey(avx512), separable, wide...)

	default16 := with([]op.Op{op.Default16}, op.Keyed)
	default32 := with([]op.Op{op.DefaultRGBA, op.DefaultBGRA}, op.Keyed)
	anyPalette := with([]op.Op{op.Expand16, op.Expand32}, op.Keyed)
	add(on(sse2), default16, loop{16, 2}, loop{8, 1})
	add(on(sse2), default32, loop{16, 1})
	add(on(sse2), anyPalette, loop{8, 1})
	add(on(avx2), append(default16, default32...), loop{32, 1})
	add(spec{tier: avx2, from: 255}, []op.Op{op.Expand16}, loop{32, 2})
	add(on(avx512), append(default16, anyPalette...), masked(16), loop{64, 1})
	add(on(avx512), default32, loop{64, 1})
	return specs
}

// with returns each operation twice: without the modifier, and with it.
func with(ops []op.Op, modifier op.Op) (both []op.Op) {
	for _, o := range ops {
		both = append(both, o, o|modifier)
	}
	return both[:len(both):len(both)]
}
