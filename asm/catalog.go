package main

import (
	"slices"

	"github.com/blit8/blit8/internal/op"
	"github.com/blit8/blit8/kernels"
)

// catalog lists every kernel for rectangles. Where two on a tier take the same
// width, the earlier wins. Widths that a tier leaves out go to the tier below.
// An entry earns its place by measuring faster than what would stand in for it.
func catalog() (specs []spec) {
	add := func(s spec, ops []op.Op, shapes ...shape) {
		for _, s.op = range ops {
			for _, s.shape = range shapes {
				specs = append(specs, s)
			}
		}
	}
	sse2, ssse3 := spec{tier: kernels.SSE2}, spec{tier: kernels.SSSE3}
	avx2, avx512 := spec{tier: kernels.AVX2}, spec{tier: kernels.AVX512}
	loop8, loop16, loop32, loop64 := loop{8, 1, ""}, loop{16, 1, ""}, loop{32, 1, ""}, loop{64, 1, ""}
	anyWidth := func(ops []op.Op) {
		add(avx512, ops, masked(16), masked(32), masked(64))
		add(avx512.from(65), ops, loop{64, 1, sprite})
	}
	const frameWidth = 512

	add(avx512.from(frameWidth), with(op.Flip, op.Keyed, op.Keyed|op.Remap, op.Keyed|op.Blend), loop{64, 1, frame})

	add(avx512.from(frameWidth), []op.Op{op.Default16 | op.Keyed, op.Expand16 | op.Keyed, op.Expand32 | op.Keyed}, loop{64, 1, frame})

	copies := with(op.Flip|op.Keyed, op.Copy)
	// On long rows the runtime's memmove, which pure Go uses, beats SSE2.
	narrow := []shape{exact(1), halves(4), exact(8), halves(8), exact(16), halves(16), loop16}
	add(sse2.below(frameWidth), []op.Op{op.Copy}, narrow...)
	add(sse2, []op.Op{op.Flip, op.Keyed, op.Flip | op.Keyed}, narrow...)
	add(avx2, with(op.Flip, op.Keyed), exact(16))
	add(avx2.from(17), copies, exact(32), halves(32), loop32)
	anyWidth(copies)

	fill := []op.Op{op.Fill}
	add(sse2.below(frameWidth), fill, exact(1), halves(4), halves(8), halves(16), loop16)
	add(avx2, fill, loop32)
	add(avx512.from(64), fill, loop64)

	remaps := with(op.Flip|op.Keyed, op.Remap)
	add(sse2, []op.Op{op.Remap | op.Flip, op.Remap | op.Keyed, op.Remap | op.Flip | op.Keyed}, halves(8), loop8)
	add(avx2, remaps, stacked(32), halves(32), loop32)
	anyWidth(remaps)

	shades := with(op.Flip, op.Shade|op.Keyed)
	add(sse2, shades, halves(8), loop8)
	add(avx2, shades, stacked(32), halves(32), loop32)
	add(avx512, shades, masked(16), loop{64, 1, sprite})

	blends, remappedBlends := with(op.Flip, op.Blend), with(op.Flip, op.Blend|op.Remap)
	add(sse2.anyKey(), slices.Concat(blends, remappedBlends), halves(8), loop8)
	add(avx2, []op.Op{op.Blend}, loop16)
	add(avx2.from(frameWidth), with(op.Flip, op.Blend|op.Keyed), loop{32, 1, frame})
	add(avx2, []op.Op{op.Blend | op.Keyed}, loop16)
	add(avx2.anyKey(), []op.Op{op.Blend | op.Flip}, loop16)
	add(avx2.anyKey(), blends, loop8)
	add(avx2.anyKey(), remappedBlends, loop32)
	add(avx512.from(33), with(op.Flip, op.Blend|op.Keyed), loop{64, 1, sprite})
	add(avx512.from(9).anyKey(), remappedBlends, loop{64, 1, sprite})

	add(sse2, []op.Op{op.Lookup}, loop8)
	add(avx2, []op.Op{op.Lookup}, loop16, loop8)

	separable, sliding := with(op.Flip|op.Remap, op.Separable), with(op.Flip|op.Remap, op.Sliding)
	add(ssse3.anyKey(), sliding, stacked(16), halves(16), loop16)
	add(avx2.anyKey(), sliding, stacked(32), halves(32), loop32)
	add(avx2.anyKey(), separable, halves(32), loop32)
	anyWidth([]op.Op{op.Separable | op.Keyed})
	add(avx512.anyKey(), separable, masked(16), loop{64, 1, sprite})

	add(sse2, with(op.Flip, op.Keyed, op.Keyed|op.Remap, op.Keyed|op.Blend, op.Keyed|op.Blend|op.Remap), cells(8))
	add(ssse3, with(op.Flip, op.Keyed|op.Sliding), cells(8))
	add(avx2, with(op.Flip, op.Keyed|op.Remap, op.Keyed|op.Blend), cells(8))
	add(avx512, with(op.Flip, op.Keyed|op.Remap), cells(64))

	default16, default32 := with(op.Keyed, op.Default16), with(op.Keyed, op.DefaultRGBA, op.DefaultBGRA)
	add(sse2, default16, loop{16, 2, ""}, loop8)
	add(sse2, default32, loop16)
	add(sse2.from(frameWidth), []op.Op{op.Expand32}, loop{8, 4, ""})
	add(sse2, with(op.Keyed, op.Expand16, op.Expand32), loop8)
	add(sse2, []op.Op{op.Expand16, op.Expand32}, loop{4, 1, ""})
	add(avx2, slices.Concat(default16, default32), loop32)
	add(avx2.from(frameWidth), []op.Op{op.Expand16}, loop{32, 2, ""})
	add(avx512.from(8), []op.Op{op.Expand32}, masked(16), masked(32), loop64)
	add(avx512, append(with(op.Keyed, op.Default16, op.Expand16), op.Expand32|op.Keyed), masked(16), masked(32), loop64)
	add(avx512, with(op.Keyed, op.Default16|op.Magnify, op.Expand16|op.Magnify, op.Expand32|op.Magnify), magnified{})
	return specs
}

// with returns the operations with every subset of the modifiers.
func with(modifiers op.Op, ops ...op.Op) (all []op.Op) {
	for _, o := range ops {
		for subset := range modifiers + 1 {
			if subset&^modifiers == 0 {
				all = append(all, o|subset)
			}
		}
	}
	return all
}
