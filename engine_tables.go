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

// readsPixels reports whether one of the tables lies among a checked image's pixels.
func (t styleTables) readsPixels(m *image.Paletted) bool {
	return t.remap != nil && amongPixels(t.remap[:], m) || t.isLive() && amongPixels(t.blend.live.entries, m)
}

// detach replaces the tables with copies, if drawing on a checked image could change one.
func (t *styleTables) detach(dst *image.Paletted) {
	if !t.readsPixels(dst) {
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

// detachFromRow is detach for a span. Inlined, it would lengthen every short call.
//
//go:noinline
func (t *styleTables) detachFromRow(dst []uint8) {
	t.detach(&image.Paletted{Pix: dst, Stride: len(dst), Rect: image.Rectangle{Max: image.Pt(len(dst), 1)}})
}

// amongPixels reports whether some byte of a table is one of a checked image's pixels.
func amongPixels(table []uint8, m *image.Paletted) bool {
	if !hasArea(m) || !overlap(table, m.Pix[:(m.Rect.Dy()-1)*m.Stride+m.Rect.Dx()]) {
		return false
	}
	lead := planeOf(table, 0).after(wholePlane(m))
	return lead <= 0 || !inOtherColumns(lead, m.Stride, len(table), m.Rect.Dx())
}
