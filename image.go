package blit8

import (
	"fmt"
	"image"
	"math/bits"
)

// View returns the part of m within r. Like m.SubImage it shares m's pixels and
// keeps m's coordinates, but it returns a value and so does not allocate.
// Drawing into a view clips to it.
func View(m *image.Paletted, r image.Rectangle) image.Paletted {
	check("m", m)
	r = r.Intersect(m.Rect)
	if r.Empty() {
		return image.Paletted{Palette: m.Palette}
	}
	return image.Paletted{Pix: m.Pix[m.PixOffset(r.Min.X, r.Min.Y):], Stride: m.Stride, Rect: r, Palette: m.Palette}
}

// Check panics, as a drawing call would, if m is malformed or o cannot be used.
// It lets a renderer refuse a frame before it has drawn any of it. Either may be nil.
func Check(m *image.Paletted, o *Options) {
	if m != nil {
		check("m", m)
	}
	o.style()
}

// check panics unless every pixel of m.Rect has a byte of its own in m.Pix.
// hasArea and hasRows are its quick halves, each small enough to be inlined.
func check(name string, m *image.Paletted) {
	switch {
	case hasArea(m) && hasRows(m):
	case m == nil:
		panic(fmt.Sprintf("blit8: %s is nil", name))
	case m.Rect.Min.X > m.Rect.Max.X || m.Rect.Min.Y > m.Rect.Max.Y:
		panic(fmt.Sprintf("blit8: %s.Rect %v is inverted", name, m.Rect.String()))
	case hasArea(m) || m.Stride < 0:
		panic(noRoom(name+".Pix", len(m.Pix), name+".Stride", m.Stride, uint(m.Rect.Dx()), uint(m.Rect.Dy())))
	}
}

func hasArea(m *image.Paletted) bool {
	return m != nil && m.Rect.Min.X < m.Rect.Max.X && m.Rect.Min.Y < m.Rect.Max.Y
}

func hasRows(m *image.Paletted) bool {
	return holds(len(m.Pix), m.Stride, uint(m.Rect.Max.X-m.Rect.Min.X), uint(m.Rect.Max.Y-m.Rect.Min.Y))
}

// holds reports whether a buffer has room for one or more rows of rowSize
// elements that lie stride apart. The last row needs no padding.
func holds(length, stride int, rowSize, rows uint) bool {
	overflow, lastRow := bits.Mul(rows-1, uint(stride))
	return stride >= 0 && rowSize <= uint(stride) && overflow == 0 && lastRow <= uint(length) && rowSize <= uint(length)-lastRow
}

// noRoom says why a buffer fails holds.
func noRoom(name string, length int, strideName string, stride int, rowSize, rows uint) string {
	switch {
	case stride < 0:
		return fmt.Sprintf("blit8: %s %d is negative", strideName, stride)
	case uint(stride) < rowSize:
		return fmt.Sprintf("blit8: %s %d is less than the row length %d", strideName, stride, rowSize)
	}
	return fmt.Sprintf("blit8: %s is too short: length %d, for %d rows of %d at stride %d", name, length, rows, rowSize, stride)
}
