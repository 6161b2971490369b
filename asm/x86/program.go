// Package x86 is the back end for amd64, and the only one that uses avo. It
// implements package machine for SSE2, SSSE3, AVX2 and AVX-512, and adds the
// shapes and steps that suit only those.
package x86

import (
	"encoding/binary"
	"errors"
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
	"github.com/mmcloughlin/avo/printer"

	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/kernels"
)

// A program is the assembly file under construction.
type program struct {
	*build.Context
	names     []string                // of the kernels, in order
	tiers     map[string]kernels.Tier // by function name
	constants map[string]operand.Mem  // by contents
}

// NewProgram returns an empty assembly file, with a constraint such as "a && !b".
func NewProgram(constraint string) machine.Program {
	p := &program{Context: build.NewContext(), tiers: map[string]kernels.Tier{}, constants: map[string]operand.Mem{}}
	p.ConstraintExpr(strings.ReplaceAll(constraint, " && ", ","))
	return p
}

func (p *program) Function(name string, tier kernels.Tier, lanes int, argument string) machine.Machine {
	p.names = append(p.names, name)
	named := types.NewNamed(types.NewTypeName(token.NoPos, nil, argument, nil), types.NewStruct(nil, nil), nil)
	return cpu{p.function(name, tier, lanes, parameter("arg", types.NewPointer(named)))}
}

func parameter(name string, t types.Type) *types.Var {
	return types.NewParam(token.NoPos, nil, name, t)
}

func (p *program) function(name string, tier kernels.Tier, lanes int, params ...*types.Var) *emitter {
	p.Context.Function(name)
	p.Attributes(attr.NOSPLIT)
	p.Signature(gotypes.NewSignature(nil, types.NewSignatureType(nil, nil, nil, types.NewTuple(params...), nil, false)))
	p.tiers[name] = tier
	return &emitter{program: p, tier: tier, lanes: lanes}
}

func (p *program) Assembly() ([]byte, error) {
	p.emitDispatch()
	file, err := p.compile()
	if err != nil {
		return nil, err
	}
	return printer.NewGoAsm(printer.Config{Name: "blit8/asm"}).Print(file)
}

// address is a datum that the linker fills with a function's address.
type address struct {
	operand.U64
	function string
}

func (a address) Asm() string { return "$·" + a.function + "(SB)" }

// emitDispatch writes runKernel, which jumps through a table.
func (p *program) emitDispatch() {
	table := p.StaticGlobal("kernels")
	p.DataAttributes(attr.RODATA | attr.NOPTR)
	for _, name := range p.names {
		p.AppendDatum(address{function: name})
	}
	e := p.function("runKernel", kernels.SSE2, 0, parameter("arg", types.Typ[types.UnsafePointer]), parameter("k", types.Typ[types.Int]))
	number, target := e.Load(e.Param("k"), e.GP64()), e.GP64()
	e.LEAQ(table, target)
	e.MOVQ(at(target).Idx(number, 8).Offset(-8), target)
	jump := []operand.Op{target}
	e.Instruction(&ir.Instruction{Opcode: "JMP", Operands: jump, Inputs: slices.Clone(jump), IsTerminal: true})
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
	file.Includes = append(file.Includes, "go_asm.h", "textflag.h")
	var failures []error
	for _, fn := range file.Functions() {
		widenOutputs(fn)
		dropCopies(fn)
		if err := pass.Compile.Execute(&ir.File{Sections: []ir.Section{fn}}); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", fn.Name, err))
			continue
		}
		dropSelfMoves(fn)
		failures = append(failures, verify(fn, p.tiers[fn.Name]))
	}
	return file, errors.Join(failures...)
}
