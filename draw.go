package blit8

import (
	"image"
	"unsafe"

	"github.com/blit8/blit8/internal/op"
)

// Draw draws the part of src within sr onto dst, so that sr.Min lands on dp.
//
// It flips within sr, drops what lies outside either image, and then applies
// the key, the remap and the blend. It ignores both palettes. If src and dst
// share memory, the result is as if src had been read first. Only a flipped
// copy onto itself, or one between different strides, may then allocate.
func Draw(dst *image.Paletted, dp image.Point, src *image.Paletted, sr image.Rectangle, o *Options) {
	if o == nil {
		o = &opaqueCopy
	}
	if !wellFormed(dst) {
		panic(malformed("dst", dst))
	}
	if !wellFormed(src) {
		panic(malformed("src", src))
	}
	var j job
	j.op, j.tier, j.key, j.remap, j.tables = o.operation(), resolve(o.Tier), o.Key, o.Remap, unsafe.Pointer(o.Blend)

	xs := within(dp.X, dst.Rect.Min.X, dst.Rect.Max.X).meet(readable(sr.Min.X, sr.Max.X, src.Rect.Min.X, src.Rect.Max.X, o.FlipX))
	ys := within(dp.Y, dst.Rect.Min.Y, dst.Rect.Max.Y).meet(readable(sr.Min.Y, sr.Max.Y, src.Rect.Min.Y, src.Rect.Max.Y, o.FlipY))
	if xs.empty() || ys.empty() {
		return
	}
	j.width, j.height = xs.size(), ys.size()
	j.dst, j.dstStride = pixelAt(dst, dp.X+int(xs.lo), dp.Y+int(ys.lo)), dst.Stride
	j.src, j.srcStride = pixelAt(src, xs.lowest(sr.Min.X, sr.Max.X, o.FlipX), ys.lowest(sr.Min.Y, sr.Max.Y, o.FlipY)), src.Stride
	if j.mayOverlap() {
		j.runOverlapping(o.FlipY)
		return
	}
	if o.FlipY {
		j.src, j.srcStride = bottomUp(j.src, j.srcStride, j.height)
	}
	j.joinRows(1)
	j.run()
}

// DrawSpan draws one row: the first min(len(dst), len(src)) pixels of each.
// FlipX mirrors just those pixels. In all else it is like [Draw].
func DrawSpan(dst, src []uint8, o *Options) {
	if o == nil {
		o = &opaqueCopy
	}
	var j job
	j.op, j.tier, j.key, j.remap, j.tables = o.operation(), resolve(o.Tier), o.Key, o.Remap, unsafe.Pointer(o.Blend)
	n := min(len(dst), len(src))
	if n == 0 {
		return
	}
	j.dst, j.src, j.width, j.height = start(dst), start(src), n, 1
	if j.mayOverlap() {
		j.runOverlapping(false)
	} else if kernel := kernelNumber(j.tier, j.op, n); kernel != 0 && n <= maxPiece && !raceEnabled {
		runKernel(&j, kernel) // as run would, but one call is much of a short span's time
	} else {
		j.run()
	}
}

// Fill is [Draw] with a source in which every pixel is index. With a Blend it
// tints, lights or shades the rectangle.
func Fill(dst *image.Paletted, r image.Rectangle, index uint8, o *Options) {
	if o == nil {
		o = &opaqueCopy
	}
	if !wellFormed(dst) {
		panic(malformed("dst", dst))
	}
	j := job{op: op.Fill, tier: resolve(o.Tier), key: Key{index: index}}
	if o.Remap != nil {
		j.key.index = o.Remap[index]
	}
	if b := o.Blend; b != nil {
		b.check()
		j.op, j.remap = op.Copy|op.Remap, &b.rows[j.key.index]
	}
	r = r.Intersect(dst.Rect)
	if r.Empty() || o.Key.hides(index) {
		return
	}
	j.width, j.height = r.Dx(), r.Dy()
	j.dst, j.dstStride = pixelAt(dst, r.Min.X, r.Min.Y), dst.Stride
	j.src, j.srcStride = j.dst, j.dstStride
	j.joinRows(1)
	j.run()
}

func pixelAt(m *image.Paletted, x, y int) unsafe.Pointer {
	return unsafe.Add(start(m.Pix), m.PixOffset(x, y))
}
