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
// zero Renderer is ready to use. Keep it between frames: with one worker it
// then allocates nothing. It draws one frame at a time.
type Renderer struct {
	// Workers is how many goroutines draw, the caller's included. Less than 1
	// means 1. The picture is the same for any number.
	Workers int
	// Tier picks the kernels.
	Tier kernels.Tier

	frame
	bands []*band // one for each worker
}

// A frame is the work in hand.
type frame struct {
	tier       kernels.Tier
	time       int
	background uint8
	view       image.Rectangle
	items      []shown // back to front

	// Bands go to indices or, through the expander, to colours.
	indices  image.Paletted
	expander *blit8.Expander
	colours  []byte
	stride   int

	bandHeight int
	nextBand   atomic.Int64
}

// A shown is an item that meets the view.
type shown struct {
	Item
	top, bottom int // the rows of the view that it may draw on
	scroll      image.Point
}

// farthest bounds coordinates, so that sums of a few cannot overflow.
const farthest = math.MaxInt / 8

func checkPoint(what string, p image.Point) {
	if max(p.X, p.Y) > farthest || min(p.X, p.Y) < -farthest {
		panic(fmt.Sprintf("scene: %s, %v, is beyond ±%d", what, p, farthest))
	}
}

func checkView(view image.Rectangle) {
	checkPoint("the view's corner", view.Min)
	checkPoint("the view's corner", view.Max)
}

// Draw draws the part of s that lies in dst.Rect, as indices. No image of the
// scene may share memory with dst.
func (r *Renderer) Draw(dst *image.Paletted, s *Scene) {
	if dst == nil {
		panic("scene: dst is nil")
	}
	checkView(dst.Rect)
	r.indices, r.expander, r.colours = blit8.View(dst, dst.Rect), nil, nil
	r.run(s, r.indices.Rect)
}

// Render draws the part of s that lies in view, and expands it to dst as
// [blit8.Expander.Expand] would. Each band is expanded while it is still in
// cache, and no whole frame of indices is ever stored.
func (r *Renderer) Render(dst []byte, stride int, view image.Rectangle, s *Scene, e *blit8.Expander) {
	if e == nil {
		panic("scene: the Expander is nil")
	}
	checkView(view)
	rowSize := view.Dx() * e.Format().BytesPerPixel()
	if !view.Empty() && (stride < rowSize || len(dst) < rowSize || (len(dst)-rowSize)/stride < view.Dy()-1) {
		panic(fmt.Sprintf("scene: dst has length %d and stride %d, too little for %d rows of %d bytes", len(dst), stride, view.Dy(), rowSize))
	}
	r.indices, r.expander, r.colours, r.stride = image.Paletted{}, e, dst, stride
	r.run(s, view)
}

// bandPixels leaves most of a second-level cache to tiles, sprites and tables.
const bandPixels = 1 << 18

// bandsPerWorker lets workers finish together. More would cut more sprites in two.
const bandsPerWorker = 4

func (r *Renderer) run(s *Scene, view image.Rectangle) {
	// Everything is checked first, so a panic leaves dst whole and is on the caller's goroutine.
	blit8.DrawSpan(nil, nil, &blit8.Options{Tier: r.Tier})
	if view.Empty() {
		return
	}
	r.tier, r.time, r.background, r.view = r.Tier, s.Time, s.Background, view
	r.collect(s)

	workers := min(max(r.Workers, 1), view.Dy())
	bands := (view.Dy()-1)/max(bandPixels/view.Dx(), 1) + 1
	if workers > 1 {
		bands = max(bands, bandsPerWorker*workers)
	}
	r.bandHeight = (view.Dy()-1)/bands + 1
	for len(r.bands) < workers {
		r.bands = append(r.bands, new(band))
	}
	r.nextBand.Store(0)
	helpers := r.bands[1:workers]
	for _, b := range helpers {
		b.state.Store(invited)
		go r.help(b)
	}
	if workers > 1 {
		// The newest goroutine is held back for its own core, for tens of
		// microseconds. This one takes that place, so that no helper has it.
		go func() {}()
	}
	r.work(r.bands[0])
	// A helper has at most a band to go, and waking from sleep would take as long.
	for _, b := range helpers {
		for !b.state.CompareAndSwap(invited, idle) && b.state.Load() != idle {
			runtime.Gosched()
		}
	}
}

// The states of a helper. The frame does not wait for one that is slow to start.
const (
	idle = iota
	invited
	busy
)

func (f *frame) help(b *band) {
	if b.state.CompareAndSwap(invited, busy) {
		defer b.state.Store(idle)
		f.work(b)
	}
}

// collect lists the items that meet the view, in the order that they are drawn.
func (f *frame) collect(s *Scene) {
	clear(f.items) // lets go of removed ones
	f.items = f.items[:0]
	for i := range s.layers {
		l := &s.layers[i]
		if l.Hidden {
			continue
		}
		checkPoint("a layer's scroll", l.Scroll)
		for h := range l.heights {
			for ring, n := &l.heights[h], l.heights[h].next; n != ring; n = n.next {
				if area := n.item.bounds().Sub(l.Scroll); area.Overlaps(f.view) {
					f.items = append(f.items, shown{n.item, area.Min.Y, area.Max.Y, l.Scroll})
				}
			}
		}
	}
}

// A band is what one worker draws on. It is kept between frames.
type band struct {
	image.Paletted
	buffer []uint8
	state  atomic.Int32
}

// claim returns the next band, which is empty if none is left.
func (f *frame) claim() image.Rectangle {
	area := f.view
	area.Min.Y += int(f.nextBand.Add(1)-1) * f.bandHeight
	area.Max.Y = min(area.Min.Y+f.bandHeight, area.Max.Y)
	return area
}

// work draws bands until there are none left.
func (f *frame) work(b *band) {
	for area := f.claim(); !area.Empty(); area = f.claim() {
		if f.expander == nil {
			b.Paletted = blit8.View(&f.indices, area)
			f.paint(&b.Paletted)
			continue
		}
		if size := area.Dx() * f.bandHeight; len(b.buffer) < size {
			b.buffer = make([]uint8, size)
		}
		b.Paletted = image.Paletted{Pix: b.buffer, Stride: area.Dx(), Rect: area}
		f.paint(&b.Paletted)
		f.expander.Expand(f.colours[(area.Min.Y-f.view.Min.Y)*f.stride:], f.stride, &b.Paletted, &blit8.ExpandOptions{Tier: f.tier})
	}
}

// paint draws one band, and leaves its Rect moved by some layer's scroll.
func (f *frame) paint(dst *image.Paletted) {
	area := dst.Rect
	blit8.Fill(dst, area, f.background, &blit8.Options{Tier: f.tier})
	for i := range f.items {
		if item := &f.items[i]; item.top < area.Max.Y && item.bottom > area.Min.Y {
			dst.Rect = area.Add(item.scroll)
			item.draw(dst, f)
		}
	}
}
