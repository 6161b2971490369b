package wasm

import (
	"github.com/blit8/blit8/asm/kernel"
	"github.com/blit8/blit8/internal/op"
	"github.com/blit8/blit8/kernels"
)

// Catalog lists the kernels for WebAssembly. Browsers download them all, so
// those with long code come in few shapes.
var Catalog = kernel.Catalog{{Tier: kernels.SIMD128, Rows: simd128}}

// Short names, so that each row fits a line: operations, step, widths, shapes.

const flip, keyed, remap = op.Flip, op.Keyed, op.Remap
const magnify, lateKey = op.Magnify, keyed | remap | op.LateKey

type (
	exact   = kernel.Exact
	halves  = kernel.Halves
	loop    = kernel.Loop
	stretch = kernel.Stretch
)

var (
	row, only, with, anyKey = kernel.Row, kernel.Only, kernel.With, kernel.AnyKey
	all, from, below        = kernel.Any, kernel.From, kernel.Below
	frames                  = from(op.FrameWidth)
	expand                  = kernel.Expand

	draw        = kernel.Drawing{}.Step
	sparse      = kernel.Drawing{SkipHidden: true}.Step
	small       = kernel.Drawing{TrySmall: true}.Step
	sparseSmall = kernel.Drawing{SkipHidden: true, TrySmall: true}.Step

	loop1, loop4, loop8 = loop{Lanes: 1}, loop{Lanes: 4}, loop{Lanes: 8}
	loop16, loop64      = loop{Lanes: 16}, loop{Lanes: 16, Unroll: 4}
	stacked4, stacked8  = kernel.Stacked{Lanes: 16, Width: 4, Rows: 4}, kernel.Stacked{Lanes: 16, Width: 8, Rows: 2}

	everyWidth = []kernel.Shape{exact(1), exact(4), halves(4), exact(8), halves(8), exact(16), halves(16), loop16}
	underEight = []kernel.Shape{exact(1), exact(4), halves(4), halves(8)}
	fromEight  = []kernel.Shape{stacked8, halves(16), loop16}
	tiles      = []kernel.Shape{tilesOf(8), tilesOf(16), tilesOf(32)}
)

func tilesOf(size int) kernel.Shape { return kernel.Tiles{Lanes: 16, Size: size, TrySmall: true} }

// Blend16, Blend32 and Live10 are left to the general kernels, as are 32-bit
// colours of a patched palette or of 64 entries: their own are no faster here.
var simd128 = [][]kernel.Spec{
	// On long rows memory.copy, which pure Go uses, is faster.
	row(only(op.Copy), draw, below(op.FrameWidth), everyWidth...),
	row(only(keyed), draw, frames, loop64),
	row(only(flip, keyed, flip|keyed), draw, all, everyWidth...),
	row(only(op.Fill), kernel.Fill, frames, loop64),
	row(only(op.Fill), kernel.Fill, all, exact(1), halves(4), halves(8), halves(16), loop16),
	row(with(flip, op.Stencil|keyed), kernel.Stencil, all, halves(8), halves(16), loop16),

	row(with(flip|keyed, remap), draw, below(8), underEight...),
	row(with(flip|keyed, remap), sparseSmall, all, fromEight...),
	row(with(flip, lateKey), draw, below(8), exact(4), halves(8)),
	row(with(flip, lateKey), small, all, fromEight...),
	row(with(flip, op.Shade|keyed), sparse, all, exact(4), halves(8), halves(16), loop16),

	row(only(op.Sliding, op.Blend), draw, from(64), loop16),
	row(anyKey(with(flip, op.Sliding)), draw, all, stacked4, stacked8, halves(8), halves(16)),
	row(anyKey(with(flip, op.Sliding)), sparse, all, loop16),
	row(anyKey(with(flip, op.Sliding|remap, op.Live8)), sparse, all, fromEight...),
	row(anyKey(with(flip|remap, op.Separable)), sparse, all, loop16),
	row(anyKey(with(flip, op.Blend)), draw, below(8), underEight...),
	row(anyKey(with(flip, op.Blend, op.Live)), sparse, all, fromEight...),
	row(anyKey(with(flip, op.Blend|remap)), sparse, all, loop16),
	row(anyKey(with(flip, op.Blend|remap, op.Live, op.Live|remap)), draw, below(8), exact(4), halves(8)),
	row(anyKey(with(flip, op.Blend|remap, op.Live|remap)), sparse, all, loop8),
	row(only(op.Lookup), kernel.LookupThird, all, loop16, loop8),

	kernel.StampRow(only(keyed), draw, exact(4), exact(8), exact(16)),
	kernel.StampRow(only(remap|keyed), sparseSmall, stacked8, exact(16)),
	kernel.StampRow(anyKey(only(op.Sliding)), draw, stacked4, stacked8, exact(16)),

	row(with(keyed, op.Default16), expand, all, loop16, loop8),
	row(with(keyed, op.Patched16, op.Expand16Of16, op.Expand16Of32), expand, all, loop16),
	row(only(op.DefaultRGBA, op.DefaultBGRA, op.Expand16Of64, op.Expand32Of16, op.Expand32Of32), expand, all, loop16),
	row(only(op.DefaultRGBA|keyed, op.DefaultBGRA|keyed, op.Expand16Of64|keyed, op.Expand32Of16|keyed), kernel.SkipHidden(expand), all, loop16),
	row(only(op.Expand16), scalarExpand, all, loop16, loop4, loop1),
	row(only(op.Expand32), gatheredExpand, all, loop16, loop4, loop1),
	row(only(op.Expand16|keyed, op.Expand32|keyed), kernel.SkipHidden(gatheredExpand), all, loop16, loop4),
	row(only(op.Default16|magnify, op.DefaultRGBA|magnify, op.DefaultBGRA|magnify), expand, all, kernel.Magnify(16)),
	row(only(op.Expand16|magnify, op.Expand32|magnify), gatheredExpand, all, kernel.Magnify(16)),
	row(only(op.Resample), nil, all, kernel.Resample(16)),
	row(with(keyed, op.Stretch), nil, all, stretch{Column: 16}, stretch{Column: 8}, stretch{Column: 4}),
	row(with(remap, op.Sample, op.SampleMasked), nil, all, kernel.SpanBytes(16)),
	row(with(remap, op.Sample|keyed, op.SampleMasked|keyed), draw, all, kernel.SpanWindows(16)),
	row(with(keyed|remap, op.SampleBlend, op.SampleMaskedBlend), nil, all, kernel.SpanBytes(16)),
	row(with(keyed, op.Transform), nil, all, kernel.Transform(16)),

	row(kernel.SoftVariants(op.Soft, op.SoftFill), kernel.Soft, all, kernel.Paired(16), halves(16), loop16),
	row(kernel.SoftVariants(op.SoftDefault, op.SoftFillDefault), kernel.SoftDefault, all, kernel.Paired(16), halves(16), loop16),
	row(only(op.Compare), nil, all, kernel.Compare(16)),

	row(only(op.Survey), nil, all, kernel.Survey(16)),
	row(with(keyed, op.TileColumn), nil, all, tiles...),
	row(with(keyed, op.TileColumn|flip), nil, all, tilesOf(8)),
	row(with(flip|keyed, op.TileSheet), nil, all, tiles...),
	row(anyKey(with(remap, op.TurnedSheet)), nil, all, tiles...),
	row(only(op.SearchBest, op.SearchBestTwo), nil, from(2), kernel.Search(16)),
}
