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
	b.rects[b.count].set(width, height, dst, src)
	b.count++
}

// set changes a rect that is on the stack, as plane.set does.
func (r *rect) set(width, height int, dst, src plane) {
	r.width, r.height = width, height
	r.dst.set(dst)
	r.src.set(src)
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
