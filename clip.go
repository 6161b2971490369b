package blit8

// Clipping works along one axis at a time, in offsets from the start of what
// is drawn. Any distance between two ints fits a uint, so nothing overflows.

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
