// Package tables builds the palettes, remaps and blend tables that blit8 draws with.
//
// A [Builder] makes tables for any palette. [Builder.Effects] makes the usual
// ones in one call, ready to draw.
package tables

import (
	"image/color"

	"github.com/blit8/blit8/internal/rgb565"
)

// DefaultKey is the default palette's magenta, the usual transparent index.
const DefaultKey = 248

// DefaultPalette returns the palette in which index i is the RGB565 colour
// i | i<<8. It expands without a lookup, and its blend tables are the fastest
// kind. Bits 7–5 of an index are mostly red, 4–3 blue and 2–0 green.
//
// The speed costs colour. Its only true greys are black and white, so
// [Builder.Gray] and fades are tinted: the channels of a "grey" differ by up to
// 47 of 255, and mid grey becomes the olive (140, 146, 99). With eight steps of
// red and green and four of blue, a weight under 1/14 changes nothing: of 16
// levels, Alpha[1] is invisible and Alpha[15] is opaque. Where that matters, use
// a palette made for the art.
func DefaultPalette() color.Palette { return palette(rgb565.Default) }

// RGB332 returns the palette with red in bits 7–5, green in 4–2 and blue in 1–0.
// With nothing reserved, its blend tables are of a fast kind too. It has the
// same costs as [DefaultPalette]: no greys, and coarse translucency.
func RGB332() color.Palette {
	widen := func(three uint8) uint8 { return three<<5 | three<<2 | three>>1 }
	return palette(func(i uint8) color.RGBA {
		return color.RGBA{R: widen(i >> 5), G: widen(i >> 2 & 7), B: i & 3 * 0x55, A: 0xff}
	})
}

func palette(entry func(index uint8) color.RGBA) color.Palette {
	p := make(color.Palette, 256)
	for i := range p {
		p[i] = entry(uint8(i))
	}
	return p
}
