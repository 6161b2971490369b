//go:build amd64 && gc && !purego

package blit8

import (
	"github.com/blit8/blit8/internal/op"
	"github.com/blit8/blit8/kernels"
)

// kernelNumber returns the argument for runKernel, or 0 if pure Go is to run.
func kernelNumber(tier kernels.Tier, o op.Op, width int) int {
	return int(kernelTable[tier][o][op.Class(width)])
}

func (s *search) run(tier kernels.Tier, runnerUp bool) {
	switch {
	case tier == kernels.AVX512 && runnerUp:
		avx512SearchBestTwo(s)
	case tier == kernels.AVX512:
		avx512SearchBest(s)
	case tier == kernels.AVX2 && runnerUp:
		avx2SearchBestTwo(s)
	case tier == kernels.AVX2:
		avx2SearchBest(s)
	case runnerUp:
		sse2SearchBestTwo(s)
	default:
		sse2SearchBest(s)
	}
}

func (r *resampling) run(tier kernels.Tier) {
	switch tier {
	case kernels.AVX512:
		avx512Resample(r)
	case kernels.AVX2:
		avx2Resample(r)
	default:
		ssse3Resample(r)
	}
}
