package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/blit8/blit8/internal/op"
)

// cells is the shape of packed sprites, with vectors of this many lanes. Its
// argument is the job within a cellJob.
type cells int

func (n cells) name() string       { return "Cells" }
func (n cells) lanes() int         { return int(n) }
func (n cells) widths() (int, int) { return 0, 0 }

func (n cells) eachRow(k *kernel, s step) {
	row, stride, last := k.loadArg("dst"), k.loadArg("dstStride"), k.loadArg("width")
	outer := func(name string) operand.Mem { return field(k.argPtr, "cellJob", name) }
	cell, count, origin := k.loadWord(outer("cells")), k.loadWord(outer("cells").Offset(8)), k.loadWord(outer("origin"))
	k.SUBQ(imm(op.CellWidth), last)
	x, pixels := k.GP64(), k.vector()
	w := k.newWindow(op.CellWidth)
	if k.lanes == 64 {
		w.inside = k.lowMask(k.loadWord(operand.U32(op.CellWidth)))
	}
	w.dst = []operand.Mem{at(row).Idx(x, 1)}
	w.loadSource = func() vec { return w.flipped(pixels) }

	edge, inside, next := k.newLabel("edge"), k.newLabel("inside"), k.newLabel("next")
	k.countDown("cell", count, func() {
		k.MOVBLZX(field(cell, "cell", "place"), x.As32())
		k.ANDL(imm(0x7f), x.As32())
		k.moveLow(field(cell, "cell", "pixels"), sized(pixels, 16), op.CellWidth)
		k.ADDQ(origin, x)
		k.CMPQ(x, last)
		k.JA(edge)
		k.place(inside)
		if k.op.Has(op.Flip) {
			k.NEGQ(x)
			k.ADDQ(last, x)
		}
		run(s, w)()

		k.place(next)
		advance := k.GP64()
		k.MOVBQSX(field(cell, "cell", "place"), advance)
		k.SARQ(imm(7), advance)
		k.ANDQ(stride, advance)
		k.ADDQ(advance, row)
		k.ADDQ(imm(1+op.CellWidth), cell)
	})
	k.ret()
	k.finish = func() {}

	// A cell across an edge moves inside, and its pixels move back the other way.
	// XOR with the key before and after makes the zeros that shift in hidden.
	k.place(edge)
	k.LEAQ(at(x).Offset(op.CellWidth-1), reg.RCX)
	k.LEAQ(at(last).Offset(2*(op.CellWidth-1)), reg.RAX)
	k.CMPQ(reg.RCX, reg.RAX)
	k.JA(next)
	k.MOVBLZX(k.keyField("index"), reg.EDX)
	k.IMULQ(k.splatData(1), reg.RDX)
	k.MOVQ(field(cell, "cell", "pixels"), reg.RAX)
	k.XORQ(reg.RDX, reg.RAX)
	left, shifted := k.newLabel("left"), k.newLabel("shifted")
	k.TESTQ(x, x)
	k.JS(left)
	k.SUBQ(last, x)
	k.IMUL3L(imm(8), x.As32(), reg.ECX)
	k.SHLQ(reg.CL, reg.RAX)
	k.MOVQ(last, x)
	k.JMP(shifted)
	k.place(left)
	k.IMUL3L(operand.I8(-8), x.As32(), reg.ECX)
	k.SHRQ(reg.CL, reg.RAX)
	k.XORL(x.As32(), x.As32())
	k.place(shifted)
	k.XORQ(reg.RDX, reg.RAX)
	k.moveLow(reg.RAX, sized(pixels, 16), op.CellWidth)
	k.JMP(inside)
}
