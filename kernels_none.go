//go:build !(amd64 || arm64 || (wasm && go1.27)) || !gc || purego

package blit8

import "unsafe"

// This build has no assembly, and no tier above Generic that would call it.

var (
	assemblyTiers [0]tierChoices
	kernelFacts   = []kernelFact{pureGo: {}}
)

func runKernel(unsafe.Pointer, kernel) { panic("blit8: this build has no assembly") }
