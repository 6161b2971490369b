package scene

import (
	"fmt"
	"image"
	"runtime"
	"sync/atomic"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
)

// A Renderer draws scenes in horizontal bands that fit in a core's cache. The
// zero Renderer is ready to use. Keep it between frames: it then allocates
// nothing. It keeps no pointer to a scene or a destination after a frame.
//
// A Renderer draws one frame at a time, and panics if asked for another
// meanwhile. Give each goroutine its own; they may share a scene.
type Renderer struct {
	// Workers is how many goroutines draw, the caller's included. Less than 1
	// means 1. The picture is the same for any number.
	Workers int
	// Tier picks the kernels.
	Tier kernels.Tier

	drawing atomic.Bool // whoever sets it may use frame
	frame   *frame
}

// A frame is the state of one call of Draw or Render. Its memory is reused by the next.
type frame struct {
	owner *Renderer // tells a copy of a Renderer to make its own frame
	target
	drawList
	tier       kernels.Tier
	time       int
	background uint8

	workers  []*worker // the first is the caller's goroutine
	helpers  []*worker // the others that were started for this frame
	nextBand atomic.Int64
}

// A target is where bands go: to indices or, through the expander, to colours.
type target struct {
	indices  image.Paletted
	expander *blit8.Expander
	colours  []byte
	stride   int    // of colours
	written  region // the bytes that the frame changes
}

// Draw draws the part of s that lies in dst.Rect, as indices. It panics if an
// image or a remap that it would draw from shares memory with those pixels.
func (r *Renderer) Draw(dst *image.Paletted, s *Scene) {
	if dst == nil {
		panic("scene: dst is nil")
	}
	checkView(dst.Rect)
	blit8.Check(dst, &blit8.Options{Tier: r.Tier})
	if !dst.Rect.Empty() {
		r.run(&target{indices: *dst, written: regionOf(dst.Pix, dst.Rect.Dx(), dst.Rect.Dy(), dst.Stride)}, dst.Rect, s)
	}
}

// Render draws the part of s that lies in view, and expands it to dst as
// [blit8.Expander.Expand] would. Each band is expanded while it is still in
// cache, and no whole frame of indices is ever stored. Like [Renderer.Draw], it
// panics if it would draw from the bytes that it writes.
func (r *Renderer) Render(dst []byte, stride int, view image.Rectangle, s *Scene, e *blit8.Expander) {
	if e == nil {
		panic("scene: the Expander is nil")
	}
	checkView(view)
	blit8.Check(nil, &blit8.Options{Tier: r.Tier})
	rowSize := view.Dx() * e.Format().BytesPerPixel()
	if view.Empty() {
		return
	}
	if stride < rowSize || len(dst) < rowSize || (len(dst)-rowSize)/stride < view.Dy()-1 {
		panic(fmt.Sprintf("scene: dst has length %d and stride %d, too little for %d rows of %d bytes", len(dst), stride, view.Dy(), rowSize))
	}
	r.run(&target{expander: e, colours: dst, stride: stride, written: regionOf(dst, rowSize, view.Dy(), stride)}, view, s)
}

func (r *Renderer) run(t *target, view image.Rectangle, s *Scene) {
	if s == nil {
		panic("scene: the Scene is nil")
	}
	if !r.drawing.CompareAndSwap(false, true) {
		panic("scene: a Renderer is used by two goroutines at once; give each its own")
	}
	if r.frame == nil || r.frame.owner != r {
		r.frame = &frame{owner: r}
	}
	defer r.finish()

	f, workers := r.frame, min(max(r.Workers, 1), view.Dy())
	f.target, f.tier, f.time, f.background = *t, r.Tier, s.Time, s.Background
	f.start(view, bandHeight(view.Size(), workers))
	// This checks every item, so a mistake panics here, with nothing yet written.
	s.collect(f)
	f.sortIntoBands()
	f.startWorkers(workers)
	f.work(f.workers[0])
}

// finish ends a frame, even one that panicked, and lets go of the caller's memory.
func (r *Renderer) finish() {
	f := r.frame
	f.waitForHelpers()
	f.target = target{}
	f.reset()
	r.drawing.Store(false)
}

const (
	// bandPixels leaves most of a second-level cache to tiles, sprites and tables.
	bandPixels = 1 << 18
	// bandsPerWorker lets workers finish together. More would cut more sprites in two.
	bandsPerWorker = 4
)

func bandHeight(view image.Point, workers int) int {
	bands := (view.Y-1)/max(bandPixels/view.X, 1) + 1
	if workers > 1 {
		bands = max(bands, bandsPerWorker*workers)
	}
	return (view.Y-1)/bands + 1
}

// A worker is what one goroutine needs to draw bands.
type worker struct {
	buffer []uint8 // a band's indices, when the target is colours
	chunk  chunk
	state  atomic.Int32
	help   func() // made once, because a go statement with arguments allocates
}

// The states of a helper. A frame does not wait for one that is slow to start:
// it sets that one back to idle, and the goroutine then finds nothing to do.
const (
	idle = iota
	starting
	working
)

func (f *frame) newWorker() *worker {
	w := new(worker)
	w.help = func() {
		if w.state.CompareAndSwap(starting, working) {
			defer w.state.Store(idle)
			f.work(w)
		}
	}
	return w
}

// startWorkers readies some workers, and starts a goroutine for all but the first.
func (f *frame) startWorkers(count int) {
	for len(f.workers) < count {
		f.workers = append(f.workers, f.newWorker())
	}
	for _, w := range f.workers[:count] {
		if size := f.view.Dx() * f.bandHeight; f.expander != nil && len(w.buffer) < size {
			w.buffer = make([]uint8, size)
		}
	}
	f.nextBand.Store(0)
	f.helpers = f.workers[1:count]
	for _, w := range f.helpers {
		w.state.Store(starting)
		go w.help()
	}
	if count > 1 {
		// Go's scheduler saves the newest goroutine for the core that started it, and
		// other cores take it only after tens of microseconds. Let that be an empty one.
		go func() {}()
	}
}

// waitForHelpers spins: each has at most a band to go, and waking from sleep would take as long.
func (f *frame) waitForHelpers() {
	for _, w := range f.helpers {
		for !w.state.CompareAndSwap(starting, idle) && w.state.Load() != idle {
			runtime.Gosched()
		}
	}
	f.helpers = nil
}

// work draws bands until there are none left.
func (f *frame) work(w *worker) {
	for {
		band := int(f.nextBand.Add(1) - 1)
		if band >= len(f.bandEnds) {
			return
		}
		area := f.bandRect(band)
		above := area.Min.Y - f.view.Min.Y
		dst := image.Paletted{Pix: w.buffer, Stride: area.Dx(), Rect: area}
		if f.expander == nil {
			dst.Pix, dst.Stride = f.indices.Pix[above*f.indices.Stride:], f.indices.Stride
		}
		if !f.covered {
			blit8.Fill(&dst, area, f.background, &blit8.Options{Tier: f.tier})
		}
		f.drawBand(&dst, band, f.time, &w.chunk)
		if f.expander != nil {
			f.expander.Expand(f.colours[above*f.stride:], f.stride, &dst, &blit8.ExpandOptions{Tier: f.tier})
		}
	}
}
