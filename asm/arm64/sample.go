package arm64

import "github.com/blit8/blit8/asm/machine"

// This file implements machine.Sampling.

func (e *emitter) Sub32(a, b machine.Vec) machine.Vec     { return e.lanewise("VSUB", "S4", a, b) }
func (e *emitter) Greater32(a, b machine.Vec) machine.Vec { return e.lanewiseRaw(cmgt32, a, b) }
func (e *emitter) Excess16(a, b machine.Vec) machine.Vec  { return e.lanewiseRaw(uqsub16, a, b) }

// Narrow32 takes the greatest byte of each word.
func (e *emitter) Narrow32(words []machine.Vec) machine.Vec {
	var all vec
	for _, v := range words {
		all = append(all, vecOf(v)...)
	}
	return e.repeated(e.raw(umaxp, e.raw(umaxp, all[0], all[1]), e.raw(umaxp, all[2], all[3])))
}

func (e *emitter) EachWord(v machine.Vec, use func(i int, word machine.Int)) {
	for i := 0; i < e.lanes/4; i += 2 {
		two := e.word(vecOf(v)[i/4], i/2%2)
		use(i, machine.Int{Register: e.integer(compute, "MOVWU R%v, R%v", two)})
		use(i+1, machine.Int{Register: e.integer(compute, "LSR $32, R%v, R%v", two)})
	}
}

func (e *emitter) Gather(base machine.Int, next func() machine.Vec) machine.Vec {
	var entries, fours []register
	for len(fours) < registerSize/4 {
		e.EachWord(next(), func(_ int, offset machine.Int) {
			if entries = append(entries, e.loadInt(load, machine.At(base).Indexed(offset, 1), 1)); len(entries) == 4 {
				entries, fours = nil, append(fours, e.pack(entries, 8))
			}
		})
	}
	return e.repeated(e.join(e.pack(fours[:2], 32), e.pack(fours[2:], 32)))
}
