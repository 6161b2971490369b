package x86

import (
	"strings"
	"testing"

	"github.com/mmcloughlin/avo/reg"

	"github.com/blit8/blit8/kernels"
)

func TestGenerationFailsAboveTheTier(t *testing.T) {
	memory := at(reg.RAX)
	for _, c := range []struct {
		tier kernels.Tier
		want string
		code func(e *emitter)
	}{
		{kernels.SSE2, "needs SSSE3", func(e *emitter) { e.PSHUFB(reg.X0, reg.X1) }},
		{kernels.SSSE3, "needs SSE4.1", func(e *emitter) { e.PINSRB(imm(1), memory, reg.X0) }},
		{kernels.SSSE3, "needs SSE4.1", func(e *emitter) { e.PEXTRW(imm(1), reg.X0, memory) }},
		{kernels.SSSE3, "needs AVX", func(e *emitter) { e.VPXOR(reg.X0, reg.X1, reg.X2) }},
		{kernels.AVX2, "needs AVX512", func(e *emitter) { e.VPBROADCASTB(reg.EAX, reg.X0) }},
		{kernels.AVX2, "needs BMI2", func(e *emitter) { e.BZHIQ(reg.RAX, reg.RCX, reg.RDX) }},
		{kernels.AVX512, "needs AVX512DQ", func(e *emitter) { e.KMOVB(reg.K1, reg.K2) }},
		{kernels.AVX2, "register Y16", func(e *emitter) { e.VPADDB(reg.Y0, reg.Y1, reg.Y16); e.VZEROUPPER() }},
		{kernels.AVX2, "legacy SSE", func(e *emitter) { e.VPXOR(reg.X0, reg.X1, reg.X2); e.PXOR(reg.X0, reg.X1) }},
		{kernels.AVX2, "VZEROUPPER", func(e *emitter) { e.VPXOR(reg.Y0, reg.Y1, reg.Y2) }},
		{kernels.AVX512, "register R15", func(e *emitter) { e.MOVQ(at(reg.R15), reg.RAX) }},
		{kernels.SSE2, "register BP", func(e *emitter) { e.MOVL(reg.EAX, reg.EBP) }},
		{kernels.AVX2, "register Y16", func(e *emitter) { // by running out of registers
			var live []vec
			for range 17 {
				live = append(live, e.load(memory, 32))
			}
			for _, v := range live {
				e.store(v, memory, 32)
			}
			e.VZEROUPPER()
		}},
	} {
		p := NewProgram("amd64").(*program)
		e := p.function("f", c.tier, 16)
		c.code(e)
		e.RET()
		if _, err := p.compile(); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("on %v the error is %v, want one with %q", c.tier, err, c.want)
		}
	}
}
