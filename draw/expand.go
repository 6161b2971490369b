package draw

import (
	"encoding/binary"
	"image"
	"image/color"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/internal/rgb565"
)

// expand draws a paletted image onto an RGBA one, or an NRGBA one if straight.
func expand(dst *image.RGBA, straight bool, r image.Rectangle, src *image.Paletted, sp image.Point, op Op) bool {
	p := src.Palette
	if len(p) == 0 || r.Empty() {
		return false
	}
	if !r.In(dst.Rect) || !r.Add(sp.Sub(r.Min)).In(src.Rect) {
		var part image.Rectangle
		r, part = clip(r, dst.Rect, src.Rect, sp)
		sp = part.Min
	}
	width, height := r.Dx(), r.Dy()
	// Reading the whole palette must cost less than reading it pixel by pixel.
	if min(width, 1<<10)*min(height, 1<<10) > 2*len(p)+200 && width > 2 {
		to, from := plane{dst.Pix, dst.Stride, dst.Rect, 4}, indices(src)
		if !to.crop(r) || !from.crop(r.Add(sp.Sub(r.Min))) || to.overlaps(from.pix) || !usable(p) {
			return false
		}
		expandLarge(&to, straight, &from, p, op)
		return true
	}
	for y := 0; y < height && width > 0; y++ {
		out, row := dst.Pix[dst.PixOffset(r.Min.X, r.Min.Y+y):], src.Pix[src.PixOffset(sp.X, sp.Y+y):]
		for x := range width {
			d, entry := (*[4]uint8)(out[4*x:]), p[row[x]]
			if c := plainBytes(entry); c.A == 0xff {
				d[0], d[1], d[2], d[3] = c.R, c.G, c.B, c.A
			} else {
				compose(d, straight, wide(entry), op)
			}
		}
	}
	return true
}

// plainBytes returns the channels of a color.RGBA or color.NRGBA, which mean the
// same if it is opaque. For any other type it returns zero.
func plainBytes(c color.Color) color.RGBA {
	switch c := c.(type) {
	case color.RGBA:
		return c
	case color.NRGBA:
		return color.RGBA(c)
	}
	return color.RGBA{}
}

// compose draws one pixel with image/draw's arithmetic.
func compose(d *[4]uint8, straight bool, s color.RGBA64, op Op) {
	r, g, b, a := uint32(s.R), uint32(s.G), uint32(s.B), uint32(s.A)
	if rest := 0xffff - a; op == Over && rest != 0 {
		dr, dg, db, da := color.RGBA{d[0], d[1], d[2], d[3]}.RGBA()
		if straight {
			dr, dg, db, da = color.NRGBA{d[0], d[1], d[2], d[3]}.RGBA()
		}
		over := func(s, d uint32) uint32 { return (s + d*rest/0xffff) & 0xffff }
		r, g, b, a = over(r, dr), over(g, dg), over(b, db), over(a, da)
	}
	if straight && a != 0 && a != 0xffff {
		r, g, b = r*0xffff/a, g*0xffff/a, b*0xffff/a
	}
	d[0], d[1], d[2], d[3] = uint8(r>>8), uint8(g>>8), uint8(b>>8), uint8(a>>8)
}

// An opacity records which palette entries let the destination show under Over.
type opacity struct {
	hidden      int        // how many are not opaque
	key         uint8      // one of those
	toKey       [256]uint8 // turns all of those into the key
	translucent bool       // some of those are not fully transparent either
}

func (o *opacity) add(index uint8, c color.RGBA64, op Op) {
	o.toKey[index] = index
	if op == Src || c.A == 0xffff {
		return
	}
	if o.hidden++; o.hidden == 1 {
		o.key = index
	}
	o.toKey[index], o.translucent = o.key, o.translucent || c != color.RGBA64{}
}

func (o *opacity) blit8Key() blit8.Key {
	if o.hidden == 0 {
		return blit8.Key{}
	}
	return blit8.KeyOf(o.key)
}

