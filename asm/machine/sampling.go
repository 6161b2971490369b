package machine

// Sampling is the work on coordinates and offsets, in 32-bit words unless a
// name says otherwise.
type Sampling interface {
	// Sub32 returns a - b.
	Sub32(a, b Vec) Vec
	// Greater32 returns all ones where a is greater than b, with signs, and 0 elsewhere.
	Greater32(a, b Vec) Vec
	// Excess16 returns a - b in unsigned 16-bit words, or 0 where b is greater.
	Excess16(a, b Vec) Vec
	// Narrow32 turns the 16 words of some whole vectors into the first 16 lanes
	// of one. A lane is 0 just where its word is.
	Narrow32(words []Vec) Vec
	// EachWord calls use with each word of a whole vector in turn. The register
	// must not be changed, and lasts only for that call.
	EachWord(v Vec, use func(i int, word Int))
	// Gather returns, in the first 16 lanes, the bytes at 16 offsets from an
	// address. It calls next for each whole vector of offsets.
	Gather(base Int, next func() Vec) Vec
}
