package blit8

import (
	"image"
	"math/bits"
)

// A console may keep its tables in the same memory as its screen, and a program may point
// them at the pixels. Kernels read a table at different times, so such a one is copied first.

// nearRemap and isLive are the quick tests, each small enough to be inlined.
// If neither holds for a destination's array, there is nothing to detach.

func (t styleTables) nearRemap(pix []uint8) bool { return t.remap != nil && overlap(t.remap[:], pix) }

func (t styleTables) isLive() bool { return t.blend != nil && t.blend.live != nil }

// A footprint is the pixels that a call may write. Its stride is not negative.
type footprint struct {
	plane
	width, height int
}

func footprintOf(m *image.Paletted) footprint {
	return footprint{wholePlane(m), m.Rect.Dx(), m.Rect.Dy()}
}

// meets reports whether some byte of a table is one of the pixels.
func (f footprint) meets(table []uint8) bool {
	lead := planeOf(table, 0).after(f.plane)
	if f.width == 0 || f.height == 0 || !meet(lead, len(table)-1, (f.height-1)*f.stride+f.width-1) {
		return false
	}
	return lead <= 0 || f.height == 1 || !inOtherColumns(lead, f.stride, len(table), f.width)
}

// readsPixels reports whether one of the tables lies among some pixels.
func (t styleTables) readsPixels(f footprint) bool {
	return t.remap != nil && f.meets(t.remap[:]) || t.isLive() && f.meets(t.blend.live.entries)
}

// detach replaces the tables with copies, if drawing on some pixels could change one.
func (t *styleTables) detach(f footprint) {
	if !t.readsPixels(f) {
		return
	}
	if t.remap != nil {
		t.remap = new(*t.remap)
	}
	if t.isLive() {
		live := t.blend.live
		entries := make([]uint8, max(len(live.entries), 256)) // which suits the kernels of every live kind
		copy(entries, live.entries)
		t.blend = LiveBlend(entries, bits.OnesCount8(live.srcLow|live.srcHigh), int(live.dstBits))
	}
}
