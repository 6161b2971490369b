package scene

import (
	"fmt"
	"image"
	"math"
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
	// means 1, as does any number in WebAssembly. The picture is always the same.
	Workers int
	// Scale makes Render, but not Draw, magnify each pixel to Scale×Scale. Zero means 1.
	Scale int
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
	overlay    bool

	// What entries point to.
	remaps         pool[[256]uint8]
	maps           pool[shownMap]
	scrolledLayers pool[scrolledLayer]
	affineLayers   pool[affineLayer]

	needs    needs
	workers  []*worker // the first is the caller's goroutine
	started  []*worker // those that this frame uses
	nextBand atomic.Int64
}

// A target is where bands go: to indices or, through the expander, to colours.
type target struct {
	indices  image.Paletted
	expander *blit8.Expander
	colours  []byte
	stride   int    // of colours
	scale    int    // of colours
	written  region // the bytes that the frame changes
}

// keepsFrame reports whether drawing starts from the destination's own indices.
func (f *frame) keepsFrame() bool { return f.overlay && f.expander == nil }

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
	scale, pixelSize := max(r.Scale, 1), e.Format().BytesPerPixel()
	if r.Scale < 0 || max(view.Dx(), view.Dy()) > math.MaxInt/pixelSize/scale {
		panic(fmt.Sprintf("scene: cannot show a view of size %v at Scale %d", view.Size(), r.Scale))
	}
	if view.Empty() {
		return
	}
	rowSize, rows := view.Dx()*scale*pixelSize, view.Dy()*scale
	if stride < rowSize || len(dst) < rowSize || (len(dst)-rowSize)/stride < rows-1 {
		panic(fmt.Sprintf("scene: dst has length %d and stride %d, too little for %d rows of %d bytes", len(dst), stride, rows, rowSize))
	}
	r.run(&target{expander: e, colours: dst, stride: stride, scale: scale, written: regionOf(dst, rowSize, rows, stride)}, view, s)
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
	if runtime.GOARCH == "wasm" { // with one thread, helpers would only pile up and keep the frame's memory
		workers = min(workers, 1)
	}
	f.target, f.tier, f.time, f.background, f.overlay = *t, r.Tier, s.Time, s.Background, s.Overlay
	f.start(f, view, bandHeight(view.Size(), workers))
	// This checks every item, so a mistake panics here, with nothing yet written.
	s.collect(f)
	f.sortIntoBands()
	f.startWorkers(workers)
	f.work(f.workers[0])
}

// finish ends a frame, even one that panicked, and lets go of the caller's memory.
func (r *Renderer) finish() {
	f := r.frame
	failure := f.stopWorkers()
	f.target, f.needs = target{}, needs{}
	f.reset()
	f.remaps.reclaim()
	for _, m := range f.maps.reclaim() {
		m.TileMap, m.tileRemaps = nil, nil
	}
	for _, l := range f.scrolledLayers.reclaim() {
		l.items.reset()
	}
	for _, l := range f.affineLayers.reclaim() {
		l.items.reset()
	}
	r.drawing.Store(false)
	if failure != nil {
		panic(failure)
	}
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
