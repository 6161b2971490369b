//go:build !(amd64 || arm64 || (wasm && go1.27)) || !gc || purego

package kernels

// built lists the tiers that this build has assembly for.
var built []Tier
