package x86

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/reg"

	"github.com/blit8/blit8/kernels"
)

// baseline holds the extensions, as avo names them, that amd64 itself implies.
var baseline = []string{"cmov", "mmx+", "sse"}

func isAVX(in *ir.Instruction) bool { return strings.HasPrefix(in.Opcode, "V") }

// verify reports the first instruction of a compiled function that would
// fault on some CPU of its tier, or disturb the Go code around it.
func verify(fn *ir.Function, tier kernels.Tier) error {
	code := fn.Instructions()
	usesAVX := slices.ContainsFunc(code, isAVX)
	dirtiesUpperHalves := slices.ContainsFunc(code, func(in *ir.Instruction) bool { return widestVector(in) > 16 })
	allowed := append(tier.Requires(), baseline...)

	for i, in := range code {
		fail := func(problem string) error {
			return fmt.Errorf("%s (tier %v): %s %s", fn.Name, tier, in.Opcode, problem)
		}
		for _, isa := range in.ISA {
			if !slices.Contains(allowed, strings.ToLower(isa)) {
				return fail("needs " + isa)
			}
		}
		for _, r := range in.Registers() {
			if forbidden(reg.ToPhysical(r), tier) {
				return fail("uses register " + r.Asm())
			}
		}
		if usesAVX && !isAVX(in) && widestVector(in) > 0 {
			return fail("is legacy SSE among AVX instructions")
		}
		if dirtiesUpperHalves && in.IsTerminal && code[i-1].Opcode != "VZEROUPPER" {
			return fail("does not follow VZEROUPPER")
		}
	}
	return nil
}

// forbidden looks at register numbers, which avo's own list of extensions
// ignores. BP belongs to the tracer, and R15 to the dynamic linker.
func forbidden(r reg.Physical, tier kernels.Tier) bool {
	switch r.Kind() {
	case reg.KindGP:
		return r.ID() == reg.RBP.ID() || r.ID() == reg.R15.ID()
	case reg.KindVector:
		return tier < kernels.AVX512 && r.PhysicalIndex() >= 16
	}
	return false
}

// widestVector returns the size of the widest vector register in an instruction.
func widestVector(in *ir.Instruction) (bytes uint) {
	for _, r := range in.Registers() {
		if r.Kind() == reg.KindVector {
			bytes = max(bytes, r.Size())
		}
	}
	return bytes
}
