package x86

import (
	"github.com/blit8/blit8/asm/kernel"
	"github.com/blit8/blit8/internal/op"
	"github.com/blit8/blit8/kernels"
)

// Catalog lists the kernels for amd64.
var Catalog = kernel.Catalog{
	{Tier: kernels.SSE2, Rows: sse2},
	{Tier: kernels.SSSE3, Rows: ssse3, Unpacks: []op.Op{op.Sliding}},
	{Tier: kernels.AVX2, Rows: avx2, Unpacks: vectorLookups},
	{Tier: kernels.AVX512, Rows: avx512, Unpacks: append(vectorLookups, op.Blend32), Generalises: generalWithVBMI},
}

// Each row is: operations, step, widths, shapes. catalog_names.go has the short names.

var sse2 = [][]kernel.Spec{
	// On long rows the runtime's memmove, which pure Go uses, is faster.
	row(only(op.Copy), draw, below(op.FrameWidth), sse2Widths...),
	row(only(flip), draw, from(65), loop{Lanes: 16, Unroll: 2}), // the speed of a shorter loop depends on its address
	row(only(flip, keyed, flip|keyed), draw, all, sse2Widths...),
	row(only(op.Fill), kernel.Fill, below(op.FrameWidth), exact(1), halves(4), halves(8), halves(16), loop16),

	row(only(remap|flip, remap|keyed, remap|flip|keyed), sparse, all, halves(8), loop8),
	row(with(flip, op.Shade|keyed), sparse, all, halves(8), loop8),
	row(anyKey(with(flip|remap, op.Blend)), sparse, all, halves(8), loop8),
	row(anyKey(with(flip|remap, op.Live)), sparse, all, halves(8), loop8),
	row(only(op.Lookup), kernel.LookupThird, all, loop8),
	row(with(flip, op.Stencil|keyed), kernel.Stencil, all, halves(8), halves(16), loop16),
	row(with(flip, op.Cells|keyed|remap, op.Cells|keyed|op.Blend, op.Cells|keyed|op.Blend|remap), draw, all, cells(8)),

	row(with(keyed, op.Default16), expand, all, loop{Lanes: 16, Unroll: 2}, loop8),
	row(with(keyed, op.DefaultRGBA, op.DefaultBGRA), expand, all, loop16),
	row(patched, expand, all, loop16),
	row(only(op.Expand32), scalarExpand, frames, loop{Lanes: 8, Unroll: 4}),
	row(only(op.Expand16, op.Expand32), scalarExpand, all, loop8, loop{Lanes: 4}),
	row(only(op.Expand16|keyed, op.Expand32|keyed), keyedScalarExpand, all, loop8),

	row(only(op.SearchBest, op.SearchBestTwo), nil, from(2), kernel.Search(16)),
	row(only(op.Compare), nil, all, kernel.Compare(16)),
	row(only(op.Survey), nil, all, kernel.Survey(16)),
	row(with(keyed, op.TileColumn), nil, all, tiles(16, 6, 8)...),
	row(with(keyed, op.TileSheet), nil, all, tiles(16, 1, 8, 16, 32)...),
	row(only(op.Sample|keyed, op.SampleMasked|keyed), draw, all, kernel.SpanWindows(16)),
	row(with(keyed|remap, op.Sample, op.SampleMasked), nil, all, kernel.SpanBytes(16)),
	row(with(keyed, op.Transform), nil, all, kernel.Transform(16)),
}

var ssse3 = [][]kernel.Spec{
	row(anyKey(with(flip|remap, op.Sliding)), sparse, all, stacked(16, 8), halves(16), loop16),
	row(with(flip, remap|keyed), sparseSmall, all, stacked(16, 8), exact(16)),
	row(with(flip, lateKey), small, all, stacked(16, 8), halves(16), loop16),
	row(soft, kernel.Soft, all, paired(16), halves(16), loop16),
	row(softDefault, kernel.SoftDefault, all, paired(16), halves(16), loop16),
	row(with(keyed, op.Expand16Of16, op.Expand16Of32, op.Expand16Of64, op.Expand32Of16, op.Expand32Of32), expand, all, loop16),

	row(with(keyed, op.TileColumn|flip), nil, all, tiles(16, 2, 8)...),
	row(with(keyed, op.TileSheet|flip), nil, all, tiles(16, 1, 8, 16, 32)...),
	row(anyKey(only(op.TurnedSheet)), nil, all, tiles(16, 0, 8, 16, 32)...),
	row(anyKey(only(op.TurnedSheet|remap)), nil, all, tiles(16, 0, 8, 32)...),
	row(only(op.Resample), nil, all, kernel.Resample(16)),
	row(with(keyed, op.Stretch), nil, all, stretch{Column: 16}, stretch{Column: 8}, stretch{Column: 4}),
	row(scaled(op.Default16, op.DefaultRGBA, op.DefaultBGRA), expand, all, kernel.Magnify(16)),
	row(scaled(op.Expand16, op.Expand32), gatheredExpand, all, kernel.Magnify(16)),
}

