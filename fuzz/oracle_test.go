package fuzz

import (
	"image"
	"image/color"
	"math/big"
	"slices"

	"github.com/blit8/blit8"
)

// The oracle is the documentation, restated as slowly and plainly as possible.

// A rule is blit8.Options in plain values.
type rule struct {
	key          int  // negative for none
	lateKey      bool // the key is compared after the remap
	flipX, flipY bool
	remap        *[256]uint8
	table        *table
}

func (r rule) paint(s, d uint8) uint8 {
	if int(s) == r.key && !r.lateKey {
		return d
	}
	if r.remap != nil {
		s = r.remap[s]
	}
	if int(s) == r.key && r.lateKey {
		return d
	}
	if r.table != nil {
		return r.table.entries[s][d]
	}
	return s
}

func exact(n int) *big.Int { return big.NewInt(int64(n)) }

func minus(a, b *big.Int) *big.Int { return new(big.Int).Sub(a, b) }

// An axis is one dimension of a drawing: [from, to) of the source is spread
// over size pixels of the destination, starting at origin.
type axis struct {
	origin   int
	size     *big.Int
	from, to int
	flip     bool
}

// sources returns, for each destination coordinate in [dstMin, dstMax), the
// offset from srcMin that it shows, or -1.
func (a axis) sources(dstMin, dstMax, srcMin, srcMax int) (offsets []int) {
	length := minus(exact(a.to), exact(a.from))
	for d := dstMin; d < dstMax; d++ {
		offsets = append(offsets, -1)
		t := minus(exact(d), exact(a.origin))
		if length.Sign() <= 0 || t.Sign() < 0 || t.Cmp(a.size) >= 0 {
			continue
		}
		if a.flip {
			t = minus(minus(a.size, exact(1)), t)
		}
		// The source pixel under the centre of this one: (2t+1)×length / 2×size.
		t.Lsh(t, 1).Add(t, exact(1)).Mul(t, length).Quo(t, a.size).Rsh(t, 1).Add(t, exact(a.from))
		if t.Cmp(exact(srcMin)) >= 0 && t.Cmp(exact(srcMax)) < 0 {
			offsets[len(offsets)-1] = int(minus(t, exact(srcMin)).Int64())
		}
	}
	return offsets
}

func oracleAxes(dst, src *image.Paletted, x, y axis, r rule) {
	before := slices.Clone(src.Pix)
	xs := x.sources(dst.Rect.Min.X, dst.Rect.Max.X, src.Rect.Min.X, src.Rect.Max.X)
	for dy, sy := range y.sources(dst.Rect.Min.Y, dst.Rect.Max.Y, src.Rect.Min.Y, src.Rect.Max.Y) {
		for dx, sx := range xs {
			if sx >= 0 && sy >= 0 {
				d := &dst.Pix[dy*dst.Stride+dx]
				*d = r.paint(before[sy*src.Stride+sx], *d)
			}
		}
	}
}

func oracleDraw(dst *image.Paletted, dp image.Point, src *image.Paletted, sr image.Rectangle, r rule) {
	oracleAxes(dst, src,
		axis{dp.X, minus(exact(sr.Max.X), exact(sr.Min.X)), sr.Min.X, sr.Max.X, r.flipX},
		axis{dp.Y, minus(exact(sr.Max.Y), exact(sr.Min.Y)), sr.Min.Y, sr.Max.Y, r.flipY}, r)
}

// oracleWhole is oracleDraw for two images of one size, without the cost of clipping.
func oracleWhole(dst, src *image.Paletted, r rule) {
	before, w, h := slices.Clone(src.Pix), src.Rect.Dx(), src.Rect.Dy()
	for y := range h {
		for x := range w {
			sx, sy := x, y
			if r.flipX {
				sx = w - 1 - x
			}
			if r.flipY {
				sy = h - 1 - y
			}
			d := &dst.Pix[y*dst.Stride+x]
			*d = r.paint(before[sy*src.Stride+sx], *d)
		}
	}
}

func oracleFill(dst *image.Paletted, area image.Rectangle, index uint8, r rule) {
	for y := range dst.Rect.Dy() {
		for x := range dst.Rect.Dx() {
			if dst.Rect.Min.Add(image.Pt(x, y)).In(area) {
				d := &dst.Pix[y*dst.Stride+x]
				*d = r.paint(index, *d)
			}
		}
	}
}

// oracleColors returns the bytes of every index.
func oracleColors(p color.Palette, f blit8.Format) (colors [256][]byte) {
	for i := range colors {
		var entry color.Color = color.Black
		if i < len(p) && p[i] != nil {
			entry = p[i]
		}
		c, n := color.RGBAModel.Convert(entry).(color.RGBA), color.NRGBAModel.Convert(entry).(color.NRGBA)
		v := int(c.R)/8*2048 + int(c.G)/4*32 + int(c.B)/8
		colors[i] = map[blit8.Format][]byte{
			blit8.RGB565LE: {byte(v % 256), byte(v / 256)},
			blit8.RGB565BE: {byte(v / 256), byte(v % 256)},
			blit8.RGBA:     {c.R, c.G, c.B, c.A},
			blit8.NRGBA:    {n.R, n.G, n.B, n.A},
			blit8.BGRA:     {c.B, c.G, c.R, c.A},
		}[f]
	}
	return colors
}

func oracleExpand(dst []byte, stride int, src *image.Paletted, colors *[256][]byte, key, scale int) {
	before := slices.Clone(src.Pix)
	for y := range src.Rect.Dy() * scale {
		for x := range src.Rect.Dx() * scale {
			if s := before[y/scale*src.Stride+x/scale]; int(s) != key {
				copy(dst[y*stride+x*len(colors[s]):], colors[s])
			}
		}
	}
}
