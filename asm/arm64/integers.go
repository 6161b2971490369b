package arm64

import (
	"fmt"

	"github.com/blit8/blit8/asm/machine"
)

// This file implements machine.Integers and machine.Control.

// A slot is a local of one word. Kernels make those for machines that are short
// of registers, so here it is a register.
type slot struct{ register }

func (e *emitter) Local(size int) machine.Addr {
	const word = 8
	if size == word {
		return machine.At(machine.Int{Register: slot{e.undefined(integers)}})
	}
	start := word + e.frame // the link register lies at the bottom of the frame
	e.frame += (size + word - 1) / word * word
	return machine.At(machine.Int{Register: e.integer(compute, "ADD $%d, RSP, R%v", start)})
}

func (e *emitter) StoreInt(n machine.Int, to machine.Addr) {
	if s, ok := to.Base.Register.(slot); ok {
		e.copy(intOf(n), s.register)
		return
	}
	p := e.place(to, 8)
	e.emit(store, "MOVD R%v, "+p.format, append([]any{intOf(n)}, p.args...)...)
}

func (e *emitter) loadInt(effect effect, from machine.Addr, size int) register {
	p := e.place(from, size)
	return e.integer(effect, map[int]string{1: "MOVBU ", 2: "MOVHU ", 4: "MOVWU ", 8: "MOVD "}[size]+p.format+", R%v", p.args...)
}

// value returns a register that holds an operand, and must not be changed.
func (e *emitter) value(o machine.Operand) register {
	switch o := o.(type) {
	case machine.Int:
		return intOf(o)
	case machine.Addr:
		if s, ok := o.Base.Register.(slot); ok {
			return s.register
		}
		return e.loadInt(loadEffect(o), o, 8)
	}
	return e.integer(compute, "MOVD $%d, R%v", o)
}

// second returns an operand as the text and the argument of an instruction that takes constants.
func (e *emitter) second(o machine.Operand) (format string, arg any) {
	if n, constant := o.(machine.Const); constant {
		return "$%d", n
	}
	return "R%v", e.value(o)
}

func (e *emitter) newInt(value register) machine.Int { return machine.Int{Register: e.variable(value)} }

func (e *emitter) Argument() machine.Int                 { return machine.Int{Register: e.argument} }
func (e *emitter) Int(value machine.Operand) machine.Int { return e.newInt(e.value(value)) }
func (e *emitter) AddressOf(a machine.Addr) machine.Int  { return e.newInt(e.address(a)) }

func (e *emitter) LoadInt(from machine.Addr, size int) machine.Int {
	return e.newInt(e.loadInt(loadEffect(from), from, size))
}

func (e *emitter) Set(to machine.Int, value machine.Operand) { e.copy(e.value(value), intOf(to)) }
func (e *emitter) SetAddress(to machine.Int, a machine.Addr) { e.copy(e.address(a), intOf(to)) }

// change sets n to "n name value".
func (e *emitter) change(name string, n machine.Int, value machine.Operand) {
	format, arg := e.second(value)
	e.copy(e.integer(compute, name+" "+format+", R%v, R%v", arg, intOf(n)), intOf(n))
}

func (e *emitter) AddInt(to machine.Int, value machine.Operand)   { e.change("ADD", to, value) }
func (e *emitter) SubInt(from machine.Int, value machine.Operand) { e.change("SUB", from, value) }
func (e *emitter) AndInt(to machine.Int, value machine.Operand)   { e.change("AND", to, value) }
func (e *emitter) MulInt(to machine.Int, value machine.Operand)   { e.change("MUL", to, e.Int(value)) }

func (e *emitter) Negate(n machine.Int) {
	e.copy(e.integer(compute, "NEG R%v, R%v", intOf(n)), intOf(n))
}

func (e *emitter) ShiftInt(n machine.Int, by int) {
	if by < 0 {
		e.change("LSR", n, machine.Const(-by))
	} else {
		e.change("LSL", n, machine.Const(by))
	}
}

var conditionCodes = [...]string{
	machine.Equal: "EQ", machine.NotEqual: "NE", machine.Less: "LT", machine.AtLeast: "GE",
	machine.Below: "LO", machine.NotBelow: "HS", machine.HasAny: "NE", machine.HasNone: "EQ",
}

// compare returns the line that sets the flags for a condition.
func (e *emitter) compare(c machine.Condition) (format string, args []any) {
	name := "CMP "
	if c.Relation == machine.HasAny || c.Relation == machine.HasNone {
		name = "TST "
	}
	format, arg := e.second(c.B)
	return name + format + ", R%v\n", []any{arg, intOf(c.A)}
}

func (e *emitter) SetIf(c machine.Condition, to machine.Int, value machine.Operand) {
	format, args := e.compare(c)
	format += "CSEL " + conditionCodes[c.Relation] + ", R%v, R%v, R%v"
	e.copy(e.integer(compute, format, append(args, e.value(value), intOf(to))...), intOf(to))
}

// zeroTests holds the branches that compare a register with zero by themselves.
var zeroTests = map[machine.Relation]string{machine.Equal: "CBZ", machine.NotEqual: "CBNZ", machine.Less: "TBNZ $63,", machine.AtLeast: "TBZ $63,"}

func (e *emitter) jump(c machine.Condition, label string) {
	if test, ok := zeroTests[c.Relation]; ok && c.B == machine.Const(0) {
		e.emit(control, test+" R%v, "+label, intOf(c.A)).Jump = label
		return
	}
	format, args := e.compare(c)
	e.emit(control, fmt.Sprintf("%sB%s %s", format, conditionCodes[c.Relation], label), args...).Jump = label
}

func (e *emitter) label(label string) { e.emit(control, label+":").Label = label }

func (e *emitter) If(name string, c machine.Condition, body func()) {
	skip := e.labels.NewLabel(name)
	e.jump(c.Not(), skip)
	body()
	e.label(skip)
}

func (e *emitter) IfElse(name string, c machine.Condition, body, otherwise func()) {
	end := e.labels.NewLabel("end")
	e.If(name, c, func() {
		body()
		jump := e.emit(control, "JMP "+end)
		jump.Jump, jump.Stops = end, true
	})
	otherwise()
	e.label(end)
}

func (e *emitter) Loop(name string, body func() machine.Condition) {
	head := e.labels.NewLabel(name)
	e.label(head)
	e.jump(body(), head)
	e.last().loop = true
}

// AlignLoop does nothing, because what is hoisted would come between the padding and the loop.
func (e *emitter) AlignLoop() {}

func (e *emitter) Return() { e.emit(control, "RET").Stops = true }

func (e *emitter) Masks() machine.Masks { return nil }
