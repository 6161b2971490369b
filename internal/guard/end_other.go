//go:build !wasm

package guard

func (r Region) toEndOfMemory(int) Region { return r }
