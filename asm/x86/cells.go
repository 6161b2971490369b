package x86

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/blit8/blit8/asm/kernel"
	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/internal/op"
)

// cells is the shape of packed sprites, with vectors of this many lanes.
type cells int

func (n cells) Outline() kernel.Outline {
	return kernel.Outline{Argument: "cellJob", Lanes: int(n), Widths: kernel.From(op.CellWidth)}
}

func (n cells) Emit(k *kernel.Kernel) {
	e, step := emitterOf(k), k.Step(k)
	arg := func(a machine.Addr) reg.GPVirtual { return gp(k.Int(a)) }
	row, stride, last := arg(k.Arg("dst").Field("plane", "at")), arg(k.Arg("dst").Field("plane", "stride")), arg(k.Arg("width"))
	cell, count, origin := arg(k.Arg("cells")), arg(k.Arg("cells").Len()), arg(k.Arg("origin"))
	e.SUBQ(imm(op.CellWidth), last)
	x, pixels := e.GP64(), e.vector()
	w := k.NewWindow(op.CellWidth).Over(kernel.Place{Dst: machine.At(asInt(row)).Indexed(asInt(x), 1)})
	w.LoadSource = func() machine.Vec { return asVec(pixels) }

	edge, inside, next := e.newLabel("edge"), e.newLabel("inside"), e.newLabel("next")
	machine.Times(k, "cell", asInt(count), func() {
		e.MOVBLZX(field(cell, "cell", "place"), x.As32())
		e.ANDL(imm(0x7f), x.As32())
		e.moveLow(field(cell, "cell", "pixels"), sized(pixels, 16), op.CellWidth)
		e.ADDQ(origin, x)
		e.CMPQ(x, last)
		e.JA(edge)
		e.place(inside)
		if k.Flips() {
			e.NEGQ(x)
			e.ADDQ(last, x)
		}
		step.Run(w)()

		e.place(next)
		advance := e.GP64()
		e.MOVBQSX(field(cell, "cell", "place"), advance)
		e.SARQ(imm(7), advance)
		e.ANDQ(stride, advance)
		e.ADDQ(advance, row)
		e.ADDQ(imm(1+op.CellWidth), cell)
	})
	k.Return()

	// A cell across an edge moves inside, and its pixels move back the other way.
	// XOR with the key before and after makes the zeros that shift in hidden.
	e.place(edge)
	e.LEAQ(at(x).Offset(op.CellWidth-1), reg.RCX)
	e.LEAQ(at(last).Offset(2*(op.CellWidth-1)), reg.RAX)
	e.CMPQ(reg.RCX, reg.RAX)
	e.JA(next)
	e.MOVBLZX(mem(k.Mode("key").Field("Key", "index")), reg.EDX)
	e.IMULQ(e.splatData(1), reg.RDX)
	e.MOVQ(field(cell, "cell", "pixels"), reg.RAX)
	e.XORQ(reg.RDX, reg.RAX)
	left, shifted := e.newLabel("left"), e.newLabel("shifted")
	e.TESTQ(x, x)
	e.JS(left)
	e.SUBQ(last, x)
	e.IMUL3L(imm(8), x.As32(), reg.ECX)
	e.SHLQ(reg.CL, reg.RAX)
	e.MOVQ(last, x)
	e.JMP(shifted)
	e.place(left)
	e.IMUL3L(operand.I8(-8), x.As32(), reg.ECX)
	e.SHRQ(reg.CL, reg.RAX)
	e.XORL(x.As32(), x.As32())
	e.place(shifted)
	e.XORQ(reg.RDX, reg.RAX)
	e.moveLow(reg.RAX, sized(pixels, 16), op.CellWidth)
	e.JMP(inside)
}