// eachKeyedBand calls draw with bands of src in which one key stands for every hidden entry.
func (o *opacity) eachKeyedBand(src *plane, draw func(band *image.Paletted)) {
	whole := src.paletted()
	if o.hidden < 2 {
		draw(&whole)
		return
	}
	width := src.rect.Dx()
	band := image.Paletted{Pix: make([]uint8, min(len(src.pix), max(width, 1<<13))), Stride: width}
	for y, height := src.rect.Min.Y, len(band.Pix)/width; y < src.rect.Max.Y; y = band.Rect.Max.Y {
		band.Rect = image.Rect(src.rect.Min.X, y, src.rect.Max.X, y+min(height, src.rect.Max.Y-y))
		blit8.Draw(&band, band.Rect.Min, &whole, band.Rect, &blit8.Options{Remap: &o.toKey})
		draw(&band)
	}
}

// blankExpander is copied to make an Expander without allocating. The RGBA format
// stores channels as they are given, so it serves for NRGBA too.
var blankExpander = *blit8.NewExpander(nil, blit8.RGBA)

// expandLarge is expand for an area that repays setting up an Expander.
func expandLarge(dst *plane, straight bool, src *plane, p color.Palette, op Op) {
	var (
		entries   [256]color.RGBA64
		colors    [256]color.RGBA
		opacities opacity
	)
	for i, c := range p {
		if c := plainBytes(c); c.A == 0xff {
			entries[i].A, colors[i], opacities.toKey[i] = 0xffff, c, uint8(i)
			continue
		}
		entries[i] = wide(c)
		opacities.add(uint8(i), entries[i], op)
		if op == Over && entries[i].A != 0xffff {
			// The key skips this entry, so its colour is free. This one lets the Expander
			// recognise the default palette in a sprite whose key is transparent.
			colors[i] = rgb565.Default(uint8(i))
			continue
		}
		var bytes [4]uint8
		compose(&bytes, straight, entries[i], Src)
		colors[i] = color.RGBA{bytes[0], bytes[1], bytes[2], bytes[3]}
	}
	e := blankExpander
	e.SetColors(0, colors[:len(p)])

	// The Expander skips every pixel that is not opaque. Those that still change
	// the destination are composed here, one by one.
	for y := 0; y < src.rect.Dy() && (opacities.translucent || straight && opacities.hidden > 0); y++ {
		out := dst.row(y)
		if !opacities.translucent && allOpaqueOrZero(out) {
			continue
		}
		for x, index := range src.row(y) {
			if entries[index].A != 0xffff {
				compose((*[4]uint8)(out[4*x:]), straight, entries[index], Over)
			}
		}
	}
	opacities.eachKeyedBand(src, func(band *image.Paletted) {
		e.Expand(dst.pix[(band.Rect.Min.Y-src.rect.Min.Y)*dst.stride:], dst.stride, band, &blit8.ExpandOptions{Key: opacities.blit8Key()})
	})
}

// allOpaqueOrZero reports whether NRGBA pixels are all opaque or zero. Others may
// change even under a transparent pixel, as image/draw premultiplies them and back.
func allOpaqueOrZero(pix []uint8) bool {
	const alphas = 0xff<<56 | 0xff<<24
	for ; len(pix) >= 64; pix = pix[64:] {
		block := (*[64]uint8)(pix)
		word := func(i int) uint64 { return binary.LittleEndian.Uint64(block[8*i:]) }
		a, b, c, d, e, f, g, h := word(0), word(1), word(2), word(3), word(4), word(5), word(6), word(7)
		if a&b&c&d&e&f&g&h&alphas != alphas && a|b|c|d|e|f|g|h != 0 && !eachOpaqueOrZero(pix[:64]) {
			return false
		}
	}
	return eachOpaqueOrZero(pix)
}

func eachOpaqueOrZero(pix []uint8) bool {
	for ; len(pix) >= 4; pix = pix[4:] {
		if v := binary.LittleEndian.Uint32(pix); v != 0 && v < 0xff<<24 {
			return false
		}
	}
	return true
}
