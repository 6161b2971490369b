package draw

import (
	"image"
	"image/color"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
)

// worthAMatcher reports whether searching p for each pixel of r is enough work
// to repay making a Matcher, and comes in batches large enough to repay a call.
func worthAMatcher(r image.Rectangle, p color.Palette, dither bool) bool {
	const plenty = 1 << 10
	width, height := min(r.Dx(), plenty), min(r.Dy(), plenty)
	colors := min(len(p), plenty)
	batch, setUp := width, 12*colors+1000
	if dither {
		batch, setUp = laneCount(width, height), 3*setUp
	}
	return width*height*(colors+4) >= setUp && batch*colors >= 64
}

// onePixel draws a single pixel, without the copy of the palette that image/draw makes.
func onePixel(dst *image.Paletted, r image.Rectangle, src image.Image, sp image.Point) bool {
	if r.Dx() != 1 || r.Dy() != 1 || r.Empty() || !r.Min.In(dst.Rect) || !sp.In(src.Bounds()) || len(dst.Palette) == 0 {
		return false
	}
	dst.Pix[dst.PixOffset(r.Min.X, r.Min.Y)] = uint8(dst.Palette.Index(src.At(sp.X, sp.Y)))
	return true
}

// A reader fills colors with the pixels from (x, y) rightwards.
type reader func(colors []color.RGBA64, x, y int)

// memory returns the pixels of the standard types of image. Any other type might
// share memory with the destination, and there is no way to check.
func memory(m image.Image) (pix [3][]uint8, known bool) {
	switch m := m.(type) {
	case *image.RGBA:
		pix[0] = m.Pix
	case *image.NRGBA:
		pix[0] = m.Pix
	case *image.RGBA64:
		pix[0] = m.Pix
	case *image.NRGBA64:
		pix[0] = m.Pix
	case *image.Gray:
		pix[0] = m.Pix
	case *image.Gray16:
		pix[0] = m.Pix
	case *image.CMYK:
		pix[0] = m.Pix
	case *image.Paletted:
		return [3][]uint8{m.Pix}, len(m.Palette) > 0
	case *image.YCbCr:
		pix = [3][]uint8{m.Y, m.Cb, m.Cr}
	default:
		return pix, false
	}
	return pix, true
}

func newReader(m image.Image) reader {
	switch m := m.(type) {
	case *image.RGBA:
		return func(colors []color.RGBA64, x, y int) {
			pix := m.Pix[m.PixOffset(x, y):]
			for i := range colors {
				c := pix[4*i:][:4]
				colors[i] = color.RGBA64{uint16(c[0]) * 0x101, uint16(c[1]) * 0x101, uint16(c[2]) * 0x101, uint16(c[3]) * 0x101}
			}
		}
	case *image.NRGBA:
		return func(colors []color.RGBA64, x, y int) {
			pix := m.Pix[m.PixOffset(x, y):]
			for i := range colors {
				c := pix[4*i:][:4]
				r, g, b, a := color.NRGBA{c[0], c[1], c[2], c[3]}.RGBA()
				colors[i] = color.RGBA64{uint16(r), uint16(g), uint16(b), uint16(a)}
			}
		}
	case image.RGBA64Image:
		return func(colors []color.RGBA64, x, y int) {
			for i := range colors {
				colors[i] = m.RGBA64At(x+i, y)
			}
		}
	}
	return func(colors []color.RGBA64, x, y int) {
		for i := range colors {
			colors[i] = wide(m.At(x+i, y))
		}
	}
}

// mapColors draws an image of any standard type onto a paletted one.
func mapColors(dst *image.Paletted, r image.Rectangle, src image.Image, sp image.Point, op Op, how method) bool {
	pix, known := memory(src)
	if !known {
		return false
	}
	area, part := clip(r, dst.Rect, src.Bounds(), sp)
	to := indices(dst)
	if area.Empty() || !to.crop(area) || !part.In(src.Bounds()) || to.overlaps(pix[0]) || to.overlaps(pix[1]) || to.overlaps(pix[2]) {
		return false
	}
	if !worthAMatcher(area, dst.Palette, how == diffused) || !usable(dst.Palette) || op == Over && !opaque(src, part) {
		return false
	}
	newQuantizer(to, dst.Palette, src, part.Min).run(how)
	return true
}

// opaque reports whether the part r of m is known to be opaque. m must be of a
// type that memory knows.
func opaque(m image.Image, r image.Rectangle) bool {
	if _, ok := m.(*image.Paletted); ok {
		return false // its Opaque method panics on a long palette
	}
	part := m.(interface {
		SubImage(image.Rectangle) image.Image
	}).SubImage(r)
	return part.(interface{ Opaque() bool }).Opaque()
}

// A method is a way to choose an entry for each pixel.
type method uint8

const (
	undithered method = iota
	diffused
	patterned
)

// A quantizer fills a plane with the indices nearest to a source's colours.
type quantizer struct {
	dst     plane
	origin  image.Point // the source's pixel for the first of dst
	read    reader
	src     codedImage // the same pixels as read gives
	palette color.Palette
	matcher *blit8.Matcher

	keyed          bool // pixels with no alpha become the key, and neither take nor pass on error
	key            uint8
	sawTransparent bool
}

func newQuantizer(dst plane, p color.Palette, src image.Image, origin image.Point, excluded ...uint8) *quantizer {
	return &quantizer{dst: dst, origin: origin, read: newReader(src), src: newCodedImage(src), palette: p, matcher: blit8.NewMatcher(p, excluded...)}
}

func (q *quantizer) run(how method) {
	switch {
	case how == diffused:
		q.diffuse()
	case how == patterned:
		q.ditherByPatterns()
	case !q.src.lossy:
		q.nearestByCode()
	default:
		q.nearestByPixel()
	}
}

func (q *quantizer) nearestByPixel() {
	var colors [span]color.RGBA64
	for y := range q.dst.rect.Dy() {
		row := q.dst.row(y)
		for x := 0; x < len(row); x += span {
			part := row[x:min(x+span, len(row))]
			q.read(colors[:len(part)], q.origin.X+x, q.origin.Y+y)
			q.matchColors(part, colors[:])
		}
	}
}

func (q *quantizer) matchColors(found []uint8, colors []color.RGBA64) {
	q.matcher.Match64(found, colors, kernels.Auto)
	if !q.keyed {
		return
	}
	for i := range found {
		if colors[i].A == 0 {
			found[i], q.sawTransparent = q.key, true
		}
	}
}
