package arm64

import "github.com/blit8/blit8/asm/machine"

// This file implements machine.Bits.

// tops returns 0xff in the lanes that have their top bit set.
func (e *emitter) tops(v machine.Vec) machine.Vec {
	return e.lanewise("VCMTST", "B16", v, e.Splat(0x80))
}

func (e *emitter) SelectByTop(condition, yes, no machine.Vec) machine.Vec {
	return e.Select(e.tops(condition), yes, no)
}

// TopBits gives each of eight lanes a bit of its own, and adds neighbours until they share a byte.
func (e *emitter) TopBits(v machine.Vec) machine.Int {
	sums := vecOf(e.And(e.tops(v), e.Constant(func(i int) int { return 1 << (i % 8) })))
	for range 3 {
		var next vec
		for i := 0; i < len(sums); i += 2 {
			next = append(next, e.binary("VADDP", "B16", sums[i], sums[min(i+1, len(sums)-1)]))
		}
		sums = next
	}
	bits := e.newInt(e.word(sums[0], 0))
	if e.lanes < 64 {
		e.AndInt(bits, machine.Const(1<<e.lanes-1))
	}
	return bits
}

func (e *emitter) TakeLowestBit(n machine.Int) machine.Int {
	place := e.newInt(e.integer(compute, "CLZ R%v, R%v", e.integer(compute, "RBIT R%v, R%v", intOf(n))))
	e.AndInt(n, e.AddressOf(machine.At(n).Plus(-1)))
	return place
}

func (e *emitter) StoreByte(n machine.Int, to machine.Addr) {
	p := e.place(to, 1)
	e.emit(store, "MOVB R%v, "+p.format, append([]any{intOf(n)}, p.args...)...)
}
