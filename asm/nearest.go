package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"

	"github.com/blit8/blit8/kernels"
)

// emitSearches writes the nearest-colour kernels, which the type search describes.
func emitSearches(p *program) {
	for tier, lanes := range []int{kernels.SSE2: 16, kernels.AVX2: 32, kernels.AVX512: 64} {
		if tier := kernels.Tier(tier); lanes > 0 {
			p.function(fmt.Sprint(tier, "SearchBest"), tier, lanes, "search").search(false)
			p.function(fmt.Sprint(tier, "SearchBestTwo"), tier, lanes, "search").search(true)
		}
	}
}

// search gives each lane a query of its own and walks the palette, so that no
// lanes need to be compared with each other. Scores are positive and of
// moderate size, which makes them order the same as floats: MINPS exists on
// every tier, and runs on units that the multiplications leave idle.
func (e *emitter) search(runnerUp bool) {
	const unroll, termSize = 2, 16
	keep := e.constant(func(i int) int {
		if runnerUp {
			return -min(i%4, 1) // all of a score but its index
		}
		return i%2 - 1 // a pixel's red and blue
	})
	offset, end := e.GP64(), e.loadArg("count")
	e.XORL(offset.As32(), offset.As32())
	queries := e.loopHead("queries")
	column := func(name string, u int) operand.Mem { return e.arg(name).Idx(offset, 4).Offset(u * e.lanes) }

	var redBlue, greenAlpha, best, second [unroll]vec
	for u := range unroll {
		best[u] = e.splat(0x7f)
		if runnerUp {
			redBlue[u], greenAlpha[u] = e.load(column("redBlue", u), e.lanes), e.load(column("greenAlpha", u), e.lanes)
			second[u] = e.splat(0x7f)
		} else {
			rgba := e.load(column("rgba", u), e.lanes)
			redBlue[u], greenAlpha[u] = e.shift(e.and(rgba, keep), 7), e.shift(e.shift(rgba, -8), 7)
		}
	}
	term, remaining := e.loadArg("terms"), e.loadWord(e.arg("terms").Offset(8))
	e.align(64)
	e.countDown("entry", remaining, func() {
		weightsA, weightsB := e.repeat4(field(term, "term", "redBlue")), e.repeat4(field(term, "term", "greenAlpha"))
		bias := e.repeat4(field(term, "term", "bias"))
		for u := range unroll {
			score := e.binary("PADDD", e.binary("PMADDWD", redBlue[u], weightsA), e.binary("PMADDWD", greenAlpha[u], weightsB))
			if runnerUp {
				score = e.and(score, keep)
			}
			score = e.binary("PADDD", score, bias)
			if runnerUp {
				e.update("MINPS", second[u], e.binary("MAXPS", score, best[u]))
			}
			e.update("MINPS", best[u], score)
		}
		e.ADDQ(imm(termSize), term)
	})
	for u := range unroll {
		e.store(best[u], column("best", u), e.lanes)
		if runnerUp {
			e.store(second[u], column("second", u), e.lanes)
		}
	}
	e.ADDQ(imm(unroll*e.lanes/4), offset)
	e.CMPQ(offset, end)
	e.JB(queries)
	e.ret()
}
