package fuzz

import (
	"bytes"
	"image"
	"testing"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
)

// A console keeps its tables in the same array as its screen, and a program may point them at the pixels.
func TestTablesAmongThePixelsAreReadFirst(t *testing.T) {
	const width, height = 96, 40
	d := roll(17)
	src := &image.Paletted{Pix: d.bytes(width * height), Stride: width, Rect: image.Rect(0, 0, width, height)}
	alpha := &image.Alpha{Pix: d.bytes(width * height), Stride: width, Rect: src.Rect}
	table := new([256][256]uint8)
	levels, packed := blit8.NewLevels(1, func(int) *[256][256]uint8 { return table }), blit8.Pack(src, 0)
	places := d.bytes(12 * 5)
	tiles := func(remaps int, rowScroll ...int) func(*image.Paletted, *blit8.Options) {
		return func(dst *image.Paletted, o *blit8.Options) {
			g, own := blit8.Tiles[uint8]{Places: bytes.Clone(places), Columns: 12, Atlas: src, TileSize: image.Pt(8, 8), RowScroll: rowScroll}, *o
			if g.Format.Number = 3; remaps > 0 {
				g.Format.Remap, g.Remaps, own.Remap = 4, make([]*[256]uint8, remaps), nil
				g.Remaps[1] = o.Remap
			}
			blit8.DrawTiles(dst, image.Point{}, &g, dst.Rect, &own)
		}
	}
	for name, draw := range map[string]func(*image.Paletted, *blit8.Options){
		"Draw":       func(dst *image.Paletted, o *blit8.Options) { blit8.Draw(dst, image.Point{}, src, src.Rect, o) },
		"DrawSpan":   func(dst *image.Paletted, o *blit8.Options) { blit8.DrawSpan(dst.Pix, src.Pix, o) },
		"DrawPacked": func(dst *image.Paletted, o *blit8.Options) { blit8.DrawPacked(dst, image.Point{}, packed, src.Rect, o) },
		"DrawSoft": func(dst *image.Paletted, o *blit8.Options) {
			blit8.DrawSoft(dst, image.Point{}, src, src.Rect, alpha, levels, o)
		},
		"Fill": func(dst *image.Paletted, o *blit8.Options) { blit8.Fill(dst, dst.Rect, 7, o) },
		"FillSoft": func(dst *image.Paletted, o *blit8.Options) {
			blit8.FillSoft(dst, dst.Rect, 7, alpha, image.Point{}, levels, o)
		},
		"SampleSpan": func(dst *image.Paletted, o *blit8.Options) { blit8.SampleSpan(dst.Pix, src, 0, 0, 70000, 9000, o) },
		"Stretch":    func(dst *image.Paletted, o *blit8.Options) { blit8.Stretch(dst, dst.Rect, src, src.Rect.Inset(3), o) },
		"Transform": func(dst *image.Paletted, o *blit8.Options) {
			blit8.Transform(dst, [6]float64{2, 0.1, -9, 0.1, 2, -19}, src, src.Rect, o)
		},
		"DrawTiles": tiles(0), "DrawTiles, few remaps": tiles(2), "DrawTiles, many remaps": tiles(99), "DrawTiles, scrolled": tiles(2, 0, 1),
	} {
		for _, bits := range []int{0, 2, 4, 6} {
			memory, at := d.bytes(8192), d.IntN(1000)
			options := func(memory []byte, tier kernels.Tier) *blit8.Options {
				if bits == 0 {
					return &blit8.Options{Remap: (*[256]uint8)(memory[at:]), Tier: tier}
				}
				return &blit8.Options{Blend: blit8.LiveBlend(memory[at:], bits, bits), Tier: tier}
			}
			want := bytes.Clone(memory)
			draw(over(src, want), options(memory, kernels.Generic))
			agree(t, memory, want, func(pix []byte, tier kernels.Tier) { draw(over(src, pix), options(pix, tier)) }, name, bits)
		}
	}
}

func TestABatchSeesWhatItDrawsOverItsRemap(t *testing.T) {
	d := roll(18)
	memory, src := d.bytes(64*16), &image.Paletted{Pix: d.bytes(64 * 16), Stride: 64, Rect: image.Rect(0, 0, 64, 16)}
	var stamps []blit8.Stamp
	var rects []image.Rectangle
	for x := 0; x < 64; x += 8 {
		rects = append(rects, image.Rect(x, 0, x+8, 8))
		stamps = append(stamps, blit8.Stamp{At: image.Pt(x, 0), Rect: rects[x/8]})
	}
	want := bytes.Clone(memory)
	for _, r := range rects {
		blit8.Draw(over(src, want), r.Min, src, r, &blit8.Options{Remap: (*[256]uint8)(bytes.Clone(want))})
	}
	for _, r := range rects {
		blit8.Fill(over(src, want), r, 3, &blit8.Options{Blend: blit8.LiveBlend(bytes.Clone(want), 2, 8)})
	}
	agree(t, memory, want, func(pix []byte, tier kernels.Tier) {
		blit8.DrawMany(over(src, pix), src, stamps, &blit8.Options{Remap: (*[256]uint8)(pix), Tier: tier})
		blit8.FillMany(over(src, pix), rects, 3, &blit8.Options{Blend: blit8.LiveBlend(pix, 2, 8), Tier: tier})
	})
}
