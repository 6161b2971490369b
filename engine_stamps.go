package blit8

import (
	"image"
	"math/bits"

	"github.com/blit8/blit8/internal/op"
)

// drawStamps is DrawMany for checked images that share no memory. Some kernels
// read stamps themselves. Those that they stop at are listed in a batch.
func drawStamps(dst, src *image.Paletted, stamps []Stamp, s style, flipY bool) {
	var b batch
	var j stampJob
	var run stampRun
	b.style, j.style, j.tallest = s, s, tallestStamp
	if j.op = s.op&^op.Flip | op.Stamps; flipY {
		j.flipY = 1
	}
	j.dst.pixels.set(wholePlane(dst))
	j.src.pixels.set(wholePlane(src))
	j.dst.min, j.dst.rows, j.src.min, j.src.rows = dst.Rect.Min, dst.Rect.Dy(), src.Rect.Min, src.Rect.Dy()
	run.dst, run.dstMin, run.srcMin, run.srcStride = wholePlane(dst), dst.Rect.Min, src.Rect.Min, src.Stride
	for len(stamps) > 0 {
		first, code := &stamps[0], s.op
		if first.FlipX {
			code ^= op.Flip
		}
		upsideDown, width, height := first.FlipY != flipY, first.Rect.Dx(), first.Rect.Dy()
		if width <= src.Rect.Dx() && height <= src.Rect.Dy() &&
			spans(first.At.X, width, dst.Rect.Min.X, dst.Rect.Max.X) && spans(first.At.Y, height, dst.Rect.Min.Y, dst.Rect.Max.Y) {
			var taken int
			if k := s.tier.kernel(j.op, width); k != pureGo && height <= tallestStamp {
				if b.count > 0 {
					b.run()
				}
				j.dst.columns, j.src.columns = dst.Rect.Dx()-width+1, src.Rect.Dx()-width+1
				taken = j.take(k, stamps, width, s.op.Has(op.Flip))
			} else {
				run.size, run.flipX, run.flipY = image.Pt(width, height), first.FlipX, first.FlipY
				run.dstRoom, run.srcRoom = dst.Rect.Size().Sub(run.size), src.Rect.Size().Sub(run.size)
				if run.src = wholePlane(src); upsideDown {
					run.src = run.src.bottomUp(height)
				}
				taken = run.take(b.room(code, width, height), stamps)
				b.count += taken
			}
			if stamps = stamps[taken:]; taken > 0 {
				continue
			}
		}
		if width, height, to, from := clipRect(dst, first.At, src, first.Rect, code.Has(op.Flip), upsideDown); width > 0 {
			if upsideDown {
				from = from.bottomUp(height)
			}
			b.add(code, width, height, to, from)
		}
		stamps = stamps[1:]
	}
	b.run()
}

// A stampJob is the argument of the kernels that read stamps of one width.
type stampJob struct {
	style
	dst, src stampBounds
	tallest  int
	flipY    int          // 1 if the options have it, or 0
	orders   [2][16]uint8 // the shuffles for a stamp without FlipX, and with it
	stamps   plane
	size     int // of the stamps, in bytes
	drawn    int // the result: how many of those bytes
}

// A stampBounds is an image, and where in it a stamp's corner may be.
type stampBounds struct {
	pixels        plane
	min           image.Point
	columns, rows int
}

// These keep what a kernel is given within maxPiece.
const widestStamp, tallestStamp = 16, 64

// mirrors holds, for each power of two, the shuffle that reverses rows of that width.
var mirrors = func() (orders [5][16]uint8) {
	for power := range orders {
		for i := range orders[power] {
			orders[power][i] = uint8(i ^ (1<<power - 1))
		}
	}
	return orders
}()

// take draws as many leading stamps as a kernel can, and returns how many.
func (j *stampJob) take(k kernel, stamps []Stamp, width int, flipX bool) int {
	if j.orders[0], j.orders[1] = mirrors[0], mirrors[bits.TrailingZeros(uint(width))]; flipX {
		j.orders[0], j.orders[1] = j.orders[1], j.orders[0]
	}
	j.stamps.set(planeOf(stamps, 0))
	j.size = min(len(stamps), maxPiece/(widestStamp*tallestStamp)) * sizeOf[Stamp]()
	j.launch(k)
	return j.drawn / sizeOf[Stamp]()
}

// A stampRun finds the stamps that are like one before them, and need no clipping.
type stampRun struct {
	size             image.Point
	flipX, flipY     bool
	dstMin, srcMin   image.Point
	dstRoom, srcRoom image.Point // how far from those a corner may be
	dst, src         plane       // where a stamp at those corners starts
	srcStride        int         // downwards, whichever way src goes
}

// take lists as many leading stamps as it can in rects, and returns how many.
// This loop is much of a small sprite's cost; on its own it keeps to registers.
//
//go:noinline
func (r *stampRun) take(rects []rect, stamps []Stamp) int {
	rects = rects[:min(len(rects), len(stamps))]
	for i := range rects {
		s := &stamps[i]
		x, y := s.At.X-r.dstMin.X, s.At.Y-r.dstMin.Y
		if uint(x) > uint(r.dstRoom.X) || uint(y) > uint(r.dstRoom.Y) || s.FlipX != r.flipX || s.FlipY != r.flipY {
			return i
		}
		rects[i].dst.set(r.dst.moved(x, y))
		x, y = s.Rect.Min.X, s.Rect.Min.Y
		width, height := s.Rect.Max.X-x, s.Rect.Max.Y-y
		x, y = x-r.srcMin.X, y-r.srcMin.Y
		if uint(x) > uint(r.srcRoom.X) || uint(y) > uint(r.srcRoom.Y) || width != r.size.X || height != r.size.Y {
			return i
		}
		rects[i].src.set(r.src.moved(y*r.srcStride+x, 0))
		rects[i].width, rects[i].height = width, height
	}
	return len(rects)
}
