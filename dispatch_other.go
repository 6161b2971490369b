//go:build !amd64 || !gc || purego

package blit8

import (
	"github.com/blit8/blit8/internal/op"
	"github.com/blit8/blit8/kernels"
)

// This build has no assembly, and no tier above Generic that would call it.

const noAssembly = "blit8: this build has no assembly"

func kernelNumber(kernels.Tier, op.Op, int) int { return 0 }

func runKernel(*job, int) { panic(noAssembly) }

func (*search) run(kernels.Tier, bool) { panic(noAssembly) }

func (*resampling) run(kernels.Tier) { panic(noAssembly) }
