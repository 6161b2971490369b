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
}

const (
	batchSize     = 32
	maxBatched    = maxPiece / batchSize // pixels in each rectangle
	worthBatching = 4                    // the fewest rectangles that pay for clearing a batch
)

// run does the first n rectangles, if any, with a kernel that suits them all.
func (b *batch) run(n int, k kernel) {
	if b.rects[n].width = 0; k != pureGo && n > 0 {
		b.launch(k)
		return
	}
	for i := range b.rects[:n] {
		if r := &b.rects[i]; b.suitsGeneric(r.width, r.height) {
			b.runGeneric(r, nil)
		} else {
			j := newJob(b.style, *r)
			j.run()
		}
	}
}

// drawStamps is DrawMany for checked images that share no memory.
func drawStamps(dst, src *image.Paletted, stamps []Stamp, s style, flipY bool) {
	var b batch
	b.style = s
	for len(stamps) > 0 {
		first := &stamps[0]
		if b.op = s.op; first.FlipX {
			b.op ^= op.Flip
		}
		// List the leading stamps that need no clipping, and are like the first.
		n, class, flipX := 0, op.Class(first.Rect.Dx()), first.FlipX
		for ; n < len(stamps) && n < batchSize; n++ {
			stamp := &stamps[n]
			width, height := stamp.Rect.Dx(), stamp.Rect.Dy()
			if (width-1)|(height-1)|
				slack(stamp.Rect.Min.X, width, src.Rect.Min.X, src.Rect.Max.X)|slack(stamp.At.X, width, dst.Rect.Min.X, dst.Rect.Max.X)|
				slack(stamp.Rect.Min.Y, height, src.Rect.Min.Y, src.Rect.Max.Y)|slack(stamp.At.Y, height, dst.Rect.Min.Y, dst.Rect.Max.Y) < 0 ||
				width*height > maxBatched || op.Class(width) != class || stamp.FlipX != flipX {
				break
			}
			rows := planeAt(src, stamp.Rect.Min.X, stamp.Rect.Min.Y)
			if stamp.FlipY != flipY {
				rows = rows.bottomUp(height)
			}
			b.rects[n].width, b.rects[n].height, b.rects[n].dst, b.rects[n].src = width, height, planeAt(dst, stamp.At.X, stamp.At.Y), rows
		}
		if n > 0 {
			b.run(n, b.tier.kernel(b.op, b.rects[0].width))
		} else {
			j := newJob(b.style, clipRect(dst, first.At, src, first.Rect, b.op.Has(op.Flip), flipY != first.FlipY))
			j.runFlipping(flipY != first.FlipY)
		}
		stamps = stamps[max(n, 1):]
	}
}

// fillRects is FillMany for a checked image. Fills of one style give the same
// result in any order, so specks are done at once while the rest wait in a batch.
func fillRects(dst *image.Paletted, rects []image.Rectangle, s style) {
	var b batch
	b.style = s
	n, waiting := 0, pureGo
	for rects = fillSpecks(dst, rects, &s); len(rects) > 0; rects = fillSpecks(dst, rects[1:], &s) {
		area := rects[0].Intersect(dst.Rect)
		at, width, height := planeAt(dst, area.Min.X, area.Min.Y), area.Dx(), area.Dy()
		k := s.tier.kernel(s.op, width)
		if width*height > maxBatched {
			j := newJob(s, rect{width, height, at, at})
			j.run()
			continue
		}
		if k != waiting || n == batchSize {
			b.run(n, waiting)
			n, waiting = 0, k
		}
		b.rects[n] = rect{width, height, at, at}
		n++
	}
	b.run(n, waiting)
}
