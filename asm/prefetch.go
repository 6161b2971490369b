package main

// A prefetch says what a kernel asks for ahead of the hardware, if anything.
// It is only a hint, so it may point outside the rectangle.
type prefetch string

const (
	// A sprite is read in one short burst, which ends before the CPU's own
	// prefetcher is up to speed.
	sprite prefetch = "Sprite"
	// Masked or skipped stores hide from that prefetcher that all of a large
	// frame will be needed.
	frame prefetch = "Frame"
)

// How many bytes ahead each asks.
const spriteLead, frameLead = 512, 1536

// start emits the requests before the first row.
func (p prefetch) start(r rows) {
	for offset := 64; p == sprite && offset < spriteLead; offset += 64 {
		r.PREFETCHT0(at(r.src).Offset(offset))
	}
}

// advance emits the request that goes with a window.
func (p prefetch) advance(w window) {
	switch p {
	case sprite:
		w.PREFETCHT0(w.src[0].Offset(spriteLead))
	case frame:
		for line := range w.op.PixelSize() {
			w.PREFETCHT0(w.dst[0].Offset(frameLead + 64*line))
		}
	}
}
