package fuzz

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
)

func FuzzExpand(f *testing.F) {
	for n := range 3 * len(formats) * paletteKinds {
		f.Add(uint64(n), uint8(n), uint8(n/len(formats)), uint16(n*29), uint8(n), uint8(n%2*n/3))
	}
	f.Fuzz(func(t *testing.T, seed uint64, format, palette uint8, width uint16, height, scale uint8) {
		d, key := roll(seed), -1
		if d.flip() {
			key = d.key()
		}
		p, f := d.palette(int(palette)), formats[int(format)%len(formats)]
		e, colors := blit8.NewExpander(p, f), oracleColors(p, f)
		scale %= 40
		n := max(int(scale), 1)
		src := d.image(d.corner(), int(width)%(1+900/n), int(height)%(2+40/n), key)
		rowSize := src.Rect.Dx() * n * len(colors[0])
		stride := rowSize + d.IntN(2)*d.IntN(9)
		before := d.bytes(extent(rowSize, src.Rect.Dy()*n, stride))

		// Sometimes the source lies within the destination.
		srcAt := -1
		if len(before) > len(src.Pix) && d.IntN(5) == 0 {
			srcAt = d.IntN(len(before) - len(src.Pix))
			copy(before[srcAt:], src.Pix)
		}
		want := bytes.Clone(before)
		oracleExpand(want, stride, src, &colors, key, n)
		agree(t, before, want, func(pix []byte, tier kernels.Tier) {
			src := src
			if srcAt >= 0 {
				src = over(src, pix[srcAt:])
			}
			e.Expand(pix, stride, src, &blit8.ExpandOptions{Key: keyOf(key), Scale: int(scale), Tier: tier})
		}, f, src.Rect, "key", key, "scale", scale, "source at", srcAt)
	})
}

// everyIndex is wide enough for each tier's widest kernel.
var everyIndex = func() *image.Paletted {
	m := image.NewPaletted(image.Rect(0, 0, 256, 2), nil)
	for i := range m.Pix {
		m.Pix[i] = uint8(i)
	}
	return m
}()

// FuzzSetColors changes an Expander again and again, to and from the default palette.
func FuzzSetColors(f *testing.F) {
	for n := range 4 * len(formats) {
		f.Add(uint64(n), uint8(n))
	}
	f.Fuzz(func(t *testing.T, seed uint64, formatNumber uint8) {
		d, format := roll(seed), formats[int(formatNumber)%len(formats)]
		e, p := blit8.NewExpander(nil, format), make(color.Palette, 256)
		for range 8 {
			if next := d.palette(d.IntN(2) * d.IntN(paletteKinds)); d.flip() {
				e.SetPalette(next)
				clear(p[copy(p, next):])
			} else {
				first := d.IntN(256)
				colors := make([]color.RGBA, d.IntN(257-first))
				for i := range colors {
					colors[i] = color.RGBAModel.Convert(d.color()).(color.RGBA)
					p[first+i] = colors[i]
				}
				e.SetColors(uint8(first), colors)
			}
			colors, stride := oracleColors(p, format), 256*format.BytesPerPixel()
			want := slices.Concat(append(colors[:], colors[:]...)...)
			agree(t, make([]byte, len(want)), want, func(pix []byte, tier kernels.Tier) {
				e.Expand(pix, stride, everyIndex, &blit8.ExpandOptions{Tier: tier})
			}, format)
		}
	})
}

func TestExpandIntoWiderElements(t *testing.T) {
	const stride = 259
	for _, format := range formats {
		p := roll(1).palette(fullPalette)
		e, colors := blit8.NewExpander(p, format), oracleColors(p, format)
		want := make([]byte, (stride+256)*len(colors[0]))
		oracleExpand(want, stride*len(colors[0]), everyIndex, &colors, -1, 1)

		var pixels any
		if len(colors[0]) == 2 {
			dst := make([]uint16, stride+256)
			e.Expand16(dst, stride, everyIndex, nil)
			pixels = dst
		} else {
			dst := make([]uint32, stride+256)
			e.Expand32(dst, stride, everyIndex, nil)
			pixels = dst
		}
		got, err := binary.Append(nil, binary.NativeEndian, pixels)
		if err != nil {
			t.Fatal(err)
		}
		same(t, got, want, format)
	}
}
