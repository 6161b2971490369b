package quantize

import "slices"

// Palette returns up to n distinct colours that, with the fixed ones, best stand for
// those counted. They are in the order of ramps. The two together must be at most 256.
//
// If effects is positive, that many of them serve the blends and fades of the
// others, and so do any that are left over. But if the counted colours fit, all are kept.
//
// It uses up the Histogram, whose cells it merges.
func (h *Histogram) Palette(fixed []RGB, n, effects int) []RGB {
	entries, fits := h.exactly(fixed, n)
	if !fits {
		entries = h.choose(fixed, max(n-effects, min(n, 1)))
	}
	if spare := len(fixed) + n - len(entries); effects > 0 && spare > 0 && len(h.cells) > 0 {
		entries = addEffects(h.points(), entries, spare)
	}
	return inRamps(without(entries[len(fixed):], fixed))
}

// exactly returns the fixed colours and all the others, if there are at most n of those.
func (h *Histogram) exactly(fixed []RGB, n int) (entries []RGB, fits bool) {
	if !h.Sparse(len(fixed) + n) {
		return nil, false
	}
	entries = append(make([]RGB, 0, len(fixed)+len(h.cells)), fixed...)
	for i := range h.cells {
		if c := h.cells[i].key; !slices.Contains(fixed, c) {
			entries = append(entries, c)
		}
	}
	return entries, len(entries) <= len(fixed)+n
}

// without drops the unwanted colours.
func without(colors, unwanted []RGB) []RGB {
	return slices.DeleteFunc(colors, func(c RGB) bool { return slices.Contains(unwanted, c) })
}
