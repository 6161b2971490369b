package arm64

import (
	"fmt"

	"github.com/blit8/blit8/asm/machine"
)

// This file implements the arithmetic of machine.Vectors.

func (e *emitter) Lanes() int               { return e.lanes }
func (e *emitter) Splat(b byte) machine.Vec { return e.repeated(e.splat(b)) }

func (e *emitter) Variable() machine.Vec {
	v := make(vec, e.parts())
	for i := range v {
		v[i] = e.undefined(vectors)
	}
	return machine.Vec{Register: &v}
}

func (e *emitter) Assign(to, from machine.Vec) {
	for i, r := range vecOf(to) {
		e.copy(vecOf(from)[i], r)
	}
}

func (e *emitter) lanewise(name, arrangement string, a, b machine.Vec) machine.Vec {
	return e.each(func(i int) register { return e.binary(name, arrangement, vecOf(a)[i], vecOf(b)[i]) })
}

func (e *emitter) lanewiseRaw(r raw, a, b machine.Vec) machine.Vec {
	return e.each(func(i int) register { return e.raw(r, vecOf(a)[i], vecOf(b)[i]) })
}

func (e *emitter) And(a, b machine.Vec) machine.Vec     { return e.lanewise("VAND", "B16", a, b) }
func (e *emitter) Or(a, b machine.Vec) machine.Vec      { return e.lanewise("VORR", "B16", a, b) }
func (e *emitter) Xor(a, b machine.Vec) machine.Vec     { return e.lanewise("VEOR", "B16", a, b) }
func (e *emitter) Add(a, b machine.Vec) machine.Vec     { return e.lanewise("VADD", "B16", a, b) }
func (e *emitter) Equal(a, b machine.Vec) machine.Vec   { return e.lanewise("VCMEQ", "B16", a, b) }
func (e *emitter) Add32(a, b machine.Vec) machine.Vec   { return e.lanewise("VADD", "S4", a, b) }
func (e *emitter) Max32(a, b machine.Vec) machine.Vec   { return e.lanewise("VUMAX", "S4", a, b) }
func (e *emitter) AndNot(a, b machine.Vec) machine.Vec  { return e.lanewiseRaw(bic, a, b) }
func (e *emitter) Average(a, b machine.Vec) machine.Vec { return e.lanewiseRaw(urhadd, a, b) }

func (e *emitter) AndByte(a machine.Vec, b byte) machine.Vec { return e.And(a, e.Splat(b)) }

func (e *emitter) KeepLeast32(least, v machine.Vec) {
	e.Assign(least, e.lanewise("VUMIN", "S4", least, v))
}

func (e *emitter) DotPairs(a, b machine.Vec) machine.Vec {
	return e.lanewise("VADDP", "S4", e.lanewiseRaw(smull, a, b), e.lanewiseRaw(smull2, a, b))
}

func (e *emitter) Shift16(v machine.Vec, n int) machine.Vec {
	return e.each(func(i int) register { return e.shift("H8", vecOf(v)[i], n) })
}

// shiftCount returns the low byte of a count in every lane, as USHL takes it.
func (e *emitter) shiftCount(count machine.Addr, right bool) register {
	n := e.loadRepeated(loadFixed, 1, count)
	if right {
		return e.binary("VSUB", "B16", e.splat(0), n)
	}
	return n
}

func (e *emitter) NewShift16(count machine.Addr, right bool) func(machine.Vec) machine.Vec {
	n := e.repeated(e.shiftCount(count, right))
	return func(v machine.Vec) machine.Vec { return e.lanewiseRaw(ushl16, v, n) }
}

// selects holds the three instructions that select, one to overwrite each of the condition, yes and no.
var selects = []overwrite{
	{2, "VBIT V%[1]v.B16, V%[2]v.B16, V%[4]v.B16"},
	{1, "VBIF V%[1]v.B16, V%[3]v.B16, V%[4]v.B16"},
	{0, "VBSL V%[3]v.B16, V%[2]v.B16, V%[4]v.B16"},
}

func (e *emitter) Select(condition, yes, no machine.Vec) machine.Vec {
	return e.each(func(i int) register {
		result := e.vector(compute, selects[0].format, vecOf(condition)[i], vecOf(yes)[i], vecOf(no)[i])
		e.last().overwrites = selects
		return result
	})
}

// fold joins all of a vector's lanes into the eight bytes of a general register.
func (e *emitter) fold(v machine.Vec, join string, pairwise raw) machine.Int {
	r := vecOf(v)[0]
	for _, part := range vecOf(v)[1:] {
		r = e.binary(join, "B16", r, part)
	}
	if e.lanes > 8 {
		r = e.raw(pairwise, r, r)
	}
	return e.newInt(e.word(r, 0))
}

// word returns the low (0) or high (1) eight bytes of a register.
func (e *emitter) word(r register, half int) register {
	if half == 0 {
		return e.integer(compute, "FMOVD F%v, R%v", r)
	}
	return e.integer(compute, "VMOV V%v.D[1], R%v", r)
}

// join undoes word.
func (e *emitter) join(words ...register) register {
	r := e.vector(compute, "FMOVD R%v, F%v", words[0])
	if len(words) == 1 {
		return r
	}
	return e.updated(r, "VMOV R%v, V%v.D[1]", words[1])
}

func (e *emitter) NotAll(condition machine.Vec) machine.Condition {
	lanes := e.fold(condition, "VAND", uminp)
	if e.lanes < 8 {
		return e.newInt(e.integer(compute, "MVN R%v, R%v", intOf(lanes))).Is(machine.HasAny, machine.Const(1<<(8*e.lanes)-1))
	}
	return lanes.Is(machine.NotEqual, machine.Const(-1))
}

func (e *emitter) AllBelow(v machine.Vec, limit int) machine.Condition {
	const everyByte = 0x0101010101010101
	large := e.integer(compute, fmt.Sprintf("AND $%#x, R%%v, R%%v", uint64(byte(-limit))*everyByte), intOf(e.fold(v, "VORR", umaxp)))
	return e.newInt(large).Is(machine.Equal, machine.Const(0))
}
