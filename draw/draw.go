// Package draw is a drop-in for image/draw that is fast on paletted images.
// Changing the import path is the whole migration: the names are the same, and
// so are the results, byte for byte.
//
// With no mask, it speeds up drawing
//
//   - from Paletted to RGBA or NRGBA, with Src or Over;
//   - from Paletted to Paletted, with Src, and with Over unless some entry is
//     only partly transparent;
//   - from RGBA, NRGBA, YCbCr and the other standard types to Paletted, with Src or
//     [FloydSteinberg], and with Over where the source is opaque.
//
// All else goes to the standard library. This package adds what that lacks:
// [MakePalette] and [Adaptive] make a palette for images, [Convert] makes a keyed
// sprite of any image, and [Ordered] dithers without flicker.
package draw

import (
	"image"
	stddraw "image/draw"
)

type (
	// Image is an image.Image with a Set method to change a single pixel.
	Image = stddraw.Image
	// RGBA64Image is an [Image] whose pixels can be read and set without allocating.
	RGBA64Image = stddraw.RGBA64Image
	// Quantizer produces a palette for an image.
	Quantizer = stddraw.Quantizer
	// Drawer draws one image onto another. It is the type of gif.Options.Drawer.
	Drawer = stddraw.Drawer
	// Op is a Porter-Duff compositing operator. Its Draw method is image/draw's
	// own; where a [Drawer] is wanted, [Nearest] is the fast [Src].
	Op = stddraw.Op
)

// The operators.
const (
	Over = stddraw.Over // the source, within the mask, over the destination
	Src  = stddraw.Src  // the source, within the mask
)

// Draw calls [DrawMask] with no mask.
func Draw(dst Image, r image.Rectangle, src image.Image, sp image.Point, op Op) {
	DrawMask(dst, r, src, sp, nil, image.Point{}, op)
}

// DrawMask composes src and mask onto the rectangle r of dst. The points sp of
// src and mp of mask line up with r.Min. A nil mask is opaque.
func DrawMask(dst Image, r image.Rectangle, src image.Image, sp image.Point, mask image.Image, mp image.Point, op Op) {
	if mask != nil || !drawFast(dst, r, src, sp, op) {
		stddraw.DrawMask(dst, r, src, sp, mask, mp, op)
	}
}

// drawFast reports whether it has done the drawing. If not, it has written nothing.
func drawFast(dst Image, r image.Rectangle, src image.Image, sp image.Point, op Op) bool {
	from, _ := src.(*image.Paletted)
	if op != Src && op != Over {
		return false
	}
	switch dst := dst.(type) {
	case *image.RGBA:
		return from != nil && expand(dst, false, r, from, sp, op)
	case *image.NRGBA:
		return from != nil && expand((*image.RGBA)(dst), true, r, from, sp, op)
	case *image.Paletted:
		return op == Src && onePixel(dst, r, src, sp) ||
			worthAMatcher(r, dst.Palette, false) && (from != nil && remap(dst, r, from, sp, op) || mapColors(dst, r, src, sp, op, undithered))
	}
	return false
}

// Nearest is a [Drawer] that is [Src]. In gif.Options it turns dithering off.
var Nearest Drawer = nearest{}

type nearest struct{}

func (nearest) Draw(dst Image, r image.Rectangle, src image.Image, sp image.Point) {
	Draw(dst, r, src, sp, Src)
}

// FloydSteinberg is a [Drawer] that is [Src] with Floyd-Steinberg error diffusion.
var FloydSteinberg Drawer = floydSteinberg{}

type floydSteinberg struct{}

func (floydSteinberg) Draw(dst Image, r image.Rectangle, src image.Image, sp image.Point) {
	if to, ok := dst.(*image.Paletted); !ok || !onePixel(to, r, src, sp) && !(worthAMatcher(r, to.Palette, true) && mapColors(to, r, src, sp, Src, diffused)) {
		stddraw.FloydSteinberg.Draw(dst, r, src, sp)
	}
}
