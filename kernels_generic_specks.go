package blit8

import (
	"image"
	"unsafe"
)

// A speck is a rectangle of at most three pixels each way. Its first, middle and
// last rows and columns cover it, so every speck takes the same nine stores and
// no branch on its size. That beats a kernel on every tier.
const maxSpeck = 3

// fillSpecks fills the leading rectangles that are empty or specks once they
// are clipped, and returns the rest.
func fillSpecks(dst *image.Paletted, rects []image.Rectangle, s *style) []image.Rectangle {
	bounds, origin := dst.Rect, wholePlane(dst)
	for i := range rects {
		r := &rects[i]
		left, right, top, bottom := max(r.Min.X, bounds.Min.X), min(r.Max.X, bounds.Max.X), max(r.Min.Y, bounds.Min.Y), min(r.Max.Y, bounds.Max.Y)
		if left >= right || top >= bottom {
			continue
		}
		lastX, lastY := right-left-1, bottom-top-1
		if max(lastX, lastY) >= maxSpeck {
			return rects[i:]
		}
		a := origin.moved(left-bounds.Min.X, top-bounds.Min.Y).at
		middleX, b, c := lastX>>1, unsafe.Add(a, lastY>>1*origin.stride), unsafe.Add(a, lastY*origin.stride)
		if t := s.remap; t != nil {
			remapSpeck(a, b, c, middleX, lastX, t)
			continue
		}
		index := s.index
		*pixel(a, 0), *pixel(a, middleX), *pixel(a, lastX) = index, index, index
		*pixel(b, 0), *pixel(b, middleX), *pixel(b, lastX) = index, index, index
		*pixel(c, 0), *pixel(c, middleX), *pixel(c, lastX) = index, index, index
	}
	return nil
}

// remapSpeck reads all nine pixels before it writes any, because some are the same.
func remapSpeck(a, b, c unsafe.Pointer, middle, last int, t *[256]uint8) {
	a0, a1, a2 := t[*pixel(a, 0)], t[*pixel(a, middle)], t[*pixel(a, last)]
	b0, b1, b2 := t[*pixel(b, 0)], t[*pixel(b, middle)], t[*pixel(b, last)]
	c0, c1, c2 := t[*pixel(c, 0)], t[*pixel(c, middle)], t[*pixel(c, last)]
	*pixel(a, 0), *pixel(a, middle), *pixel(a, last) = a0, a1, a2
	*pixel(b, 0), *pixel(b, middle), *pixel(b, last) = b0, b1, b2
	*pixel(c, 0), *pixel(c, middle), *pixel(c, last) = c0, c1, c2
}
