package x86

import (
	"bytes"
	"reflect"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/blit8/blit8/kernels"
)

// vec is a vector register, and mask an AVX-512 mask register.
type (
	vec  = reg.VecVirtual
	mask = reg.OpmaskVirtual
)

// Instructions are named here as in AVX, less the V. These are the ones that
// Go's assembler spells differently in SSE and in AVX-512.
var (
	sseNames = map[string]string{
		"MOVDQU": "MOVOU", "MOVDQA": "MOVO", "PSRLDQ": "PSRLO", "PADDD": "PADDL", "PSUBD": "PSUBL", "PCMPGTD": "PCMPGTL", "PACKSSDW": "PACKSSLW", "PMADDWD": "PMADDWL",
		"PUNPCKLWD": "PUNPCKLWL", "PUNPCKHWD": "PUNPCKHWL", "PUNPCKLDQ": "PUNPCKLLQ", "PUNPCKHDQ": "PUNPCKHLQ",
	}
	avx512Names = map[string]string{
		"MOVDQU": "MOVDQU64", "MOVDQA": "MOVDQA64", "PAND": "PANDD", "PANDN": "PANDND", "POR": "PORD", "PXOR": "PXORD",
		"BROADCASTI128": "BROADCASTI32X4",
	}
)

// emit writes a vector instruction in the tier's encoding.
func (e *emitter) emit(name string, operands ...operand.Op) {
	prefix, names := "", sseNames
	if e.tier >= kernels.AVX2 {
		prefix, names = "V", nil
	}
	if e.tier == kernels.AVX512 {
		names = avx512Names
	}
	if other, ok := names[name]; ok {
		name = other
	}
	args := make([]reflect.Value, len(operands))
	for i, o := range operands {
		args[i] = reflect.ValueOf(o)
	}
	reflect.ValueOf(e.Context).MethodByName(prefix + name).Call(args)
}

// vector returns a new register that holds e.lanes bytes.
func (e *emitter) vector() vec { return sized(e.ZMM(), e.lanes) }

// sized returns the smallest view of v that holds n bytes.
func sized(v vec, n int) vec {
	switch {
	case n <= 16:
		return v.AsX().(vec)
	case n == 32:
		return v.AsY().(vec)
	}
	return v.AsZ().(vec)
}

// unary returns the result of an instruction that only writes its destination.
func (e *emitter) unary(name string, operands ...operand.Op) vec {
	result := e.vector()
	e.emit(name, append(operands, result)...)
	return result
}

// binary returns a op b in a register of a's size, and leaves both as they were.
func (e *emitter) binary(name string, a vec, b ...operand.Op) vec {
	result := sized(e.ZMM(), int(a.Size()))
	if e.tier >= kernels.AVX2 {
		e.emit(name, append(b, a, result)...)
	} else {
		e.MOVO(a, result)
		e.emit(name, append(b, result)...)
	}
	return result
}

// update sets a to a op b.
func (e *emitter) update(name string, a vec, b ...operand.Op) {
	if e.tier >= kernels.AVX2 {
		b = append(b, a)
	}
	e.emit(name, append(b, a)...)
}

func (e *emitter) and(a, b vec) vec { return e.binary("PAND", a, b) }
func (e *emitter) or(a, b vec) vec  { return e.binary("POR", a, b) }
func (e *emitter) xor(a, b vec) vec { return e.binary("PXOR", a, b) }
func (e *emitter) add(a, b vec) vec { return e.binary("PADDB", a, b) }

// shuffle looks the low four bits of each index up in the 16 bytes of table.
// An index with its top bit set gives zero.
func (e *emitter) shuffle(table, indices vec) vec { return e.binary("PSHUFB", table, indices) }

// shift moves bits left, or right if n is negative. There is no shift of
// bytes, so bits cross within each 16-bit word unless the caller masks them.
func (e *emitter) shift(v vec, n int) vec {
	switch {
	case n > 0:
		return e.binary("PSLLW", v, imm(n))
	case n < 0:
		return e.binary("PSRLW", v, imm(-n))
	}
	return v
}

// load returns n bytes from memory in the low end of a vector.
func (e *emitter) load(from operand.Mem, n int) vec {
	v := sized(e.ZMM(), n)
	if n < 4 {
		r := e.GP32()
		map[int]func(from, to operand.Op){1: e.MOVBLZX, 2: e.MOVWLZX}[n](from, r)
		e.moveLow(r, v, 4)
	} else {
		e.moveLow(from, v, n)
	}
	return v
}

// store writes the low n bytes of v.
func (e *emitter) store(v vec, to operand.Mem, n int) {
	if n >= 4 {
		e.moveLow(sized(v, n), to, n)
		return
	}
	r := e.GP32()
	e.moveLow(v.AsX(), r, 4)
	if n == 1 {
		e.MOVB(r.As8(), to)
	} else {
		e.MOVW(r.As16(), to)
	}
}

// moveLow moves n bytes, four or more, into or out of a vector register.
func (e *emitter) moveLow(from, to operand.Op, n int) {
	switch {
	case n > 8:
		e.emit("MOVDQU", from, to)
	case n == 8:
		e.emit("MOVQ", from, to)
	case e.tier >= kernels.AVX2:
		e.VMOVD(from, to)
	default:
		// Go's assembler reads MOVD as an eight-byte move, and avo does not
		// know that MOVL takes vector registers.
		e.MOVD(from, to)
		e.last().Opcode = "MOVL"
	}
}

// repeat16 returns 16 bytes from memory, repeated across a vector.
func (e *emitter) repeat16(from operand.Mem) vec {
	if e.lanes <= 16 {
		return e.load(from, 16)
	}
	return e.unary("BROADCASTI128", from)
}

// repeat4 returns 4 bytes from memory, repeated across a vector.
func (e *emitter) repeat4(from operand.Mem) vec {
	if e.tier >= kernels.AVX2 {
		return e.unary("PBROADCASTD", from)
	}
	return e.unary("PSHUFD", imm(0), e.load(from, 4))
}

// splat returns a constant byte in every lane.
func (e *emitter) splat(b byte) vec { return e.load(e.splatData(b), max(e.lanes, 16)) }

// splatData is splat as a memory operand, which takes no register. The linker
// aligns it as SSE requires.
func (e *emitter) splatData(b byte) operand.Mem { return e.data(bytes.Repeat([]byte{b}, 64)) }

// repeat1 returns a byte from memory in every lane.
func (e *emitter) repeat1(from operand.Mem) vec {
	if e.tier >= kernels.AVX2 {
		return e.unary("PBROADCASTB", from)
	}
	r, v := e.GP32(), e.vector()
	e.MOVBLZX(from, r)
	e.IMUL3L(operand.U32(0x01010101), r, r)
	e.moveLow(r, v, 4)
	return e.unary("PSHUFD", imm(0), v)
}

// constant returns a vector whose byte i is value(i).
func (e *emitter) constant(value func(i int) int) vec {
	contents := make([]byte, max(e.lanes, 16))
	for i := range contents {
		contents[i] = byte(value(i))
	}
	return e.load(e.data(contents), len(contents))
}
