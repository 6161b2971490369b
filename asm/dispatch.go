package main

import (
	"bytes"
	"fmt"
	"go/format"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"

	"github.com/blit8/blit8/internal/op"
	"github.com/blit8/blit8/kernels"
)

// address is a datum that the linker fills with a function's address.
type address struct {
	operand.U64
	function string
}

func (a address) Asm() string { return "$·" + a.function + "(SB)" }

// emitDispatch writes runKernel, which jumps to a kernel by number. Go calls it
// directly, so its argument does not escape as it would through a func value.
func emitDispatch(p *program, specs []spec) {
	table := p.StaticGlobal("kernels")
	p.DataAttributes(attr.RODATA | attr.NOPTR)
	for _, s := range specs {
		p.AppendDatum(address{function: s.name()})
	}

	e := p.function("runKernel", kernels.SSE2, 0, "job", types.NewParam(token.NoPos, nil, "number", types.Typ[types.Int]))
	e.Doc("runKernel runs the kernel with a non-zero number from kernelTable.")
	number, target := e.Load(e.Param("number"), e.GP64()), e.GP64()
	e.LEAQ(table, target)
	e.MOVQ(at(target).Idx(number, 8).Offset(-8), target)
	jump := []operand.Op{target}
	e.Instruction(&ir.Instruction{Opcode: "JMP", Operands: jump, Inputs: slices.Clone(jump), IsTerminal: true})
}

// generalisation maps a kind to the one whose kernels can stand in for its own.
var generalisation = map[op.Op]op.Op{
	op.Sliding: op.Separable, op.Separable: op.Blend,
	op.Default16: op.Expand16, op.DefaultRGBA: op.Expand32, op.DefaultBGRA: op.Expand32,
}

// pick returns the number of the kernel for a class of widths, or 0 for pure
// Go. It prefers a special kind to a higher tier, and then catalog order.
func pick(specs []spec, tier kernels.Tier, o op.Op, class int) int {
	narrowest, widest := op.ClassStarts[class], unbounded
	if class+1 < len(op.ClassStarts) {
		widest = op.ClassStarts[class+1] - 1
	}
	for t := tier; t > kernels.Generic; t-- {
		for i, s := range specs {
			from, to := s.widths()
			if s.tier == t && s.serves(o) && from <= narrowest && widest <= to {
				return i + 1
			}
		}
	}
	general, ok := generalisation[o.Kind()]
	// For rectangles, the Go code turns these into remaps.
	if widest == 0 && (o.Kind() == op.Tint || o.Kind() == op.Shade) {
		general, ok = op.Blend, true
	}
	if ok {
		return pick(specs, tier, general|o&op.Modifiers, class)
	}
	return 0
}

func (s spec) serves(o op.Op) bool {
	if s.optionalKey {
		o &^= op.Keyed
	}
	if o.Kind() == op.Shade {
		o &^= op.Remap // the source gives only the shape
	}
	// With VPERMB, the general kernel of these kinds is the faster one.
	if s.tier == kernels.AVX512 && slices.Contains([]op.Op{op.Sliding, op.DefaultRGBA, op.DefaultBGRA}, o.Kind()) {
		o = generalisation[o.Kind()] | o&op.Modifiers
	}
	return o == s.op
}

// kernelTable returns the Go source of the table of kernel numbers.
func kernelTable(specs []spec) ([]byte, error) {
	var text bytes.Buffer
	fmt.Fprintf(&text, `// %s

//go:build %s

package blit8

import (
	"github.com/blit8/blit8/internal/op"
	"github.com/blit8/blit8/kernels"
)

// kernelTable holds the argument of runKernel for each tier, operation and
// class of width. Zero leaves the job to pure Go.
var kernelTable = [...][op.Count][len(op.ClassStarts)]uint16{
`, printerConfig.GeneratedWarning(), buildConstraint)

	used := map[int]bool{}
	for tier := kernels.SSE2; tier <= kernels.AVX512; tier++ {
		fmt.Fprintf(&text, "kernels.%s: {\n", strings.ToUpper(tier.String()))
		for o := range op.Count {
			var row [len(op.ClassStarts)]int
			for class := range row {
				row[class] = pick(specs, tier, o, class)
				used[row[class]] = true
			}
			if slices.Max(row[:]) > 0 {
				numbers := strings.ReplaceAll(strings.Trim(fmt.Sprint(row), "[]"), " ", ",")
				fmt.Fprintf(&text, "op.%s: {%s},\n", strings.Join(opNames(o), "|op."), numbers)
			}
		}
		text.WriteString("},\n")
	}
	text.WriteString("}\n")

	for i, s := range specs {
		if !used[i+1] {
			return nil, fmt.Errorf("kernel %s is never picked", s.name())
		}
	}
	return format.Source(text.Bytes())
}
