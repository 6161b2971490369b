package wasm

import (
	"slices"

	"github.com/blit8/blit8/asm/machine"
)

// The operations that move bytes between lanes.

// nowhere is a swizzle's index that gives 0. With its top bit set, x86 takes it as it is.
const nowhere = 0x80

func (f *function) permute(v machine.Vec, from func(i int) int) machine.Vec {
	return f.Shuffle(v, f.Constant(from))
}

func (f *function) NewReverser(piece int) func(machine.Vec) machine.Vec {
	return func(v machine.Vec) machine.Vec {
		if piece == 1 {
			return v
		}
		return f.permute(v, func(i int) int { return i ^ (piece - 1) })
	}
}

// NewMirror finds what to XOR the lanes' numbers with in a constant that has a byte for each of the four cases.
func (f *function) NewMirror(x, y int) func(machine.Vec, machine.Int) machine.Vec {
	const flipsPerBit = int(machine.MirrorX) / 8
	return func(v machine.Vec, flips machine.Int) machine.Vec {
		change := f.newVec(i32(x<<8|y<<16|(x|y)<<24), flips, "I32WrapI64", i32(flipsPerBit), "I32DivU", "I32ShrU", "I8x16Splat")
		return f.Shuffle(v, f.Xor(change, f.Constant(func(i int) int { return i })))
	}
}

// joinHalves returns the low (0) or high (1) half of a, and then that of b.
func (f *function) joinHalves(half int, a, b machine.Vec) machine.Vec {
	if half == 0 {
		return f.newVec(a, extract(b, halfSize, 0), lane("F64x2ReplaceLane", 1))
	}
	return f.newVec(b, extract(a, halfSize, 1), lane("F64x2ReplaceLane", 0))
}

func (f *function) Zip(size, half int, a, b machine.Vec) machine.Vec {
	return f.permute(f.joinHalves(half, a, b), func(i int) int { return i/size%2*halfSize + i/(2*size)*size + i%size })
}

func (f *function) Transpose(v []machine.Vec) []machine.Vec {
	if len(v) == 1 {
		return v
	}
	return []machine.Vec{f.joinHalves(0, v[0], v[1]), f.joinHalves(1, v[0], v[1])}
}

type interleaver struct{ *function }

func (f *function) NewInterleaver(int) machine.Interleaver { return interleaver{f} }

func (interleaver) Spread(v machine.Vec) machine.Vec { return v }

func (f interleaver) Interleave(planes []machine.Vec, n int) []machine.Vec {
	pixels := make([]machine.Vec, n)
	var low, high machine.Vec // half of each of four planes
	for part := range pixels {
		switch {
		case !slices.ContainsFunc(planes, func(v machine.Vec) bool { return v != planes[0] }):
			pixels[part] = f.permute(planes[0], func(i int) int { return (part*vectorSize + i) / len(planes) })
		case len(planes) == 2:
			pixels[part] = f.Zip(1, part, planes[0], planes[1])
		default:
			if part%2 == 0 {
				low, high = f.joinHalves(part/2, planes[0], planes[1]), f.joinHalves(part/2, planes[2], planes[3])
			}
			pixels[part] = f.Or(f.twoPlanes(low, 0, 4*(part%2)), f.twoPlanes(high, 1, 4*(part%2)))
		}
	}
	return pixels
}

// twoPlanes spreads the halves of v, from a first pixel on, over the low (0) or high (1) 16 bits of four pixels.
func (f interleaver) twoPlanes(v machine.Vec, word, first int) machine.Vec {
	return f.permute(v, func(i int) int {
		if i/2%2 != word {
			return nowhere
		}
		return i%2*halfSize + first + i/4
	})
}
