package arm64

import (
	"fmt"
	"slices"

	"github.com/blit8/blit8/asm/listing"
	"github.com/blit8/blit8/asm/machine"
)

// An emitter writes one function. It is a [machine.Machine].
type emitter struct {
	name     string
	lanes    int
	data     *listing.Data
	code     code
	argument register
	frame    int              // bytes of locals
	labels   listing.Function // only numbers them
}

// A vec is the registers of a vector, with 16 lanes in each.
type vec []register

const registerSize = 16

// A machine.Vec must be comparable, so it holds a pointer.
func vecOf(v machine.Vec) vec { return *v.Register.(*vec) }

func intOf(n machine.Int) register { return n.Register.(register) }

func (e *emitter) emit(effect effect, format string, args ...any) *instruction {
	in := &instruction{Line: *listing.NewLine(format, args...), effect: effect}
	e.code = append(e.code, in)
	return in
}

// result emits an instruction whose last argument is a new register, and returns that.
func (e *emitter) result(class *listing.Class, effect effect, format string, args ...any) register {
	r := class.New()
	e.emit(effect, format, append(slices.Clip(args), listing.Out{Register: r})...)
	return r
}

func (e *emitter) integer(effect effect, format string, args ...any) register {
	return e.result(integers, effect, format, args...)
}

func (e *emitter) vector(effect effect, format string, args ...any) register {
	return e.result(vectors, effect, format, args...)
}

func (e *emitter) last() *instruction { return e.code[len(e.code)-1] }

func (e *emitter) copy(from, to register) { e.code = append(e.code, newCopy(from, to)) }

// variable returns a copy that the kernel is free to change.
func (e *emitter) variable(value register) register {
	r := value.Class.New()
	e.copy(value, r)
	return r
}

// undefined returns a register whose life starts here, before it is given a value.
func (e *emitter) undefined(class *listing.Class) register {
	r := class.New()
	e.emit(define, "").Writes = []register{r}
	return r
}

// group returns copies in registers that follow each other.
func (e *emitter) group(values ...register) []register {
	group := vectors.NewGroup(len(values))
	for i, r := range group {
		e.copy(values[i], r)
		e.last().effect = define
	}
	return group
}

// parts returns how many registers a vector has.
func (e *emitter) parts() int { return max(e.lanes/registerSize, 1) }

// each returns the vector whose registers part gives.
func (e *emitter) each(part func(i int) register) machine.Vec {
	v := make(vec, e.parts())
	for i := range v {
		v[i] = e.variable(part(i))
	}
	return machine.Vec{Register: &v}
}

// repeated returns the vector with one register's value in every part.
func (e *emitter) repeated(r register) machine.Vec { return e.each(func(int) register { return r }) }

// binary emits "a name b", on elements of an arrangement such as B16.
func (e *emitter) binary(name, arrangement string, a, b register) register {
	return e.vector(compute, fmt.Sprintf("%s V%%v.%s, V%%v.%[2]s, V%%v.%[2]s", name, arrangement), b, a)
}

func (e *emitter) raw(r raw, a, b register) register {
	result := e.vector(compute, fmt.Sprintf("%s v%%[3]v.%s, v%%[1]v.%s, v%%[2]v.%[3]s", r.name, r.result, r.source), a, b)
	e.last().opcode = r.opcode
	return result
}

// updated emits an instruction that changes its last register, on a copy of into.
func (e *emitter) updated(into register, format string, args ...any) register {
	result := e.result(into.Class, compute, "%.0s"+format, append([]any{into}, args...)...)
	e.last().overwrites = []overwrite{{0, e.last().Format}}
	return result
}

// shift moves each element's bits left, or right if n is negative.
func (e *emitter) shift(arrangement string, v register, n int) register {
	name := "VSHL"
	switch {
	case n == 0:
		return v
	case n < 0:
		name, n = "VUSHR", -n
	}
	return e.vector(compute, fmt.Sprintf("%s $%d, V%%v.%s, V%%v.%[3]s", name, n, arrangement), v)
}

// insert is shift of bytes, with the bits of into in place of the zeros that would come in.
func (e *emitter) insert(into, v register, n int) register {
	if n < 0 {
		return e.updated(into, "VSRI $%d, V%v.B16, V%v.B16", -n, v)
	}
	return e.updated(into, "VSLI $%d, V%v.B16, V%v.B16", n, v)
}

func (e *emitter) splat(b byte) register { return e.vector(compute, "VMOVI $%d, V%v.B16", b) }
