package kernel

import "github.com/blit8/blit8/asm/machine"

// A Prefetch says what a shape asks for ahead of the hardware, if anything.
// It is only a hint, so it may point outside the rectangle.
type Prefetch string

const (
	// Sprite asks for the source. A sprite is read in one short burst, which
	// ends before the CPU's own prefetcher is up to speed.
	Sprite Prefetch = "Sprite"
	// Frame asks for the destination. Masked or skipped stores hide from the
	// CPU's prefetcher that all of a large frame will be needed.
	Frame Prefetch = "Frame"
	// Both asks for the source and the destination of a large frame. Slow steps
	// read them too seldom for the CPU's prefetcher to keep ahead of memory.
	Both Prefetch = "Both"
)

// How many bytes ahead each asks.
const spriteLead, frameLead = 512, 1536

const cacheLine = 64

// start emits the requests before the first row. A single row is over too soon to gain from them.
func (p Prefetch) start(r *Rows) {
	if p != Sprite {
		return
	}
	r.If("span", r.Int(r.Height).Is(machine.NotEqual, machine.Const(1)), func() {
		for offset := cacheLine; offset < spriteLead; offset += cacheLine {
			r.Prefetch(machine.At(r.Src).Plus(offset))
		}
	})
}

// advance emits the request that goes with a window.
func (p Prefetch) advance(w Window) {
	switch p {
	case Sprite:
		w.k.Prefetch(w.Places[0].Src.Plus(spriteLead))
	case Both:
		w.k.Prefetch(w.Places[0].Src.Plus(frameLead))
		fallthrough
	case Frame:
		for line := range w.k.Op.PixelSize() {
			w.k.Prefetch(w.Places[0].Dst.Plus(frameLead + cacheLine*line))
		}
	}
}
