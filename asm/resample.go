package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/blit8/blit8/kernels"
)

// emitResamplers writes the kernels that the type resampling describes.
func emitResamplers(p *program) {
	for tier, lanes := range []int{kernels.SSSE3: 16, kernels.AVX2: 32, kernels.AVX512: 64} {
		if tier := kernels.Tier(tier); lanes > 0 {
			p.function(fmt.Sprint(tier, "Resample"), tier, lanes, "resampling").resample()
		}
	}
}

// resample makes each vector with one shuffle, and stores it to every row that
// repeats it while it is still in a register.
func (e *emitter) resample() {
	const columnSize = 8
	dst, stride, row := e.loadArg("dst"), e.loadArg("dstStride"), e.loadArg("rows")
	controls := e.loadArg("controls")
	e.countDown("row", e.loadWord(e.arg("rows").Offset(8)), func() {
		src, column := e.loadArg("src"), e.loadArg("columns")
		e.ADDQ(at(row), src)
		e.countDown("column", e.loadWord(e.arg("columns").Offset(8)), func() {
			offset := func(base reg.Register, name string, load func(from, to operand.Op)) operand.Mem {
				r := e.GP64()
				load(field(column, "column", name), r.As32())
				return at(base).Idx(r, 1)
			}
			window, control := offset(src, "src", e.MOVL), e.load(offset(controls, "control", e.MOVWLZX), e.lanes)
			var v vec
			if e.tier == kernels.AVX512 {
				v = e.binary("PERMB", control, window)
			} else {
				v = e.shuffle(e.repeat16(window), control)
			}
			to := e.GP64()
			e.LEAQ(offset(dst, "dst", e.MOVWLZX), to)
			e.countDown("repeat", e.loadArg("repeat"), func() {
				e.store(v, at(to), e.lanes)
				e.ADDQ(stride, to)
			})
			e.ADDQ(imm(columnSize), column)
		})
		band := e.loadArg("repeat")
		e.IMULQ(stride, band)
		e.ADDQ(band, dst)
		e.ADDQ(imm(8), row)
	})
	e.ret()
}
