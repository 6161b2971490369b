// Package kernels names the CPU tiers that blit8 has kernels for, and reports
// which of them can run on this machine.
//
// A tier requires every tier below it, so the tiers that can run are always
// Generic up to [Best]. The GODEBUG switches of golang.org/x/sys/cpu lower
// Best: GODEBUG=cpu.avx2=off turns off both AVX2 and AVX512.
package kernels

import "fmt"

// Tier is a set of CPU features, and the kernels written for it.
// Every tier gives the same pixels.
type Tier uint8

// The tiers, from slowest to fastest.
const (
	Auto    Tier = iota // stands for Best
	Generic             // pure Go, on every architecture
	SSE2                // every amd64 CPU
	SSSE3               // Core 2, Bulldozer and later
	AVX2                // Haswell, Zen and later
	AVX512              // Ice Lake, Zen 4 and later
)

var names = [...]string{"auto", "generic", "sse2", "ssse3", "avx2", "avx512"}

var best = detect()

// Best returns the fastest tier that this CPU and this build can run.
func Best() Tier { return best }

// Available returns the tiers that can run, Generic first and Best last.
func Available() []Tier {
	var tiers []Tier
	for t := Generic; t <= best; t++ {
		tiers = append(tiers, t)
	}
	return tiers
}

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
	for tier := Auto; tier <= best; tier++ {
		if tier.String() == string(name) {
			*t = tier
			return nil
		}
	}
	return fmt.Errorf("tier %q is not one of those that can run here, %v", name, names[:best+1])
}
