package x86

import (
	"slices"

	"github.com/blit8/blit8/asm/kernel"
	"github.com/blit8/blit8/internal/op"
)

// Short names, so that each row of the catalog fits a line.

const flip, keyed, remap = op.Flip, op.Keyed, op.Remap
const magnify, lateKey = op.Magnify, keyed | remap | op.LateKey

type (
	exact   = kernel.Exact
	halves  = kernel.Halves
	loop    = kernel.Loop
	paired  = kernel.Paired
	stretch = kernel.Stretch
)

var (
	row, only, with, anyKey = kernel.Row, kernel.Only, kernel.With, kernel.AnyKey
	stamps                  = kernel.StampRow
	all, from, below        = kernel.Any, kernel.From, kernel.Below
	frames                  = from(op.FrameWidth)
	expand                  = kernel.Expand

	draw        = kernel.Drawing{}.Step
	sparse      = kernel.Drawing{SkipHidden: true}.Step
	small       = kernel.Drawing{TrySmall: true}.Step
	sparseSmall = kernel.Drawing{SkipHidden: true, TrySmall: true}.Step

	loop8, loop16, loop32 = loop{Lanes: 8}, loop{Lanes: 16}, loop{Lanes: 32}
	loop64                = loop{Lanes: 64, Masked: true}
	sprite64              = loop{Lanes: 64, Masked: true, Prefetch: kernel.Sprite}
	frame64               = loop{Lanes: 64, Masked: true, Prefetch: kernel.Frame}
	masked16, masked32    = kernel.Masked{Lanes: 64, Width: 16}, kernel.Masked{Lanes: 64, Width: 32}
	masked64              = kernel.Masked{Lanes: 64, Width: 64, Prefetch: kernel.Sprite}

	soft, softDefault = kernel.SoftVariants(op.Soft, op.SoftFill), kernel.SoftVariants(op.SoftDefault, op.SoftFillDefault)

	sse2Widths = []kernel.Shape{exact(1), exact(4), halves(4), exact(8), halves(8), exact(16), halves(16), loop16}
)

// stacked is for rows of a width, as many to a vector as fit, up to four.
func stacked(lanes, width int) kernel.Shape {
	return kernel.Stacked{Lanes: lanes, Width: width, Rows: min(lanes/width, 4)}
}

// scaled returns some expansions with op.Magnify.
func scaled(kinds ...op.Op) []kernel.Variant {
	return only(convert(kinds, func(kind op.Op) op.Op { return kind | magnify })...)
}

func unrolled(width int) kernel.Shape { return kernel.Unrolled{Lanes: width, Width: width} }

// unrolledMasked is unrolled for AVX-512, whose narrowest vector a mask must cut down.
func unrolledMasked(width int) kernel.Shape {
	return kernel.Unrolled{Lanes: 16, Width: width, Masked: true}
}

// tiles returns the shapes for some sizes of tile.
func tiles(lanes, spareRegisters int, sizes ...int) (shapes []kernel.Shape) {
	for _, size := range sizes {
		shapes = append(shapes, kernel.Tiles{Lanes: lanes, Size: size, Masked: lanes == 64, Transposed: size == 16, TrySmall: lanes < 64, Spare: spareRegisters})
	}
	return shapes
}

var (
	vectorLookups   = []op.Op{op.Copy, op.Tint, op.Shade, op.Sliding, op.Separable, op.Blend16}
	shortPalettes   = []op.Op{op.Expand16Of16, op.Expand16Of32, op.Expand16Of64, op.Expand32Of16, op.Expand32Of32, op.Expand32Of64}
	patchedPalettes = []op.Op{op.Patched16, op.PatchedRGBA, op.PatchedBGRA}
	// With a key, the 32-bit ones would need more than 16 registers.
	patched = only(append(patchedPalettes, op.Patched16|keyed)...)
	// VPERMB makes the general kernels of these the faster.
	generalWithVBMI = slices.Concat([]op.Op{op.Sliding, op.DefaultRGBA, op.DefaultBGRA}, shortPalettes, patchedPalettes)
)