var avx2 = [][]kernel.Spec{
	row(with(flip, keyed), draw, all, unrolled(4), unrolled(8), unrolled(16)),
	row(with(flip, keyed), draw, from(9), halves(16)),
	row(with(flip|keyed, op.Copy), draw, from(17), exact(32), halves(32), loop32),
	row(only(op.Fill), kernel.Fill, frames, loop{Lanes: 32, Unroll: 4}), // one store a turn takes twice as long
	row(only(op.Fill), kernel.Fill, all, loop32),

	row(with(flip|keyed, remap), draw, all, stacked(16, 4)),
	row(with(flip|keyed, remap), small, all, stacked(32, 8), stacked(32, 16)),
	row(with(flip|keyed, remap), sparseSmall, all, exact(32), halves(32)),
	row(with(flip|keyed, remap), prepared(sparseSmall), all, loop32),
	row(with(flip, lateKey), small, all, stacked(32, 8), stacked(32, 16), halves(16), halves(32), loop32),
	row(with(flip, op.Shade|keyed), sparse, all, stacked(32, 8), stacked(32, 16), halves(32), loop32),
	row(only(op.Sliding), draw, from(65), loop{Lanes: 32, Unroll: 2}),
	row(only(op.Sliding|keyed), draw, frames, loop{Lanes: 32, Unroll: 2}),
	row(only(op.Sliding|keyed), sparse, from(65), loop32),
	row(anyKey(with(flip, op.Sliding)), draw, all, stacked(16, 4), stacked(32, 8), stacked(32, 16), halves(32), loop32),
	row(anyKey(with(flip, op.Sliding|remap)), frugal(sparse), all, stacked(32, 8), stacked(32, 16), halves(32), loop32),
	row(anyKey(with(flip, op.Separable)), sparse, all, halves(32), loop32),
	row(anyKey(with(flip, op.Separable|remap)), frugal(sparse), all, halves(32), loop32),

	row(with(flip, op.Blend|keyed), sparse, frames, loop{Lanes: 32, Prefetch: kernel.Both}),
	row(with(flip, op.Blend), deferredBlend, frames, loop{Lanes: 32, Prefetch: kernel.Both}),
	row(with(flip, op.Blend), deferredBlend, from(65), loop32),
	row(anyKey(with(flip, op.Blend)), draw, all, stacked(16, 4), stacked(16, 8), halves(8)),
	row(with(keyed, op.Blend), sparse, all, loop16),
	row(anyKey(only(op.Blend|flip)), sparse, all, loop16),
	row(anyKey(with(flip, op.Blend)), sparse, all, loop8),
	row(anyKey(with(flip, op.Blend|remap)), sparse, all, loop32),
	row(anyKey(with(flip|remap, op.Blend16)), draw, all, stacked(32, 8), stacked(32, 16), halves(32), loop32),
	row(with(keyed, op.Live8), small, all, stacked(32, 8), stacked(32, 16), halves(32), loop32),
	row(anyKey(only(op.Live8|flip, op.Live8|remap, op.Live8|flip|remap)), frugal(small), all, stacked(32, 8), stacked(32, 16), halves(32), loop32),
	row(anyKey(with(flip, op.Live)), sparse, all, loop16, loop8),
	row(only(op.Lookup), kernel.LookupThird, all, loop16, loop8),
	row(with(flip, op.Stencil|keyed), kernel.Stencil, all, loop32),
	row(with(flip, op.Cells|keyed|op.Blend), draw, all, cells(8)),

	stamps(with(keyed, op.Copy), draw, unrolled(4), unrolled(8), unrolled(16)),
	stamps(only(remap|keyed), draw, stacked(16, 4)),
	stamps(only(remap|keyed), small, stacked(32, 8), stacked(32, 16)),
	stamps(anyKey(only(op.Sliding)), draw, stacked(16, 4), stacked(32, 8), stacked(32, 16)),
	stamps(anyKey(only(op.Blend)), draw, stacked(16, 4), stacked(16, 8)),
	stamps(anyKey(only(op.Blend)), sparse, exact(16)),
	stamps(anyKey(only(op.Blend16)), draw, stacked(32, 8), stacked(32, 16)),
	stamps(only(op.Live8|keyed), small, stacked(32, 8), stacked(32, 16)),

	row(only(op.Default16|keyed), kernel.SkipHidden(expand), frames, loop{Lanes: 32, Unroll: 2}),
	row(with(keyed, op.Default16), expand, all, loop32),
	row(only(op.DefaultRGBA|keyed, op.DefaultBGRA|keyed), kernel.SkipHidden(defaultExpand32), all, loop32),
	row(only(op.DefaultRGBA, op.DefaultBGRA), defaultExpand32, all, loop32),
	row(only(op.Expand16|keyed, op.Expand32|keyed), kernel.SkipHidden(keyedScalarExpand), from(65), loop8),
	row(only(op.Expand32), mixedExpand, frames, loop{Lanes: 16, Piece: 32}),
	row(with(keyed, shortPalettes...), expand, all, loop32),
	row(patched, expand, all, loop32),
	row(only(op.Expand16), hybridExpand, frames, loop{Lanes: 32, Piece: 64}),

	row(only(op.SearchBest, op.SearchBestTwo), nil, from(2), kernel.Search(32)),
	row(only(op.Resample), nil, all, kernel.Resample(32)),
	row(with(keyed, op.Stretch), nil, all, stretch{Column: 32}, stretch{Column: 16}, stretch{Column: 8}),
	row(with(remap, op.Sample, op.SampleMasked), nil, all, kernel.SpanBytes(32)),
	row(only(op.Sample|keyed, op.SampleMasked|keyed), draw, all, kernel.SpanWindows(32)),
	row(only(op.Sample|keyed|remap, op.SampleMasked|keyed|remap), nil, all, kernel.SpanBytes(32)),
	row(with(keyed|remap, op.SampleBlend, op.SampleMaskedBlend), nil, all, kernel.SpanBytes(32)),
	row(with(keyed, op.Transform), nil, all, kernel.Transform(32)),
	row(scaled(append(shortPalettes, op.Default16)...), expand, all, kernel.Magnify(32)),
	row(scaled(op.DefaultRGBA, op.DefaultBGRA), defaultExpand32, all, kernel.Magnify(32)),
	row(scaled(op.Expand16, op.Expand32), gatheredExpand, all, kernel.Magnify(32)),

	row(soft, kernel.Soft, all, paired(32), halves(32), loop32),
	row(softDefault, kernel.SoftDefault, all, paired(32), halves(32), loop32),
	row(only(op.Compare), nil, all, kernel.Compare(32)),

	row(only(op.Survey), nil, all, kernel.Survey(32)),
	row(with(keyed, op.TileColumn), nil, all, tiles(32, 6, 8)...),
	row(with(keyed, op.TileColumn), nil, all, tiles(32, 1, 16, 32)...),
	row(with(keyed, op.TileColumn|flip), nil, all, tiles(32, 2, 8)...),
	row(with(keyed, op.TileSheet), nil, all, tiles(32, 2, 8, 16, 32)...),
	row(with(keyed, op.TileSheet|flip), nil, all, tiles(32, 1, 8, 16, 32)...),
	row(anyKey(with(remap, op.TurnedColumn)), nil, all, tiles(32, 0, 8, 16)...),
	row(anyKey(with(remap, op.TurnedSheet)), nil, all, tiles(32, 0, 8, 16, 32)...),
}

