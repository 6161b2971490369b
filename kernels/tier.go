// Package kernels names the CPU tiers that blit8 has kernels for, and reports
// which of them can run on this machine.
//
// Each architecture has a list of tiers that starts with Generic, in which a
// tier requires all those before it. A tier's number says nothing of its speed:
// use [Available]. The GODEBUG switches of golang.org/x/sys/cpu shorten that
// list: GODEBUG=cpu.avx2=off turns off both AVX2 and AVX512.
package kernels

import (
	"fmt"
	"slices"
)

// Tier is a set of CPU features, and the kernels written for it.
// Every tier gives the same pixels.
type Tier uint8

// The tiers.
const (
	Auto    Tier = iota // stands for Best
	Generic             // pure Go, on every architecture
	SSE2                // every amd64 CPU
	SSSE3               // Core 2, Bulldozer and later
	AVX2                // Haswell, Zen and later
	AVX512              // Ice Lake, Zen 4 and later
	NEON                // every arm64 CPU
	SIMD128             // WebAssembly with 128-bit vectors, in builds by Go 1.27 or later
)

var names = [...]string{"auto", "generic", "sse2", "ssse3", "avx2", "avx512", "neon", "simd128"}

var available = detect()

func detect() []Tier {
	tiers := []Tier{Generic}
	for _, t := range built {
		if slices.ContainsFunc(t.features(), func(f feature) bool { return !*f.present }) {
			break
		}
		tiers = append(tiers, t)
	}
	return tiers
}

// Best returns the fastest tier that this CPU and this build can run.
func Best() Tier { return available[len(available)-1] }

// Available returns the tiers that can run, from Generic, the slowest, to Best.
func Available() []Tier { return slices.Clone(available) }

// String returns the tier's name in lower case, such as "avx2".
func (t Tier) String() string {
	if int(t) >= len(names) {
		return fmt.Sprintf("Tier(%d)", uint8(t))
	}
	return names[t]
}

// MarshalText returns the same name as String.
func (t Tier) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText sets t from its name, so that a Tier can be a flag.TextVar or
// a configuration value. A tier that cannot run here is an error.
func (t *Tier) UnmarshalText(name []byte) error {
	choices := append([]Tier{Auto}, available...)
	for _, tier := range choices {
		if tier.String() == string(name) {
			*t = tier
			return nil
		}
	}
	return fmt.Errorf("tier %q is not one of those that can run here, %v", name, choices)
}
