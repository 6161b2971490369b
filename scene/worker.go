package scene

import (
	"image"
	"runtime"
	"sync/atomic"
	"unsafe"

	"github.com/blit8/blit8"
)

// A worker is what one goroutine needs to draw bands.
type worker struct {
	buffer            []uint8 // a band's indices, when the target is colours
	chunk, layerChunk chunk   // the second is for a layer with a list of its own
	animation         animationScratch

	layerScratch  []uint8 // part of a layer, before it is shifted or sampled
	spriteScratch []uint8 // a sprite's indices and alpha, before they are blended
	spans         []span
	visits        []visit

	// The arguments of a Custom's Draw, and what it panicked with on a helper.
	canvas  image.Paletted
	options blit8.Options
	failure any

	state atomic.Int32
	help  func() // made once, because a go statement with arguments allocates
}

// vectorSize is that of the widest tier, in bytes.
const vectorSize = 64

// scratchPixels holds a whole map of 1024×1024 pixels, from an aligned address.
const scratchPixels = 1<<20 + vectorSize

// needs is the scratch that a frame asks of its workers. It is set aside before
// drawing, so that no allocation depends on which worker takes which band.
type needs struct {
	layer, sprite int // bytes
	affine        bool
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
			defer func() {
				w.failure = recover()
				w.state.Store(idle)
			}()
			f.work(w)
		}
	}
	return w
}

// atLeast returns s if it has n elements or more, or else a new slice.
func atLeast[T any](s []T, n int) []T {
	if len(s) < n {
		return make([]T, n)
	}
	return s
}

// aligned returns a buffer from its first address that suits any vector.
func aligned(buffer []uint8) []uint8 { return buffer[-address(unsafe.SliceData(buffer))%vectorSize:] }

// startWorkers readies some workers, and starts a goroutine for all but the first.
func (f *frame) startWorkers(count int) {
	for len(f.workers) < count {
		f.workers = append(f.workers, f.newWorker())
	}
	for _, w := range f.workers[:count] {
		if f.expander != nil {
			w.buffer = atLeast(w.buffer, f.view.Dx()*f.bandHeight)
		}
		if f.needs.affine {
			w.spans, w.visits = atLeast(w.spans, f.bandHeight), atLeast(w.visits, maxVisits)
		}
		w.layerScratch, w.spriteScratch = atLeast(w.layerScratch, f.needs.layer), atLeast(w.spriteScratch, f.needs.sprite)
	}
	f.nextBand.Store(0)
	f.started = f.workers[:count]
	for _, w := range f.started[1:] {
		w.state.Store(starting)
		go w.help()
	}
	if count > 1 {
		// Go's scheduler saves the newest goroutine for the core that started it, and
		// other cores take it only after tens of microseconds. Let that be an empty one.
		go func() {}()
	}
}

// stopWorkers waits for the helpers, and returns what one of them panicked with, if any did.
// It spins: each has at most a band to go, and waking from sleep would take as long.
func (f *frame) stopWorkers() (failure any) {
	for _, w := range f.started {
		for !w.state.CompareAndSwap(starting, idle) && w.state.Load() != idle {
			runtime.Gosched()
		}
		if w.failure != nil {
			failure = w.failure
		}
		w.canvas, w.options, w.failure = image.Paletted{}, blit8.Options{}, nil
	}
	f.started = nil
	return failure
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
		if !f.covered && !f.keepsFrame() {
			blit8.Fill(&dst, area, f.background, &blit8.Options{Tier: f.tier})
		}
		f.drawBand(&dst, &w.chunk, w)
		if f.expander != nil {
			o := blit8.ExpandOptions{Scale: f.scale, Tier: f.tier}
			if f.overlay {
				o.Key = blit8.KeyOf(f.background)
			}
			f.expander.Expand(f.colours[above*f.scale*f.stride:], f.stride, &dst, &o)
		}
	}
}
