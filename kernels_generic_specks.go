package blit8

import (
	"image"
	"unsafe"
)

// The pure-Go kernels for fills so small that they beat assembly on every tier.

// A speck is a rectangle of at most three pixels each way. Its first, middle and
// last rows and columns cover it, so every speck takes the same nine stores and
// no branch on its size.
const maxSpeck = 3

// fillSpecks fills the leading rectangles that are empty or specks once they are
// clipped, and returns the rest.
func fillSpecks(dst *image.Paletted, rects []image.Rectangle, s *style) []image.Rectangle {
	if s.remap != nil {
		return rects[fillSpecksBy[[remaps]byte](dst, rects, s):]
	}
	return rects[fillSpecksBy[[0]byte](dst, rects, s):]
}

func fillSpecksBy[V any](dst *image.Paletted, rects []image.Rectangle, s *style) (filled int) {
	// A speck that starts less than this far from the corner needs no clipping.
	roomX, roomY := uint(max(dst.Rect.Dx()-maxSpeck+1, 0)), uint(max(dst.Rect.Dy()-maxSpeck+1, 0))
	origin, index, t := wholePlane(dst), s.index, s.remap
	for i := range rects {
		r := &rects[i]
		x, y, last, down := r.Min.X-dst.Rect.Min.X, r.Min.Y-dst.Rect.Min.Y, r.Dx()-1, r.Dy()-1
		if uint(x) >= roomX || uint(y) >= roomY || uint(last) >= maxSpeck || uint(down) >= maxSpeck {
			left, right := max(r.Min.X, dst.Rect.Min.X), min(r.Max.X, dst.Rect.Max.X)
			top, bottom := max(r.Min.Y, dst.Rect.Min.Y), min(r.Max.Y, dst.Rect.Max.Y)
			if left >= right || top >= bottom {
				continue
			}
			if x, y, last, down = left-dst.Rect.Min.X, top-dst.Rect.Min.Y, right-left-1, bottom-top-1; max(last, down) >= maxSpeck {
				return i
			}
		}
		a, middle := origin.moved(x, y).at, last>>1
		b, c := unsafe.Add(a, down>>1*origin.stride), unsafe.Add(a, down*origin.stride)
		if variantOf((*V)(nil)) != remaps {
			*pixel(a, 0), *pixel(a, middle), *pixel(a, last) = index, index, index
			*pixel(b, 0), *pixel(b, middle), *pixel(b, last) = index, index, index
			*pixel(c, 0), *pixel(c, middle), *pixel(c, last) = index, index, index
			continue
		}
		// All nine are read before any is written, because some are the same.
		*pixel(a, 0), *pixel(a, middle), *pixel(a, last), *pixel(b, 0), *pixel(b, middle), *pixel(b, last), *pixel(c, 0), *pixel(c, middle), *pixel(c, last) =
			t[*pixel(a, 0)], t[*pixel(a, middle)], t[*pixel(a, last)],
			t[*pixel(b, 0)], t[*pixel(b, middle)], t[*pixel(b, last)],
			t[*pixel(c, 0)], t[*pixel(c, middle)], t[*pixel(c, last)]
	}
	return len(rects)
}

// storeSmall fills rows of up to eight pixels.
func storeSmall(row plane, width, rows int, index uint8) {
	if w := uint64(index) * everyByte; width >= 4 {
		for ; ; row = row.moved(0, 1) {
			putHalf(row.at, 0, w)
			putHalf(row.at, width-4, w)
			if rows--; rows == 0 {
				return
			}
		}
	}
	for ; ; row = row.moved(0, 1) {
		*pixel(row.at, 0), *pixel(row.at, width>>1), *pixel(row.at, width-1) = index, index, index
		if rows--; rows == 0 {
			return
		}
	}
}

// remapSmall remaps rows of a few pixels in place.
func remapSmall(row plane, width, rows int, t *[256]uint8) {
	for x := range width {
		for y := range rows {
			p := pixel(row.at, y*row.stride+x)
			*p = t[*p]
		}
	}
}

// remapQuads is remapSmall for rows of four pixels, with one load and one store each.
func remapQuads(row plane, rows int, t *[256]uint8) {
	for ; ; row = row.moved(0, 1) {
		putHalf(row.at, 0, remapFour(t, uint32(half(row.at, 0))))
		if rows--; rows == 0 {
			return
		}
	}
}
