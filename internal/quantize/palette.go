package quantize

import "slices"

// Palette returns up to n distinct colours that, with the fixed ones, best stand for
// those counted. They are in the order of ramps. The two together must be at most 256.
//
// If effects is positive, that many of them serve the blends and fades of the
// others, and so do any that are left over. But if the counted colours fit, all are kept.
func (h *Histogram) Palette(fixed []RGB, n, effects int) []RGB {
	points, pixels := h.points()
	entries, fits := h.exactly(points, fixed, n)
	if !fits {
		entries = choose(points, pixels, fixed, max(n-effects, min(n, 1)))
	}
	if spare := len(fixed) + n - len(entries); effects > 0 && spare > 0 && len(points) > 0 {
		entries = addEffects(points, entries, spare)
	}
	return inRamps(without(entries[len(fixed):], fixed))
}

// exactly returns the fixed colours and all the others, if there are at most n of those.
func (h *Histogram) exactly(points []point, fixed []RGB, n int) (entries []RGB, fits bool) {
	if !h.Sparse(len(fixed) + n) {
		return nil, false
	}
	entries = slices.Clone(fixed)
	for _, p := range points {
		if !slices.Contains(fixed, p.color) {
			entries = append(entries, p.color)
		}
	}
	return entries, len(entries) <= len(fixed)+n
}

// without drops the unwanted colours.
func without(colors, unwanted []RGB) []RGB {
	return slices.DeleteFunc(colors, func(c RGB) bool { return slices.Contains(unwanted, c) })
}
