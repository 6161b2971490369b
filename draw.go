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
	// Small sprites spend half their time here, so the common path makes no call.
	if o == nil {
		o = &opaqueCopy
	}
	var j job // a literal would be built elsewhere and copied, which stalls
	j.op, j.tier, j.key, j.remap, j.tables = o.operation(), resolve(o.Tier), o.Key, o.Remap, unsafe.Pointer(o.Blend)
	if !hasArea(dst) || !hasRows(dst) || !hasArea(src) || !hasRows(src) {
		check("dst", dst)
		check("src", src)
		return
	}
	width, height := sr.Dx(), sr.Dy()
	if (width-1)|(height-1)|
		slack(sr.Min.X, width, src.Rect.Min.X, src.Rect.Max.X)|slack(dp.X, width, dst.Rect.Min.X, dst.Rect.Max.X)|
		slack(sr.Min.Y, height, src.Rect.Min.Y, src.Rect.Max.Y)|slack(dp.Y, height, dst.Rect.Min.Y, dst.Rect.Max.Y) < 0 {
		dp.X, sr.Min.X, width = clip(dp.X, dst.Rect.Min.X, dst.Rect.Max.X, sr.Min.X, sr.Max.X, src.Rect.Min.X, src.Rect.Max.X, o.FlipX)
		dp.Y, sr.Min.Y, height = clip(dp.Y, dst.Rect.Min.Y, dst.Rect.Max.Y, sr.Min.Y, sr.Max.Y, src.Rect.Min.Y, src.Rect.Max.Y, o.FlipY)
		if width == 0 || height == 0 {
			return
		}
	}
	j.dst, j.dstStride = pixelAt(dst, dp.X, dp.Y), dst.Stride
	j.src, j.srcStride = pixelAt(src, sr.Min.X, sr.Min.Y), src.Stride
	j.width, j.height = width, height
	if j.mayOverlap() {
		j.runOverlapping(o.FlipY)
		return
	}
	if o.FlipY {
		j.src, j.srcStride = bottomUp(j.src, j.srcStride, height)
	}
	if kernel := kernelNumber(j.tier, j.op, width); kernel != 0 && width*height <= maxPiece && !raceEnabled {
		runKernel(&j, kernel)
	} else {
		j.run()
	}
}

// DrawSpan draws one row: the first min(len(dst), len(src)) pixels of each.
// FlipX mirrors just those pixels. In all else it is like [Draw].
func DrawSpan(dst, src []uint8, o *Options) {
	if o == nil {
		o = &opaqueCopy
	}
	code, tier, n := o.operation(), resolve(o.Tier), min(len(dst), len(src))
	var j job
	j.op, j.tier, j.key, j.remap, j.tables = code, tier, o.Key, o.Remap, unsafe.Pointer(o.Blend)
	j.dst, j.src, j.width, j.height = start(dst), start(src), n, 1
	switch kernel := kernelNumber(tier, code, n); {
	case n == 0:
	case j.mayOverlap():
		j.runOverlapping(false)
	case kernel != 0 && n <= maxPiece && !raceEnabled:
		runKernel(&j, kernel)
	default:
		j.run()
	}
}

// Fill is [Draw] with a source in which every pixel is index. With a Blend it
// tints, lights or shades the rectangle.
func Fill(dst *image.Paletted, r image.Rectangle, index uint8, o *Options) {
	if o == nil {
		o = &opaqueCopy
	}
	check("dst", dst)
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
	j.run()
}

func pixelAt(m *image.Paletted, x, y int) unsafe.Pointer {
	return unsafe.Add(start(m.Pix), m.PixOffset(x, y))
}
