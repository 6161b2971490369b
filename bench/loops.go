package bench

import (
	"encoding/binary"
	"image"
	"image/color"
)

// The obvious Go loops: one pixel at a time, as a careful programmer would
// write them. Each common effect has a loop of its own, free of bounds checks.

func (d *drawing) obviousDraws() {
	for _, p := range d.places {
		sprite, bounds := d.sprites[p.sprite], d.bounds(p)
		r := bounds.Intersect(d.frame.Rect)
		if r.Empty() {
			continue
		}
		from := r.Min.Sub(bounds.Min)
		if d.flipX {
			from.X = bounds.Max.X - r.Max.X
		}
		d.obviousRows(d.frame.Pix[d.frame.PixOffset(r.Min.X, r.Min.Y):], d.frame.Stride,
			sprite.Pix[sprite.PixOffset(from.X, from.Y):], sprite.Stride, r.Dx(), r.Dy(), p.table)
	}
}

func (e *effect) obviousRows(dstPix []uint8, dstStride int, srcPix []uint8, srcStride, width, height int, tableNumber int32) {
	var table *[256][256]uint8
	if e.tables != nil {
		table = e.tables[tableNumber]
	}
	remap, keyed := e.remap, e.keyed
	for y := range height {
		dst, src := dstPix[y*dstStride:][:width], srcPix[y*srcStride:][:width]
		switch {
		case e.flipX || remap != nil && table != nil:
			obviousCombination(dst, src, keyed, e.flipX, remap, table)
		case keyed && table != nil:
			for x, s := range src {
				if s != 0 {
					dst[x] = table[s][dst[x]]
				}
			}
		case keyed && remap != nil:
			for x, s := range src {
				if s != 0 {
					dst[x] = remap[s]
				}
			}
		case keyed:
			for x, s := range src {
				if s != 0 {
					dst[x] = s
				}
			}
		case table != nil:
			for x, s := range src {
				dst[x] = table[s][dst[x]]
			}
		case remap != nil:
			for x, s := range src {
				dst[x] = remap[s]
			}
		default:
			copy(dst, src)
		}
	}
}

func obviousCombination(dst, src []uint8, keyed, flip bool, remap *[256]uint8, table *[256][256]uint8) {
	for x, s := range src {
		if keyed && s == 0 {
			continue
		}
		if flip {
			x = len(src) - 1 - x
		}
		if remap != nil {
			s = remap[s]
		}
		if table != nil {
			s = table[s][dst[x]]
		}
		dst[x] = s
	}
}

func (d *drawing) obviousFills(index uint8) {
	for _, p := range d.places {
		r := d.bounds(p).Intersect(d.frame.Rect)
		for y := r.Min.Y; y < r.Max.Y; y++ {
			row := d.frame.Pix[d.frame.PixOffset(r.Min.X, y):][:r.Dx()]
			if d.tables == nil {
				for x := range row {
					row[x] = index
				}
				continue
			}
			over := &d.tables[0][index]
			for x, under := range row {
				row[x] = over[under]
			}
		}
	}
}

func obviousStretch(dst *image.Paletted, dr image.Rectangle, src *image.Paletted) {
	r, from, to := dr.Intersect(dst.Rect), src.Rect.Size(), dr.Size()
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := src.Pix[((y-dr.Min.Y)*from.Y+from.Y/2)/to.Y*src.Stride:]
		out := dst.Pix[dst.PixOffset(r.Min.X, y):][:r.Dx()]
		// Fixed point, rounded up so that exact boundaries fall on the right side.
		step := int64(from.X)<<32/int64(to.X) + 1
		at := step*int64(r.Min.X-dr.Min.X) + step/2 + 1
		for x := range out {
			if s := row[at>>32]; s != 0 {
				out[x] = s
			}
			at += step
		}
	}
}

func obviousLookup(dst, a, b []uint8, table [][256]uint8) {
	a, b = a[:len(dst)], b[:len(dst)]
	for i := range dst {
		dst[i] = table[a[i]][b[i]]
	}
}

func (e *expansion) obviousExpand() {
	colors, width := &e.colors, e.src.Rect.Dx()
	for y := range e.src.Rect.Dy() {
		dst, src := e.dst[y*e.scale*e.stride:], e.src.Pix[y*e.src.Stride:][:width]
		switch {
		case e.keyed || e.scale > 1:
			e.obviousScaledRow(dst, src)
		case e.size == 2:
			out := as[uint16](dst)[:width]
			for x, s := range src {
				out[x] = uint16(colors[s])
			}
		default:
			out := as[uint32](dst)[:width]
			for x, s := range src {
				out[x] = colors[s]
			}
		}
	}
}

func (e *expansion) obviousScaledRow(dst, src []uint8) {
	for x, s := range src {
		if e.keyed && s == 0 {
			continue
		}
		for i := x * e.scale; i < (x+1)*e.scale; i++ {
			if e.size == 2 {
				binary.NativeEndian.PutUint16(dst[2*i:], uint16(e.colors[s]))
			} else {
				binary.NativeEndian.PutUint32(dst[4*i:], e.colors[s])
			}
		}
	}
	for y := 1; y < e.scale; y++ {
		copy(dst[y*e.stride:], dst[:len(src)*e.scale*e.size])
	}
}

// obviousAlpha builds a table of half and half, with index 0 reserved, by trying every entry.
func obviousAlpha(t *[256][256]uint8, p []color.RGBA) {
	mean := func(a, b uint8) uint8 { return uint8((int(a) + int(b) + 1) / 2) }
	for s := range p {
		for d := range p {
			mixed := color.RGBA{mean(p[s].R, p[d].R), mean(p[s].G, p[d].G), mean(p[s].B, p[d].B), 0xff}
			best, least := 0, 1<<30
			for i := 1; i < len(p); i++ {
				r, g, b := int(p[i].R)-int(mixed.R), int(p[i].G)-int(mixed.G), int(p[i].B)-int(mixed.B)
				if distance := r*r + g*g + b*b; distance < least {
					best, least = i, distance
				}
			}
			if d != 0 && mixed == p[d] {
				best = d
			} else if s != 0 && mixed == p[s] {
				best = s
			}
			t[s][d] = uint8(best)
		}
	}
}
