package x86

import (
	"slices"
	"strings"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The passes that go before and after avo's register allocation.

// widenOutputs tells avo that an AVX instruction overwrites its whole
// destination register. It would otherwise keep the upper part alive from the
// function's entry.
func widenOutputs(fn *ir.Function) {
	for _, in := range fn.Instructions() {
		for i, out := range in.Outputs {
			if v, ok := out.(reg.VecVirtual); ok && isAVX(in) {
				in.Outputs[i] = v.AsZ()
			}
		}
	}
}

// dropSelfMoves removes vector copies that were given the same register twice.
func dropSelfMoves(fn *ir.Function) {
	fn.Nodes = slices.DeleteFunc(fn.Nodes, func(node ir.Node) bool {
		in, ok := node.(*ir.Instruction)
		return ok && (in.Opcode == "MOVO" || strings.HasPrefix(in.Opcode, "VMOVDQA")) && in.Operands[0] == in.Operands[1]
	})
}

// dropCopies removes the register copy before a two-operand SSE instruction
// where the original is a temporary that nothing else reads.
func dropCopies(fn *ir.Function) {
	lastUse, block, bornIn := map[reg.ID]ir.Node{}, 1, map[reg.ID]int{}
	for _, in := range fn.Instructions() {
		for _, r := range in.Registers() {
			lastUse[r.ID()] = in
		}
	}
	renamed := map[reg.ID]reg.Register{}
	fn.Nodes = slices.DeleteFunc(fn.Nodes, func(node ir.Node) bool {
		in, ok := node.(*ir.Instruction)
		if !ok {
			block++
			return false
		}
		drop := false
		if in.Opcode == "MOVO" {
			from, to := in.Registers()[0].ID(), in.Registers()[1].ID()
			drop = lastUse[from] == node && bornIn[from] == block && bornIn[to] == 0
		}
		for _, r := range in.Registers() {
			if bornIn[r.ID()] == 0 {
				bornIn[r.ID()] = block
			}
		}
		for _, operands := range [][]operand.Op{in.Operands, in.Inputs, in.Outputs} {
			for i, o := range operands {
				if r, ok := o.(reg.Register); ok && renamed[r.ID()] != nil {
					operands[i] = renamed[r.ID()]
				}
			}
		}
		if drop {
			renamed[in.Operands[1].(reg.Register).ID()] = in.Operands[0].(reg.Register)
		}
		return drop
	})
}
