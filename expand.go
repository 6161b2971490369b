package blit8

import (
	"fmt"
	"image"
	"math"
	"math/bits"

	"github.com/blit8/blit8/kernels"
)

// ExpandOptions says how to expand. A nil or zero value expands every pixel, at
// its own size, on the best tier.
type ExpandOptions struct {
	// Key names the index whose pixels leave the destination as it is.
	Key Key
	// Scale magnifies each pixel to Scale×Scale. Zero means 1.
	Scale int
	// Tier picks the kernels. One that cannot run on this machine panics.
	Tier kernels.Tier
}

// Expand writes the colours of src to dst, with src.Rect.Min at dst[0] and rows
// stride bytes apart. It ignores src.Palette. To expand part of an image, pass
// a [View] of it.
//
// Bytes between the rows are left alone, and the last row needs no padding.
// Expand panics if dst or stride is too small. It allocates only if dst shares
// memory with src.
func (e *Expander) Expand(dst []byte, stride int, src *image.Paletted, o *ExpandOptions) {
	e.expand(planeOf(dst, 0), len(dst), stride, 1, src, o)
}

// Expand16 is [Expander.Expand] for a buffer of 16-bit pixels, with the stride
// in pixels. The bytes in memory are the same, so on a little-endian CPU it is
// RGB565LE that gives plain RGB565 values. It panics on a 32-bit format.
func (e *Expander) Expand16(dst []uint16, stride int, src *image.Paletted, o *ExpandOptions) {
	e.expand(planeOf(dst, 0), len(dst), stride, 2, src, o)
}

// Expand32 is [Expander.Expand] for a buffer of 32-bit pixels, with the stride
// in pixels. The bytes in memory are the same, so on a little-endian CPU it is
// BGRA that gives 0xAARRGGBB values. It panics on a 16-bit format.
func (e *Expander) Expand32(dst []uint32, stride int, src *image.Paletted, o *ExpandOptions) {
	e.expand(planeOf(dst, 0), len(dst), stride, 4, src, o)
}

// expand takes the length and the stride in elements of the given size.
func (e *Expander) expand(dst plane, length, stride, elementSize int, src *image.Paletted, o *ExpandOptions) {
	var options ExpandOptions
	if o != nil {
		options = *o
	}
	if e == nil {
		panic("blit8: the Expander is nil")
	}
	check("src", src)
	if options.Scale < 0 {
		panic(fmt.Sprintf("blit8: Scale %d is negative", options.Scale))
	}
	tier, scale, pixelSize := resolve(options.Tier), uint(max(options.Scale, 1)), e.format.BytesPerPixel()
	perPixel := uint(pixelSize)
	if elementSize > 1 {
		if elementSize != pixelSize {
			panic(fmt.Sprintf("blit8: dst has %d-bit pixels, but the format is %v", 8*elementSize, e.format))
		}
		perPixel = 1
	}
	if src.Rect.Empty() {
		return
	}
	width, height := src.Rect.Dx(), src.Rect.Dy()
	rowSize, rows := product(product(uint(width), scale), perPixel), product(uint(height), scale)
	if !holds(length, stride, rowSize, rows) {
		panic(noRoom("dst", length, "stride", stride, rowSize, rows))
	}

	var j job
	j.op, j.tier, j.key, j.colors = e.operation(options.Key), tier, options.Key, e
	j.dst, j.src = dst.withStride(stride*elementSize), planeOf(src.Pix, src.Stride)
	j.width, j.height = width, height
	if j.mayOverlap(int(rowSize)*elementSize, int(rows)) {
		j.src = j.copySource(make([]uint8, width*height))
	}
	if scale > 1 {
		j.runMagnified(int(scale))
		return
	}
	// These are the usual cases of joinRows and run, whose other tests would slow a 16×16 image by a twelfth.
	if j.src.stride == width && j.dst.stride == width*pixelSize {
		j.width, j.height = width*height, 1
	}
	if k := tier.kernel(j.op, j.width); k != pureGo && width*height <= maxPiece {
		j.launch(k)
	} else {
		j.run()
	}
}

// product returns a×b, or the largest uint if that overflows.
func product(a, b uint) uint {
	overflow, p := bits.Mul(a, b)
	if overflow != 0 {
		return math.MaxUint
	}
	return p
}
