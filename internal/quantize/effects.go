package quantize

import (
	"math/rand/v2"
	"slices"
)

// An effect is one kind of table: what it makes of a source over a destination, at a
// level from 1 to 15 of 16, and how much a game is taken to use it.
type effect struct {
	share int
	apply func(src, dst RGB, level int) RGB
}

var midnight = Of(0, 8, 48)

var effects = []effect{
	{10, mix}, // translucency
	{9, fadeTo(black)},
	{6, fadeTo(midnight)},
	{1, fadeTo(white)}, // fog and flashes
	{4, func(_, dst RGB, _ int) RGB { y := dst.luma(); return Of(y, y, y) }},
	{1, light(func(src, dst int) int { return max(dst-src, 0) })},
	{1, light(func(src, dst int) int { return min(dst+src, 0xff) })},
}

func fadeTo(target RGB) func(src, dst RGB, level int) RGB {
	return func(_, dst RGB, level int) RGB { return mix(target, dst, level) }
}

// light dims the source first, since lights and shadows are seldom at full strength.
func light(f func(src, dst int) int) func(src, dst RGB, level int) RGB {
	return func(src, dst RGB, level int) RGB { return channelwise(mix(src, black, level), dst, f) }
}

func channelwise(src, dst RGB, f func(src, dst int) int) RGB {
	one := func(ch channel) uint8 { return uint8(f(int(src.at(ch)), int(dst.at(ch)))) }
	return Of(one(red), one(green), one(blue))
}

func mix(src, dst RGB, level int) RGB {
	return channelwise(src, dst, func(s, d int) int { return (s*level + d*(16-level) + 8) / 16 })
}

// addEffects appends up to n entries for the colours that effects make of the art's.
func addEffects(art []point, entries []RGB, n int) []RGB {
	operands := operands(art, entries)
	wanted, dice := NewHistogram(len(entries)+n), rand.NewPCG(1, 1)
	roll := func(sides int) int { return int(dice.Uint64() >> 32 * uint64(sides) >> 32) }
	const trialsPerShare = 512
	for _, e := range effects {
		for range e.share * trialsPerShare {
			src, dst := operands[roll(len(operands))], operands[roll(len(operands))]
			wanted.Add(e.apply(src, dst, 1+roll(15)), 1)
		}
	}
	// A fade must end in true black, and the mean of some dark colours is not that.
	if !slices.Contains(entries, black) {
		entries, n = append(entries, black), n-1
	}
	return wanted.choose(entries, n)
}

// operands lists the entries for picking at random. Half of the list goes by the area
// that each covers. The other half is shared evenly, since a small sprite may be drawn often.
func operands(art []point, entries []RGB) []RGB {
	const repeats = 8
	areas, total := make([]int64, len(entries)), totalMass(art).weight
	for i, entry := range newAssigner(art).assign(entries) {
		areas[entry] += int64(art[i].weight)
	}
	var list []RGB
	for i, c := range entries {
		list = append(list, slices.Repeat([]RGB{c}, repeats+int(repeats*int64(len(entries))*areas[i]/total))...)
	}
	return list
}
