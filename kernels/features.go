package kernels

import "golang.org/x/sys/cpu"

// features lists each CPU flag under the first tier that needs it. The
// generator rejects any instruction that the list does not cover.
var features = [...]struct {
	tier    Tier
	name    string
	present *bool
}{
	{SSE2, "sse2", &cpu.X86.HasSSE2},
	{SSSE3, "sse3", &cpu.X86.HasSSE3},
	{SSSE3, "ssse3", &cpu.X86.HasSSSE3},
	{AVX2, "avx", &cpu.X86.HasAVX},
	{AVX2, "avx2", &cpu.X86.HasAVX2},
	{AVX512, "popcnt", &cpu.X86.HasPOPCNT},
	{AVX512, "bmi2", &cpu.X86.HasBMI2},
	{AVX512, "avx512", &cpu.X86.HasAVX512},
	{AVX512, "avx512f", &cpu.X86.HasAVX512F},
	{AVX512, "avx512bw", &cpu.X86.HasAVX512BW},
	{AVX512, "avx512vl", &cpu.X86.HasAVX512VL},
	{AVX512, "avx512vbmi", &cpu.X86.HasAVX512VBMI},
	{AVX512, "avx512vbmi2", &cpu.X86.HasAVX512VBMI2},
}

// Requires returns the CPU flags that t needs, those of lower tiers included,
// as GODEBUG=cpu.NAME=off spells them. Auto and Generic need none.
func (t Tier) Requires() []string {
	var flags []string
	for _, f := range features {
		if f.tier <= t {
			flags = append(flags, f.name)
		}
	}
	return flags
}

func detect() Tier {
	tier := highestBuilt
	for _, f := range features {
		if !*f.present {
			tier = min(tier, f.tier-1)
		}
	}
	return tier
}
