//go:build gc && !purego && go1.27

package kernels

// built lists the tiers that this build has assembly for. A module cannot ask
// whether its engine has vectors: one without them refuses to load it.
var built = []Tier{SIMD128}
