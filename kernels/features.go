package kernels

import (
	"slices"

	"golang.org/x/sys/cpu"
)

// A feature is a CPU flag.
type feature struct {
	name    string
	present *bool
}

// needs holds the tier that each one builds on, and the flags that it adds. The
// generator rejects any instruction that they do not cover.
var needs = [len(names)]struct {
	below Tier
	flags []feature
}{
	SSE2:  {Generic, []feature{{"sse2", &cpu.X86.HasSSE2}}},
	SSSE3: {SSE2, []feature{{"sse3", &cpu.X86.HasSSE3}, {"ssse3", &cpu.X86.HasSSSE3}}},
	AVX2:  {SSSE3, []feature{{"avx", &cpu.X86.HasAVX}, {"avx2", &cpu.X86.HasAVX2}}},
	AVX512: {AVX2, []feature{
		{"popcnt", &cpu.X86.HasPOPCNT},
		{"bmi2", &cpu.X86.HasBMI2},
		{"avx512", &cpu.X86.HasAVX512},
		{"avx512f", &cpu.X86.HasAVX512F},
		{"avx512bw", &cpu.X86.HasAVX512BW},
		{"avx512vl", &cpu.X86.HasAVX512VL},
		{"avx512vbmi", &cpu.X86.HasAVX512VBMI},
		{"avx512vbmi2", &cpu.X86.HasAVX512VBMI2},
	}},
}

func (t Tier) features() []feature {
	if t == Auto || int(t) >= len(needs) {
		return nil
	}
	return slices.Concat(needs[t].below.features(), needs[t].flags)
}

// Requires returns the CPU flags that t needs, those of lower tiers included,
// as GODEBUG=cpu.NAME=off spells them. Auto and Generic need none.
func (t Tier) Requires() []string {
	var flags []string
	for _, f := range t.features() {
		flags = append(flags, f.name)
	}
	return flags
}
