package blit8

import "image"

// Clipping works along one axis at a time, in offsets from the start of what
// is drawn. Any distance between two ints fits a uint, so nothing overflows.

// spans reports whether a size is positive and, starting at from, lies within [lo, hi).
func spans(from, size, lo, hi int) bool {
	return lo <= from && from < hi && uint(size-1) < uint(hi-from)
}

// clip draws [from, to) of a source that spans [srcLo, srcHi) at a place on a
// destination that spans [dstLo, dstHi). It returns what is left of that: its
// least coordinate in each image, and its size.
func clip(place, dstLo, dstHi, from, to, srcLo, srcHi int, flip bool) (dst, src, size int) {
	left := within(place, dstLo, dstHi).meet(readable(from, to, srcLo, srcHi, flip))
	return place + int(left.lo), left.lowest(from, to, flip), int(max(left.hi, left.lo) - left.lo)
}

// past returns how far a lies beyond b, or 0 if it does not.
func past(a, b int) uint { return uint(max(a, b) - b) }

// An interval is the offsets from lo up to, but not including, hi.
type interval struct{ lo, hi uint }

// within returns the offsets from origin that land in [lo, hi).
func within(origin, lo, hi int) interval { return interval{past(lo, origin), past(hi, origin)} }

// readable returns the offsets into [from, to), counted from the far end if
// flipped, that land in [lo, hi).
func readable(from, to, lo, hi int, flip bool) interval {
	if flip {
		return interval{past(to, hi), past(to, max(lo, from))}
	}
	return within(from, lo, min(hi, to))
}

func (a interval) meet(b interval) interval { return interval{max(a.lo, b.lo), min(a.hi, b.hi)} }

func (a interval) empty() bool { return a.lo >= a.hi }

func (a interval) size() int { return int(a.hi - a.lo) }

// lowest returns the least coordinate that the interval reads from [from, to).
func (a interval) lowest(from, to int, flip bool) int {
	if flip {
		return to - int(a.hi)
	}
	return from + int(a.lo)
}

// clipRect returns what is left of a Draw, with both planes going downwards, or a
// size of 0. As one rect, WebAssembly would copy the results through the host.
func clipRect(dst *image.Paletted, dp image.Point, src *image.Paletted, sr image.Rectangle, flipX, flipY bool) (width, height int, to, from plane) {
	dstX, srcX, width := clip(dp.X, dst.Rect.Min.X, dst.Rect.Max.X, sr.Min.X, sr.Max.X, src.Rect.Min.X, src.Rect.Max.X, flipX)
	dstY, srcY, height := clip(dp.Y, dst.Rect.Min.Y, dst.Rect.Max.Y, sr.Min.Y, sr.Max.Y, src.Rect.Min.Y, src.Rect.Max.Y, flipY)
	if width == 0 || height == 0 {
		return 0, 0, plane{}, plane{}
	}
	return width, height, planeAt(dst, dstX, dstY), planeAt(src, srcX, srcY)
}
