package wasm

import (
	"fmt"
	"math/bits"

	"github.com/blit8/blit8/asm/machine"
)

// This file implements machine.Integers and machine.Control. Go's pointers have
// 64 bits here too, but loads and stores take addresses of 32.

// stackPointer is the base of a Local. It alone has 32 bits.
var stackPointer = machine.Int{Register: "SP"}

func i32(n int) string { return fmt.Sprint("I32Const $", n) }
func i64(n int) string { return fmt.Sprint("I64Const $", n) }

// offset returns a's constant part, as the assembler reads it.
func offset(a machine.Addr) string {
	switch {
	case a.Fields == "":
		return fmt.Sprint("$", a.Offset)
	case a.Offset == 0:
		return "$(" + a.Fields + ")"
	}
	return fmt.Sprintf("$(%s%+d)", a.Fields, a.Offset)
}

// scaled multiplies the number on the stack, of type "I32" or "I64", by a power of two.
func scaled(kind string, scale int) code {
	if scale == 1 {
		return nil
	}
	return seq(fmt.Sprint(kind, "Const $", bits.TrailingZeros(uint(scale))), kind+"Shl")
}

// address returns what pushes an address, and the offset to give the load or store.
func address(a machine.Addr) (push code, rest string) {
	push = seq("Get SP")
	if a.Base != stackPointer {
		push = seq(a.Base, "I32WrapI64")
	}
	if a.Index != (machine.Int{}) {
		push = seq(push, a.Index, "I32WrapI64", scaled("I32", a.Scale), "I32Add")
	}
	if a.Offset < 0 { // an instruction's offset has no sign
		push, a.Offset = seq(push, i32(a.Offset), "I32Add"), 0
	}
	return push, offset(a)
}

func load(name string, from machine.Addr) code {
	push, rest := address(from)
	return seq(push, name+" "+rest)
}

func (f *function) store(name string, value code, to machine.Addr) {
	push, rest := address(to)
	if name == "V128Store" {
		rest = second(rest)
	}
	f.emit(push, value, name+" "+rest)
}

// second pads the operand of V128Store or a lane instruction. The assembler
// reads only their second, and silently takes 0 if there is none.
func second(operand string) string { return "$0, " + operand }

func value(o machine.Operand) code {
	switch o := o.(type) {
	case machine.Const:
		return seq(i64(int(o)))
	case machine.Addr:
		return load("I64Load", o)
	}
	return seq(o)
}

func (f *function) Argument() machine.Int             { return f.argument }
func (f *function) Int(o machine.Operand) machine.Int { return f.newInt(value(o)) }

func (f *function) AddressOf(a machine.Addr) machine.Int {
	n := machine.Int{Register: integers.New()}
	f.SetAddress(n, a)
	return n
}

func (f *function) SetAddress(to machine.Int, a machine.Addr) {
	sum := seq("Get SP", "I64ExtendI32U")
	if a.Base != stackPointer {
		sum = seq(a.Base)
	}
	if a.Index != (machine.Int{}) {
		sum = seq(sum, a.Index, scaled("I64", a.Scale), "I64Add")
	}
	if a.Fields != "" || a.Offset != 0 {
		sum = seq(sum, "I64Const "+offset(a), "I64Add")
	}
	f.set(to.Register, sum)
}

func (f *function) LoadInt(from machine.Addr, size int) machine.Int {
	return f.newInt(load(fmt.Sprint("I64Load", 8*size, "U"), from))
}

func (f *function) StoreInt(n machine.Int, to machine.Addr) { f.store("I64Store", seq(n), to) }

func (f *function) Local(size int) machine.Addr {
	start := machine.At(stackPointer).Plus(f.frame)
	f.frame += (size + 7) &^ 7
	return start
}

func (f *function) Set(to machine.Int, o machine.Operand) { f.set(to.Register, value(o)) }

func (f *function) SetIf(c machine.Condition, to machine.Int, o machine.Operand) {
	f.set(to.Register, value(o), to, test(c), "Select")
}

func (f *function) AddInt(n machine.Int, o machine.Operand) { f.set(n.Register, n, value(o), "I64Add") }
func (f *function) SubInt(n machine.Int, o machine.Operand) { f.set(n.Register, n, value(o), "I64Sub") }
func (f *function) MulInt(n machine.Int, o machine.Operand) { f.set(n.Register, n, value(o), "I64Mul") }
func (f *function) AndInt(n machine.Int, o machine.Operand) { f.set(n.Register, n, value(o), "I64And") }
func (f *function) Negate(n machine.Int)                    { f.set(n.Register, i64(0), n, "I64Sub") }

func (f *function) ShiftInt(n machine.Int, by int) {
	if by < 0 {
		f.set(n.Register, n, i64(-by), "I64ShrU")
	} else {
		f.set(n.Register, n, i64(by), "I64Shl")
	}
}

// WebAssembly has no such hints.

func (f *function) Prefetch(machine.Addr) {}
func (f *function) AlignLoop()            {}

var comparisons = [...]code{
	machine.Equal: seq("I64Eq"), machine.NotEqual: seq("I64Ne"),
	machine.Less: seq("I64LtS"), machine.AtLeast: seq("I64GeS"),
	machine.Below: seq("I64LtU"), machine.NotBelow: seq("I64GeU"),
	machine.HasAny: seq("I64And", i64(0), "I64Ne"), machine.HasNone: seq("I64And", "I64Eqz"),
}

// test pushes whether a condition holds.
func test(c machine.Condition) code { return seq(c.A, value(c.B), comparisons[c.Relation]) }

// A label is only for the listing's sake: a branch counts the blocks that it leaves.
func (f *function) newLabel() string {
	f.labels++
	return fmt.Sprint(f.labels)
}

func (f *function) nested(body func()) {
	f.depth++
	body()
	f.depth--
}

func (f *function) If(_ string, c machine.Condition, body func()) {
	end := f.newLabel()
	f.emit(test(c), "If").jump = end
	f.nested(body)
	f.emit("End").label = end
}

func (f *function) IfElse(_ string, c machine.Condition, body, otherwise func()) {
	other, end := f.newLabel(), f.newLabel()
	f.emit(test(c), "If").jump = other
	f.nested(body)
	f.emit().flow = flow{jump: end, stops: true}
	f.emit("Else").label = other
	f.nested(otherwise)
	f.emit("End").label = end
}

func (f *function) Loop(name string, body func() machine.Condition) {
	head := f.newLabel()
	f.emit("Loop // " + name).label = head
	f.nested(func() { f.emit(test(body()), "BrIf $0").jump = head })
	f.emit("End")
}

func (f *function) Return() { f.emit("RET").stops = true }
