package wasm

import "github.com/blit8/blit8/asm/machine"

// This file implements machine.Bits.

func (f *function) SelectByTop(condition, yes, no machine.Vec) machine.Vec {
	return f.Select(f.newVec(condition, splat(0), "I8x16LtS"), yes, no)
}

func (f *function) TopBits(v machine.Vec) machine.Int {
	bits := f.newInt(v, "I8x16Bitmask", "I64ExtendI32U")
	if f.lanes < vectorSize {
		f.AndInt(bits, machine.Const(1<<f.lanes-1))
	}
	return bits
}

func (f *function) TakeLowestBit(n machine.Int) machine.Int {
	place := f.newInt(n, "I64Ctz")
	f.set(n.Register, n, n, i64(1), "I64Sub", "I64And")
	return place
}

func (f *function) StoreByte(n machine.Int, to machine.Addr) { f.store("I64Store8", seq(n), to) }
