package fuzz

import (
	"image/color"
	"image/color/palette"
	"slices"
	"testing"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
)

// closePalette returns palettes that make ties and near ties common.
func (d dice) closePalette(kind int) color.Palette {
	p := make(color.Palette, 1+d.IntN(256))
	base, spread := d.IntN(200), 1+d.IntN(50)
	channel := func() uint8 { return uint8(base + d.IntN(spread)) }
	for i := range p {
		switch kind {
		case 0:
			return palette.WebSafe
		case 1:
			p[i] = color.RGBA{d.byte(), d.byte(), d.byte(), 255}
		case 2:
			p[i] = color.RGBA{channel(), channel(), channel(), 255}
		case 3:
			p[i] = color.RGBA{channel(), channel(), channel(), 255 - uint8(d.IntN(3))}
		case 4:
			p[i] = color.RGBA{channel(), channel(), channel(), 255 - 2*uint8(d.IntN(3))}
		case 5:
			fine := func() uint16 { return uint16(base<<8 + d.IntN(spread)) }
			p[i] = color.RGBA64{fine(), fine(), fine(), 0xffff}
		default:
			p[i] = d.color()
		}
	}
	return p
}

// query returns a colour, often at or next to the midpoint of two entries.
func (d dice) query(p color.Palette) color.RGBA64 {
	wide := func(c color.Color) color.RGBA64 { return color.RGBA64Model.Convert(c).(color.RGBA64) }
	a, b := wide(p[d.IntN(len(p))]), wide(p[d.IntN(len(p))])
	mid := func(x, y uint16) uint16 { return uint16((int(x)+int(y))/2 + d.IntN(3)*d.IntN(2)) }
	any := func() uint16 { return uint16(d.Uint32()) }
	return [...]color.RGBA64{
		a, wide(d.color()), {any(), any(), any(), 0xffff}, {any(), any(), any(), any()},
		{mid(a.R, b.R), mid(a.G, b.G), mid(a.B, b.B), 0xffff},
		{mid(a.R, b.R), mid(a.G, b.G), mid(a.B, b.B), mid(a.A, b.A)},
	}[d.IntN(6)]
}

func FuzzMatch(f *testing.F) {
	for n := range 28 {
		f.Add(uint64(n), uint8(n), uint16(n*n*n))
	}
	f.Fuzz(func(t *testing.T, seed uint64, kind uint8, count uint16) {
		d := roll(seed)
		p, excluded := d.closePalette(int(kind%7)), d.bytes(d.IntN(2)*d.IntN(20))
		var allowed color.Palette
		var indices []uint8
		for i, c := range p {
			if !slices.Contains(excluded, uint8(i)) {
				allowed, indices = append(allowed, c), append(indices, uint8(i))
			}
		}
		indices = append(indices, 0) // the answer if nothing is allowed

		var colors []color.RGBA64
		var rgba, want64, want8 []uint8
		for i := range int(count) % 3000 {
			c := d.query(p)
			if i > 0 && d.IntN(8) == 0 {
				c = colors[i-1]
			}
			narrow := color.RGBAModel.Convert(c).(color.RGBA)
			colors, want64 = append(colors, c), append(want64, indices[allowed.Index(c)])
			rgba, want8 = append(rgba, narrow.R, narrow.G, narrow.B, narrow.A), append(want8, indices[allowed.Index(narrow)])
		}
		m := blit8.NewMatcher(p, excluded...)
		agree(t, d.bytes(len(colors)), want64, func(dst []byte, tier kernels.Tier) { m.Match64(dst, colors, tier) }, "Match64")
		agree(t, d.bytes(len(colors)), want8, func(dst []byte, tier kernels.Tier) { m.Match(dst, rgba, tier) }, "Match")
	})
}
