package blit8

import (
	"image"

	"github.com/blit8/blit8/internal/op"
)

// A batch is a job with several rectangles, which one kernel does in order.
type batch struct {
	style
	_     plane // a job's third
	rects [batchSize + 1]rect

	count  int    // how many wait
	kernel kernel // for which
}

const (
	batchSize     = 32
	maxBatched    = maxPiece / batchSize // pixels in each rectangle
	worthBatching = 4                    // the fewest rectangles that pay for clearing a batch
)

// room returns the places for more rectangles of an operation and a size. It
// first runs those that wait, if they need another kernel or fill the batch.
func (b *batch) room(o op.Op, width, height int) []rect {
	k := b.tier.kernel(o, width)
	if width*height > maxBatched {
		k = pureGo // which makes each a job of its own, in pieces if need be
	}
	if k != b.kernel || o != b.op || b.count == batchSize {
		b.run()
		b.kernel, b.op = k, o
	}
	return b.rects[b.count:batchSize]
}

func (b *batch) add(o op.Op, width, height int, dst, src plane) {
	if b.count == 0 || b.count == batchSize || o != b.op || width != b.rects[0].width || height != b.rects[0].height {
		b.room(o, width, height)
	}
	next := &b.rects[b.count]
	next.width, next.height = width, height
	next.dst.set(dst)
	next.src.set(src)
	b.count++
}

// run does the rectangles that wait, if any.
func (b *batch) run() {
	n := b.count
	if b.count, b.rects[n].width = 0, 0; b.kernel != pureGo && n > 0 {
		b.launch(b.kernel)
		return
	}
	direct := suitsGeneric(b.op)
	for i := range b.rects[:n] {
		if r := &b.rects[i]; direct && r.width*r.height <= maxBatched {
			b.runGeneric(r, nil)
		} else {
			j := newJob(b.style, *r)
			j.run()
		}
	}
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

// drawStamps is DrawMany for checked images that share no memory.
func drawStamps(dst, src *image.Paletted, stamps []Stamp, s style, flipY bool) {
	var b batch
	var run stampRun
	b.style, run.dst, run.dstMin, run.srcMin, run.srcStride = s, wholePlane(dst), dst.Rect.Min, src.Rect.Min, src.Stride
	for len(stamps) > 0 {
		first, code := &stamps[0], s.op
		if first.FlipX {
			code ^= op.Flip
		}
		upsideDown, width, height := first.FlipY != flipY, first.Rect.Dx(), first.Rect.Dy()
		run.size, run.flipX, run.flipY = image.Pt(width, height), first.FlipX, first.FlipY
		run.dstRoom, run.srcRoom = dst.Rect.Size().Sub(run.size), src.Rect.Size().Sub(run.size)
		if run.srcRoom.X|run.srcRoom.Y >= 0 &&
			spans(first.At.X, width, dst.Rect.Min.X, dst.Rect.Max.X) && spans(first.At.Y, height, dst.Rect.Min.Y, dst.Rect.Max.Y) {
			if run.src = wholePlane(src); upsideDown {
				run.src = run.src.bottomUp(height)
			}
			taken := run.take(b.room(code, width, height), stamps)
			if b.count, stamps = b.count+taken, stamps[taken:]; taken > 0 {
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

// fillRects is FillMany for a checked image. Fills of one style give the same
// result in any order, so specks are done at once while the rest wait in a batch.
func fillRects(dst *image.Paletted, rects []image.Rectangle, s style) {
	var b batch
	b.style = s
	for rects = fillSpecks(dst, rects, &s); len(rects) > 0; rects = fillSpecks(dst, rects[1:], &s) {
		r := rects[0].Intersect(dst.Rect)
		at := planeAt(dst, r.Min.X, r.Min.Y)
		b.add(s.op, r.Dx(), r.Dy(), at, at)
	}
	b.run()
}