var avx512 = [][]kernel.Spec{
	row(with(flip, keyed), draw, all, unrolledMasked(4), unrolledMasked(8), unrolled(16)),
	row(with(flip, remap|keyed), draw, all, stacked(64, 4), stacked(64, 8), stacked(64, 16)),
	row(anyKey(with(flip, op.Separable)), draw, all, stacked(64, 4), stacked(64, 8), stacked(64, 16)),
	row(anyKey(with(flip, op.Blend16, op.Blend16|remap, op.Blend32, op.Blend32|remap, op.Live8, op.Live8|remap, op.Live10)), draw, all, stacked(64, 8), stacked(64, 16), sprite64),
	row(with(flip, lateKey), draw, all, stacked(64, 8), stacked(64, 16), masked32, sprite64),
	row(with(flip, op.Stencil|keyed), kernel.Stencil, from(33), loop64),
	row(with(flip|remap, keyed), draw, frames, frame64),
	row(with(flip|keyed|remap, op.Copy), draw, all, masked16, masked32, masked64),
	row(with(flip|keyed|remap, op.Copy), draw, from(65), sprite64),
	row(only(op.Fill), kernel.Fill, from(64), loop64),

	row(with(flip, op.Shade|keyed), draw, all, masked16, sprite64),
	row(only(op.Separable|keyed), draw, all, masked16, masked32, masked64),
	row(only(op.Separable|keyed), draw, from(65), sprite64),
	row(anyKey(with(flip|remap, op.Separable)), draw, all, masked16, sprite64),

	row(with(flip, op.Blend), deferredBlend, frames, loop{Lanes: 64, Prefetch: kernel.Both}),
	row(with(flip, op.Blend), deferredBlend, from(65), loop{Lanes: 64}),
	row(with(flip, op.Blend|keyed), queuedBlend, frames, frame64),
	row(with(flip, op.Blend|keyed), queuedBlend, from(33), sprite64),
	row(anyKey(with(flip, op.Blend|remap)), queuedBlend, from(9), sprite64),

	stamps(only(keyed), draw, unrolledMasked(4), unrolledMasked(8), unrolled(16)),
	stamps(only(remap|keyed), draw, stacked(64, 4), stacked(64, 8), stacked(64, 16)),
	stamps(anyKey(only(op.Separable)), draw, stacked(64, 4), stacked(64, 8), stacked(64, 16)),
	stamps(anyKey(only(op.Blend16, op.Blend32, op.Live8, op.Live10)), draw, stacked(64, 8), stacked(64, 16)),

	row(only(op.Default16|keyed, op.Expand16|keyed, op.Expand32|keyed), expand, frames, frame64),
	row(only(op.Expand32), expand, from(8), masked16, masked32, loop64),
	row(only(op.Expand32|keyed), expand, all, masked16, masked32, loop64),
	row(with(keyed, op.Default16, op.Expand16), expand, all, masked16, masked32, loop64),
	row(with(keyed, op.Default16|magnify, op.Expand16|magnify, op.Expand32|magnify), expand, all, magnified{}),

	row(only(op.SearchBest, op.SearchBestTwo), nil, from(2), kernel.Search(64)),
	row(with(keyed, op.StretchWide), nil, all, stretch{Column: 32, Window: 64}, stretch{Column: 16, Window: 64}, stretch{Column: 8, Window: 64}),
	row(with(keyed, op.SampleFlat), draw, from(65), flatSpan{}),
	row(with(keyed, op.SampleFlat|remap), draw, from(33), flatSpan{}),
	row(only(op.Sample|remap, op.SampleMasked|remap), draw, from(65), kernel.SpanWindows(64)),
	row(only(op.Sample|keyed|remap, op.SampleMasked|keyed|remap), draw, all, kernel.SpanWindows(64)),
	row(with(keyed, op.Transform), nil, all, kernel.Transform(64)),

	row(soft, kernel.Soft, from(17), paired(64), sprite64),
	row(softDefault, kernel.SoftDefault, from(17), paired(64), sprite64),
	row(softDefault, kernel.SoftDefault, below(4), masked16),

	row(only(op.Survey), nil, all, kernel.Survey(64)),
	row(with(keyed, op.TileColumn), nil, all, tiles(64, 6, 8)...),
	row(with(keyed, op.TileColumn), nil, all, tiles(64, 1, 16, 32)...),
	row(with(keyed, op.TileColumn|flip), nil, all, tiles(64, 2, 8, 16)...),
	row(with(keyed, op.TileColumn|flip), nil, all, tiles(64, 0, 32)...),
	row(anyKey(only(op.TileColumn|flip|remap)), nil, all, tiles(64, 2, 8, 16)...),
	row(anyKey(only(op.TileColumn|flip|remap)), nil, all, tiles(64, 0, 32)...),
	row(with(keyed, op.TileSheet), nil, all, tiles(64, 2, 8, 16, 32)...),
	row(with(keyed, op.TileSheet|flip), nil, all, tiles(64, 0, 8, 16, 32)...),
	row(anyKey(with(remap, op.TurnedColumn, op.TurnedSheet)), nil, all, tiles(64, 0, 8, 16, 32)...),
}
