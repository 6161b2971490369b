package x86

import (
	"fmt"
	"slices"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/blit8/blit8/asm/kernel"
	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/kernels"
)

// An emitter writes one function in avo's terms. Its vector methods, in
// encoding.go, choose the encoding and the register size, so that one generator
// serves every tier.
type emitter struct {
	*program
	tier         kernels.Tier
	lanes        int // bytes of each vector that are in use
	argument     reg.Register
	labels       int
	tableParts   int // for shuffleLookup on AVX2, or 0 for quarterLookup
	elementMasks [4]mask
	// lastSetIf lets a SetIf use the flags of the one just before it.
	lastSetIf struct {
		instruction *ir.Instruction
		condition   machine.Condition
	}
}

// A cpu is an emitter as a [machine.Machine].
type cpu struct{ e *emitter }

// emitterOf gives this package's own shapes and steps the instructions behind a kernel's machine.
func emitterOf(k *kernel.Kernel) *emitter { return k.Machine.(cpu).e }

// These convert between package machine's operands and avo's.

func gp(n machine.Int) reg.GPVirtual   { return n.Register.(reg.GPVirtual) }
func vecOf(v machine.Vec) vec          { return v.Register.(vec) }
func maskOf(m machine.Mask) mask       { return m.Register.(mask) }
func asInt(r reg.Register) machine.Int { return machine.Int{Register: r} }
func asVec(v vec) machine.Vec          { return machine.Vec{Register: v} }

func convert[From, To any](all []From, one func(From) To) (converted []To) {
	for _, x := range all {
		converted = append(converted, one(x))
	}
	return converted
}

func mem(a machine.Addr) operand.Mem {
	m := operand.Mem{Symbol: operand.Symbol{Name: a.Fields}, Base: a.Base.Register.(reg.Register), Disp: a.Offset}
	if a.Index != (machine.Int{}) {
		m = m.Idx(gp(a.Index), uint8(a.Scale))
	}
	return m
}

func operandOf(o machine.Operand) operand.Op {
	switch o := o.(type) {
	case machine.Int:
		return gp(o)
	case machine.Addr:
		return mem(o)
	}
	return imm(int(o.(machine.Const)))
}

// field addresses a struct field by the name that go_asm.h gives its offset.
func field(base reg.Register, structType, name string) operand.Mem {
	return mem(machine.At(asInt(base)).Field(structType, name))
}

// at addresses the byte that a register points to.
func at(base reg.Register) operand.Mem { return operand.Mem{Base: base} }

// imm returns the smallest immediate operand that holds n.
func imm(n int) operand.Constant {
	switch {
	case n < -128:
		return operand.I32(n)
	case n < 0:
		return operand.I8(n)
	case n < 128:
		return operand.U8(n)
	}
	return operand.U32(n)
}

func (e *emitter) loadWord(from operand.Op) reg.GPVirtual {
	r := e.GP64()
	e.MOVQ(from, r)
	return r
}

func (e *emitter) newLabel(name string) operand.LabelRef {
	e.labels++
	return operand.LabelRef(fmt.Sprintf("%s%d", name, e.labels))
}

func (e *emitter) place(label operand.LabelRef) { e.Label(string(label)) }

// loopHead places a new label at the start of a loop.
func (e *emitter) loopHead(name string) operand.LabelRef {
	label := e.newLabel(name)
	e.place(label)
	return label
}

func (e *emitter) current() *ir.Function {
	file, _ := e.Result()
	for _, section := range slices.Backward(file.Sections) {
		if fn, ok := section.(*ir.Function); ok {
			return fn
		}
	}
	return nil
}

// atStart puts what emit writes before all else in the function.
func (e *emitter) atStart(emit func()) {
	fn := e.current()
	rest := fn.Nodes
	fn.Nodes = nil
	emit()
	fn.Nodes = append(fn.Nodes, rest...)
}

// last returns the instruction just emitted, or nil if a label follows it.
func (e *emitter) last() *ir.Instruction {
	nodes := e.current().Nodes
	if len(nodes) == 0 {
		return nil
	}
	in, _ := nodes[len(nodes)-1].(*ir.Instruction)
	return in
}

// endsInJump reports whether nothing can reach the next instruction.
func (e *emitter) endsInJump() bool { return e.last() != nil && e.last().IsUnconditionalBranch() }
