package draw

import (
	"image"
	"image/color"
	"slices"
	"unsafe"
)

// A plane is the pixels of an image of one of the standard types.
type plane struct {
	pix    []uint8
	stride int
	rect   image.Rectangle
	size   int // bytes a pixel
}

func indices(m *image.Paletted) plane { return plane{m.Pix, m.Stride, m.Rect, 1} }

// clip returns the part of r that image/draw would draw, and the same part of the source.
func clip(r, dst, src image.Rectangle, sp image.Point) (to, from image.Rectangle) {
	to = r.Intersect(dst).Intersect(src.Add(r.Min.Sub(sp)))
	return to, to.Add(sp.Sub(r.Min))
}

// crop narrows p to a rectangle that is not empty, and reports whether all of it
// is there. Malformed images are left to image/draw, to do as it does with them.
func (p *plane) crop(r image.Rectangle) bool {
	const limit = 1 << 28 // so that nothing below overflows
	first, size := r.Min.Sub(p.rect.Min), r.Size()
	if uint(first.X|first.Y|size.X|size.Y|p.stride) >= limit || p.stride < size.X*p.size || !r.In(p.rect) {
		return false
	}
	start := int64(first.Y)*int64(p.stride) + int64(first.X*p.size)
	end := start + int64(size.Y-1)*int64(p.stride) + int64(size.X*p.size)
	if end > int64(len(p.pix)) {
		return false
	}
	p.pix, p.rect = p.pix[start:end], r
	return true
}

func (p *plane) row(y int) []uint8 { return p.pix[y*p.stride:][:p.rect.Dx()*p.size] }

func (p *plane) pixels() int64 { return int64(p.rect.Dx()) * int64(p.rect.Dy()) }

func (p *plane) paletted() image.Paletted {
	return image.Paletted{Pix: p.pix, Stride: p.stride, Rect: p.rect}
}

// overlaps reports whether two cropped planes share memory. The result of
// image/draw then depends on the order in which it goes.
func (p *plane) overlaps(other []uint8) bool {
	lead := uintptr(unsafe.Pointer(unsafe.SliceData(p.pix))) - uintptr(unsafe.Pointer(unsafe.SliceData(other)))
	return lead < uintptr(len(other)) || -lead < uintptr(len(p.pix))
}

// usable reports whether a palette means the same to blit8 as to image/draw.
func usable(p color.Palette) bool { return len(p) > 0 && len(p) <= 256 && !slices.Contains(p, nil) }

// wide returns a colour as image/draw reads it.
func wide(c color.Color) color.RGBA64 {
	r, g, b, a := c.RGBA()
	return color.RGBA64{R: uint16(r), G: uint16(g), B: uint16(b), A: uint16(a)}
}
