package wasm

import (
	"encoding/binary"
	"fmt"

	"github.com/blit8/blit8/asm/machine"
)

// This file implements machine.Vectors.

const vectorSize, halfSize = 16, 8

// A part says how some bytes travel between memory and a vector.
type part struct {
	load, store string
	shape       string // of a vector of such parts
	extract     string
}

// parts holds them by size. The larger travel as floats, whose bits these
// instructions keep, because CPUs hold floats in their vector registers.
var parts = map[int]part{
	1: {"I32Load8U", "I32Store8", "I8x16", "ExtractLaneU"},
	2: {"I32Load16U", "I32Store16", "I16x8", "ExtractLaneU"},
	4: {"F32Load", "F32Store", "F32x4", "ExtractLane"},
	8: {"F64Load", "F64Store", "F64x2", "ExtractLane"},
}

func lane(name string, i int) string { return name + " " + second(fmt.Sprint("$", i)) }

// extract pushes part i of a vector.
func extract(v machine.Vec, size, i int) code {
	return seq(v, lane(parts[size].shape+parts[size].extract, i))
}

// join pushes a vector of some parts, from lane 0. The first also fills the rest.
func join(size int, values ...code) code {
	v := seq(values[0], parts[size].shape+"Splat")
	for i := 1; i < len(values); i++ {
		v = seq(v, values[i], lane(parts[size].shape+"ReplaceLane", i))
	}
	return v
}

func constant(value func(i int) int) string {
	var bytes [vectorSize]byte
	for i := range bytes {
		bytes[i] = byte(value(i))
	}
	return fmt.Sprintf("V128Const $0x%016x, $0x%016x", binary.LittleEndian.Uint64(bytes[:]), binary.LittleEndian.Uint64(bytes[8:]))
}

func splat(b byte) code { return seq(constant(func(int) int { return int(b) })) }

func (f *function) Lanes() int { return f.lanes }

func (f *function) Load(size int, pieces ...machine.Addr) machine.Vec {
	if size == vectorSize {
		return f.newVec(load("V128Load", pieces[0]))
	}
	var values []code
	for _, piece := range pieces {
		values = append(values, load(parts[size].load, piece))
	}
	return f.newVec(join(size, values...))
}

func (f *function) Store(v machine.Vec, size int, pieces ...machine.Addr) {
	if size == vectorSize {
		f.store("V128Store", seq(v), pieces[0])
		return
	}
	for i, piece := range pieces {
		f.store(parts[size].store, extract(v, size, i), piece)
	}
}

func (f *function) Repeat(size int, from machine.Addr) machine.Vec { return f.Load(size, from) }
func (f *function) Splat(b byte) machine.Vec                       { return f.newVec(splat(b)) }
func (f *function) Constant(value func(i int) int) machine.Vec     { return f.newVec(constant(value)) }
func (f *function) Variable() machine.Vec                          { return machine.Vec{Register: vectors.New()} }
func (f *function) Assign(to, from machine.Vec)                    { f.set(to.Register, from) }

func (f *function) And(a, b machine.Vec) machine.Vec          { return f.newVec(a, b, "V128And") }
func (f *function) AndByte(a machine.Vec, b byte) machine.Vec { return f.And(a, f.Splat(b)) }
func (f *function) AndNot(a, b machine.Vec) machine.Vec       { return f.newVec(a, b, "V128Andnot") }
func (f *function) Or(a, b machine.Vec) machine.Vec           { return f.newVec(a, b, "V128Or") }
func (f *function) Xor(a, b machine.Vec) machine.Vec          { return f.newVec(a, b, "V128Xor") }
func (f *function) Add(a, b machine.Vec) machine.Vec          { return f.newVec(a, b, "I8x16Add") }
func (f *function) Average(a, b machine.Vec) machine.Vec      { return f.newVec(a, b, "I8x16AvgrU") }
func (f *function) Equal(a, b machine.Vec) machine.Vec        { return f.newVec(a, b, "I8x16Eq") }
func (f *function) Add32(a, b machine.Vec) machine.Vec        { return f.newVec(a, b, "I32x4Add") }
func (f *function) DotPairs(a, b machine.Vec) machine.Vec     { return f.newVec(a, b, "I32x4DotI16x8S") }
func (f *function) Max32(a, b machine.Vec) machine.Vec        { return f.newVec(a, b, "I32x4MaxS") }
func (f *function) KeepLeast32(least, v machine.Vec)          { f.set(least.Register, least, v, "I32x4MinS") }

func (f *function) Select(condition, yes, no machine.Vec) machine.Vec {
	return f.newVec(yes, no, condition, "V128Bitselect")
}

func (f *function) Shift16(v machine.Vec, n int) machine.Vec {
	switch {
	case n < 0:
		return f.newVec(v, i32(-n), "I16x8ShrU")
	case n > 0:
		return f.newVec(v, i32(n), "I16x8Shl")
	}
	return f.newVec(v)
}

func (f *function) NewShift16(count machine.Addr, right bool) func(machine.Vec) machine.Vec {
	name, n := "I16x8Shl", f.Int(count)
	if right {
		name = "I16x8ShrU"
	}
	return func(v machine.Vec) machine.Vec { return f.newVec(v, n, "I32WrapI64", name) }
}

// isZero is the condition that some code pushes a 32-bit 0.
func (f *function) isZero(parts ...any) machine.Condition {
	return f.newInt(seq(parts...), "I64ExtendI32U").Is(machine.Equal, machine.Const(0))
}

func (f *function) NotAll(condition machine.Vec) machine.Condition {
	inUse := f.Constant(func(i int) int {
		if i < f.lanes {
			return 0xff
		}
		return 0
	})
	return f.isZero(f.AndNot(inUse, condition), "V128AnyTrue").Not()
}

func (f *function) AllBelow(v machine.Vec, limit int) machine.Condition {
	return f.isZero(f.AndByte(v, byte(-limit)), "V128AnyTrue")
}
