// Package guard gives tests memory that faults on any access just outside it.
//
// That takes Unix. Elsewhere canaries show stray writes, and on WebAssembly
// regions also take turns at the very end of memory, where a stray read traps.
package guard

import "testing"

// A Region is memory between two inaccessible pages.
type Region []byte

// New returns a Region of at least size bytes, which lasts until the test ends.
func New(t testing.TB, size int) Region {
	t.Helper()
	return allocate(t, size)
}

// Place returns n bytes that touch the page after the region if atEnd, and the
// page before it otherwise. They may or may not be those of an earlier call.
func (r Region) Place(n int, atEnd bool) []byte {
	if atEnd {
		r = r.toEndOfMemory(n)
		return r[len(r)-n : len(r) : len(r)]
	}
	return r[:n:n]
}

// Copy is Place, filled with the given bytes.
func (r Region) Copy(contents []byte, atEnd bool) []byte {
	b := r.Place(len(contents), atEnd)
	copy(b, contents)
	return b
}
