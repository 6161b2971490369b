// Package fuzz checks blit8 through its public API. It holds only tests: a
// per-pixel oracle that shares no code with the kernels, fuzz targets that
// compare every tier with it, and sweeps of what coverage-guided fuzzing cannot
// see inside assembly. docs/correctness.md describes them.
package fuzz
