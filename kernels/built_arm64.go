//go:build gc && !purego

package kernels

// built lists the tiers that this build has assembly for. NEON needs no flag: Go
// runs on no arm64 CPU without it, and x/sys/cpu does not report it on every system.
var built = []Tier{NEON}
