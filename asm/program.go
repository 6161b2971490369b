package main

import (
	"encoding/binary"
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/reg"

	"github.com/blit8/blit8/kernels"
)

const buildConstraint = "amd64 && gc && !purego"

// A program is the assembly file under construction.
type program struct {
	*build.Context
	tiers     map[string]kernels.Tier // by function name
	constants map[string]operand.Mem  // by contents
}

func newProgram() *program {
	p := &program{build.NewContext(), map[string]kernels.Tier{}, map[string]operand.Mem{}}
	p.ConstraintExpr(strings.ReplaceAll(buildConstraint, " && ", ","))
	return p
}

// function starts a function whose first parameter points to a struct of the
// root package. Its fields are reached through go_asm.h, so their layout is
// written once, in Go.
func (p *program) function(name string, tier kernels.Tier, lanes int, argType string, more ...*types.Var) *emitter {
	p.Function(name)
	p.Attributes(attr.NOSPLIT)
	p.Pragma("noescape")
	p.tiers[name] = tier

	named := types.NewNamed(types.NewTypeName(token.NoPos, nil, argType, nil), types.NewStruct(nil, nil), nil)
	params := append([]*types.Var{types.NewParam(token.NoPos, nil, "j", types.NewPointer(named))}, more...)
	p.Signature(gotypes.NewSignature(nil, types.NewSignatureType(nil, nil, nil, types.NewTuple(params...), nil, false)))
	return &emitter{program: p, tier: tier, lanes: lanes, argType: argType}
}

// data returns the address of read-only bytes, a multiple of eight in number.
func (p *program) data(bytes []byte) operand.Mem {
	mem, ok := p.constants[string(bytes)]
	if !ok {
		mem = p.StaticGlobal(fmt.Sprintf("constant%d", len(p.constants)))
		p.DataAttributes(attr.RODATA | attr.NOPTR)
		for word := range slices.Chunk(bytes, 8) {
			p.AppendDatum(operand.U64(binary.LittleEndian.Uint64(word)))
		}
		p.constants[string(bytes)] = mem
	}
	return mem
}

// compile allocates registers, then checks every function against its tier.
func (p *program) compile() (*ir.File, error) {
	file, err := p.Result()
	if err != nil {
		return nil, err
	}
	file.Includes = append(file.Includes, "go_asm.h")
	for _, fn := range file.Functions() {
		widenOutputs(fn)
		dropCopies(fn)
	}
	if err := pass.Compile.Execute(file); err != nil {
		return nil, err
	}
	for _, fn := range file.Functions() {
		dropSelfMoves(fn)
		if err := verify(fn, p.tiers[fn.Name]); err != nil {
			return nil, err
		}
	}
	return file, nil
}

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
