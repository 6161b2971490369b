package quantize

import "slices"

// inRamps orders colours as an artist would, and drops repeats: greys first, then
// round the hues from red, each family from dark to light.
func inRamps(colors []RGB) []RGB {
	// A longer palette has narrower families, and muted ones apart from vivid ones.
	hues, splitMuted := 6, len(colors) > 96
	if len(colors) > 48 {
		hues = 12
	}
	keys := make([]uint64, len(colors))
	for i, c := range colors {
		keys[i] = uint64(family(c, hues, splitMuted))<<32 | uint64(c.luma())<<24 | uint64(c)
	}
	slices.Sort(keys)
	ordered := colors[:0]
	for _, key := range slices.Compact(keys) {
		ordered = append(ordered, RGB(key)&white)
	}
	return ordered
}

// family numbers a colour's ramp. Greys, and colours too faint to show a hue, are 0.
func family(c RGB, hues int, splitMuted bool) int {
	r, g, b := int(c.at(red)), int(c.at(green)), int(c.at(blue))
	top := max(r, g, b)
	chroma := top - min(r, g, b)
	if chroma <= 6+top/20 {
		return 0
	}
	var hue int // in sixths of a turn, times chroma
	switch top {
	case r:
		hue = 6*chroma + g - b
	case g:
		hue = 2*chroma + b - r
	default:
		hue = 4*chroma + r - g
	}
	number := 1 + 2*((hue*hues+3*chroma)/(6*chroma)%hues)
	if splitMuted && 2*chroma > top {
		number++
	}
	return number
}
