package main

import (
	"image"
	"image/color"
	"image/color/palette"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/tables"
)

// What info checks of tiles, batches and small tables.

// expandersTo returns one Expander for each kind of palette that has kernels of its own.
func expandersTo(format blit8.Format) (all []*blit8.Expander) {
	p, patched := palette.Plan9, tables.DefaultPalette()
	patched[0] = color.White
	for _, colours := range []color.Palette{p, p[:16], p[:32], p[:64], tables.DefaultPalette(), patched} {
		all = append(all, blit8.NewExpander(colours, format))
	}
	return all
}

// smallBlends returns blends for palettes of 16 and 32 colours, and live ones of three sizes.
func smallBlends() (all []*blit8.Blend) {
	for _, colours := range []int{16, 32} {
		builder, _ := tables.NewBuilder(palette.Plan9[:colours]) // which cannot fail
		all = append(all, blit8.NewBlend(builder.Alpha(1, 2)))
	}
	for bits := 4; bits <= 6; bits++ {
		all = append(all, blit8.LiveBlend(scrambled(1<<bits, 1<<bits).Pix, bits, bits))
	}
	return all
}

// scrambled returns a fixed image in which every index is about as common as any other.
func scrambled(width, height int) *image.Paletted {
	m := image.NewPaletted(image.Rect(0, 0, width, height), nil)
	for i := range m.Pix {
		m.Pix[i] = uint8(uint32(i*i) * 0x9e3779b1 >> 24)
	}
	return m
}

// drawTiles takes the source's pixels as places. Each trial has its own size of
// tile and layout of atlas, and heeds its own choice of a place's bits.
func drawTiles(dst, src *image.Paletted, o *blit8.Options, n int) {
	size, across := 8<<(n%7%3), 1+n%11%2
	atlas := scrambled(across*size, 4*size)
	format := blit8.TileFormat{Number: 3, First: uint32(n % 13 % 2)}
	switch n % 5 {
	case 4:
		format.Remap = 0x20
		fallthrough
	case 3:
		format.Diagonal = 0x10
		fallthrough
	case 2:
		format.FlipX, format.FlipY = 4, 8
	}
	grid := &blit8.Tiles[uint8]{
		Places: src.Pix, Columns: src.Stride, WrapX: true, WrapY: true, Format: format,
		Atlas: atlas, TileSize: image.Pt(size, size), Remaps: []*[256]uint8{nil, (*[256]uint8)(scrambled(16, 16).Pix)},
	}
	// dst is too short for a row of whole tiles, so its pixels are laid out anew.
	width := min(len(dst.Pix)/(2*size), 150)
	tall := &image.Paletted{Pix: dst.Pix, Stride: width, Rect: image.Rect(0, 0, width, 2*size)}
	blit8.DrawTiles(tall, image.Point{}, grid, tall.Rect.Add(image.Pt(n%9, n%4)), o)
}

// overlapping returns copies of a rectangle that lie partly over each other, and over the left edge.
func overlapping(r image.Rectangle) (all []image.Rectangle) {
	for i := range 8 {
		all = append(all, r.Add(image.Pt(i*r.Dx()*2/3-1, i%3)))
	}
	return all
}

func drawMany(dst, src *image.Paletted, o *blit8.Options, _ int) {
	var stamps []blit8.Stamp
	for i, r := range overlapping(src.Rect) {
		stamps = append(stamps, blit8.Stamp{At: r.Min, Rect: src.Rect, FlipX: i > 4, FlipY: i%2 != 0})
	}
	blit8.DrawMany(dst, src, stamps, o)
}

func fillMany(dst, src *image.Paletted, o *blit8.Options, _ int) {
	blit8.FillMany(dst, overlapping(src.Rect), 9, o)
}
