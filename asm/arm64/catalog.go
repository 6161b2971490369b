package arm64

import (
	"slices"

	"github.com/blit8/blit8/asm/kernel"
	"github.com/blit8/blit8/internal/op"
	"github.com/blit8/blit8/kernels"
)

// Catalog lists the kernels for arm64. Command model gives the figures behind the choices.
var Catalog = kernel.Catalog{{Tier: kernels.NEON, Rows: neon}}

const flip, keyed, remap = op.Flip, op.Keyed, op.Remap

var (
	row, only, with, anyKey = kernel.Row, kernel.Only, kernel.With, kernel.AnyKey
	all                     = kernel.Any

	draw, sparse = kernel.Drawing{}.Step, kernel.Drawing{SkipHidden: true}.Step

	loop4, loop8, loop16 = kernel.Loop{Lanes: 4}, kernel.Loop{Lanes: 8}, kernel.Loop{Lanes: 16}
	loop32, loop64       = kernel.Loop{Lanes: 32}, kernel.Loop{Lanes: 64}

	// Shapes for every width from some number of pixels.
	fromEight = []kernel.Shape{stacked(8, 4), stacked(16, 2), kernel.Halves(16), kernel.Halves(32), loop32}
	fromFour  = slices.Concat([]kernel.Shape{stacked(4, 4)}, fromEight, []kernel.Shape{kernel.Halves(8)})
	fromOne   = slices.Concat(fromFour, []kernel.Shape{kernel.Halves(4), kernel.Exact(1)})
	// These repeat the fewest pixels, for steps that take a load for each.
	scalarWidths = []kernel.Shape{kernel.Halves(8), loop8}

	// The expansions that have only a few planes to look up, or none.
	planar = []op.Op{
		op.Default16, op.DefaultRGBA, op.DefaultBGRA, op.Patched16, op.PatchedRGBA, op.PatchedBGRA,
		op.Expand16Of16, op.Expand16Of32, op.Expand16Of64, op.Expand32Of16, op.Expand32Of32, op.Expand32Of64,
	}
)

func stacked(width, rows int) kernel.Shape {
	return kernel.Stacked{Lanes: width * rows, Width: width, Rows: rows}
}

// tiles returns the shapes for some sizes of tile. Hoisting gives them their spare registers.
func tiles(sizes ...int) (shapes []kernel.Shape) {
	for _, size := range sizes {
		shapes = append(shapes, kernel.Tiles{Lanes: 32, Size: size, TrySmall: true})
	}
	return shapes
}

func magnified(kinds ...op.Op) (variants []kernel.Variant) {
	for _, kind := range kinds {
		variants = append(variants, kernel.Variant{Op: kind | op.Magnify})
	}
	return variants
}

// Blend32 and Live10 are missing because their 16 TBLs a register are slower than the general kernels.
var neon = [][]kernel.Spec{
	row(with(flip|keyed, op.Copy), draw, kernel.From(65), loop64),
	row(with(flip|keyed, op.Copy), draw, all, fromOne...),
	row(only(op.Fill), kernel.Fill, all, kernel.Exact(1), kernel.Halves(4), kernel.Halves(8), kernel.Halves(16), kernel.Halves(32), kernel.Halves(64), loop64),
	row(with(flip, op.Stencil|keyed), kernel.Stencil, all, kernel.Halves(8), kernel.Halves(16), kernel.Halves(32), loop32),

	row(with(flip|keyed, remap), draw, all, fromFour...),
	row(with(flip, keyed|remap|op.LateKey, op.Shade|keyed), draw, all, fromFour...),
	row(only(op.Sliding, op.Separable), draw, kernel.From(65), loop32),
	row(anyKey(with(flip|remap, op.Sliding, op.Separable)), draw, all, fromFour...),
	row(anyKey(with(flip|remap, op.Live8)), draw, all, fromEight...),
	row(anyKey(with(flip|remap, op.Blend16)), draw, all, stacked(8, 2), kernel.Halves(16), loop16),

	row(only(op.Blend), draw, all, loop16),
	row(anyKey(with(flip|remap, op.Blend, op.Live)), sparse, kernel.From(16), loop16),
	row(anyKey(with(flip|remap, op.Blend, op.Live)), sparse, all, scalarWidths...),
	row(only(op.Lookup), kernel.LookupThird, all, loop16, loop8),

	kernel.StampRow(only(keyed, remap|keyed), draw, stacked(4, 4), stacked(8, 4), stacked(16, 2)),

	row(only(op.Default16), kernel.Expand, kernel.From(65), loop64),
	row(with(keyed, planar...), planarExpand, all, loop32, loop8),
	row(only(op.Expand16), scalarExpand, all, loop16, loop4),
	row(only(op.Expand32), scalarExpand, all, kernel.Loop{Lanes: 8, Unroll: 2}, loop4),
	row(only(op.Expand16|keyed, op.Expand32|keyed), kernel.SkipHidden(gatheredExpand), all, loop8),
	row(magnified(planar...), planarExpand, all, kernel.Magnify(16)),
	row(magnified(op.Expand16, op.Expand32), gatheredExpand, all, kernel.Magnify(16)),
	row(only(op.Resample), nil, all, kernel.Resample(32)),
	row(with(keyed, op.Stretch), nil, all, kernel.Stretch{Column: 32}, kernel.Stretch{Column: 16}, kernel.Stretch{Column: 8}, kernel.Stretch{Column: 4}),
	row(with(keyed, op.StretchWide), nil, all, kernel.Stretch{Column: 32, Window: 64}, kernel.Stretch{Column: 16, Window: 64}, kernel.Stretch{Column: 8, Window: 64}),
	row(with(remap, op.Sample, op.SampleMasked), nil, all, kernel.SpanBytes(32)),
	row(with(remap, op.Sample|keyed, op.SampleMasked|keyed), draw, all, kernel.SpanWindows(16)),
	row(with(keyed|remap, op.SampleBlend, op.SampleMaskedBlend), nil, all, kernel.SpanBytes(32)),
	row(with(keyed, op.Transform), nil, all, kernel.Transform(32)),
	row(only(op.SearchBest, op.SearchBestTwo), nil, kernel.From(2), kernel.Search(32)),

	row(kernel.SoftVariants(op.Soft, op.SoftFill), kernel.Soft, all, kernel.Paired(16), kernel.Paired(32), kernel.Halves(32), loop32),
	row(kernel.SoftVariants(op.SoftDefault, op.SoftFillDefault), kernel.SoftDefault, all, kernel.Paired(16), kernel.Paired(32), kernel.Halves(32), loop32),
	row(only(op.Compare), nil, all, kernel.Compare(32)),

	row(only(op.Survey), nil, all, kernel.Survey(32), kernel.Survey(16)),
	row(with(keyed, op.TileColumn), nil, all, tiles(8, 16, 32)...),
	row(with(keyed, op.TileColumn|flip), nil, all, tiles(8)...),
	row(with(flip|keyed, op.TileSheet), nil, all, tiles(8, 16, 32)...),
	row(anyKey(with(remap, op.TurnedColumn)), nil, all, tiles(8, 16)...),
	row(anyKey(with(remap, op.TurnedSheet)), nil, all, tiles(8, 16, 32)...),
}
