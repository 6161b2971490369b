//go:build gc && !purego

package kernels

// built lists the tiers that this build has assembly for, slowest first.
var built = []Tier{SSE2, SSSE3, AVX2, AVX512}
