package wasm

import "github.com/blit8/blit8/asm/machine"

// This file implements machine.Sampling.

func (f *function) Sub32(a, b machine.Vec) machine.Vec     { return f.newVec(a, b, "I32x4Sub") }
func (f *function) Greater32(a, b machine.Vec) machine.Vec { return f.newVec(a, b, "I32x4GtS") }
func (f *function) Excess16(a, b machine.Vec) machine.Vec  { return f.newVec(a, b, "I16x8SubSatU") }

func (f *function) Narrow32(words []machine.Vec) machine.Vec {
	const toHalves = "I16x8NarrowI32x4S"
	return f.newVec(words[0], words[1], toHalves, words[2], words[3], toHalves, "I8x16NarrowI16x8S")
}

func (f *function) EachWord(v machine.Vec, use func(i int, word machine.Int)) {
	for i := range vectorSize / 4 {
		use(i, f.newInt(v, lane("I32x4ExtractLane", i), "I64ExtendI32U"))
	}
}

// Gather uses each vector of offsets up before it asks for the next, which saves registers.
func (f *function) Gather(base machine.Int, next func() machine.Vec) machine.Vec {
	start, rest := address(machine.At(base))
	result := f.Splat(0)
	for first := 0; first < vectorSize; first += 4 {
		offsets, filled := next(), seq(result)
		for i := range 4 {
			filled = seq(filled, start, offsets, lane("I32x4ExtractLane", i), "I32Add", "I32Load8U "+rest, lane("I8x16ReplaceLane", first+i))
		}
		result = f.newVec(filled)
	}
	return result
}
