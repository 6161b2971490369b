package guard

import "unsafe"

// WebAssembly traps only past the end of its one memory, so only one region at
// a time can be guarded. Each turn takes new pages, because what earlier turns
// placed may still be in use.
//
// Go's runtime does not know of those pages, and would hand them out as its
// heap grows. So they lie beyond a gap, which costs nothing until it is touched.
const (
	pageSize   = 1 << 16
	gap        = 1 << 28
	maxTaken   = 3 << 30 // of the 4 GiB that there can be; then the turns stop
	turnLength = 61      // placements; a prime, so that it does not keep step with a test
)

var turn struct {
	owner      *byte  // the first byte of the region whose turn it is
	pages      Region // what stands in for that region
	placements int
}

var (
	taken    int // bytes beyond the gap
	gapStart int // or 0 until there is a gap
)

// growMemory adds pages, and returns the address at which they start.
func growMemory(pages int) unsafe.Pointer

func memorySize() int

// toEndOfMemory returns at least n bytes at the end of memory if it is r's turn, and otherwise r.
func (r Region) toEndOfMemory(n int) Region {
	if turn.placements%turnLength == 0 {
		turn.owner, turn.pages = unsafe.SliceData(r), nil
	}
	if turn.placements++; turn.owner != unsafe.SliceData(r) || taken > maxTaken {
		return r
	}
	if n > len(turn.pages) || !endsMemory(turn.pages) {
		turn.pages = take(n/pageSize + 1)
	}
	return turn.pages
}

func endsMemory(b []byte) bool {
	return int(uintptr(unsafe.Pointer(unsafe.SliceData(b))))+len(b) == memorySize()
}

func take(pages int) Region {
	if gapStart == 0 {
		gapStart = memorySize()
		growMemory(gap / pageSize)
		memoryGrew()
	}
	if heapGrowth := memorySize() - taken - gap - gapStart; heapGrowth > gap {
		panic("guard: Go's heap has outgrown the gap")
	}
	start := growMemory(pages)
	memoryGrew()
	taken += pages * pageSize
	return unsafe.Slice((*byte)(start), pages*pageSize)
}
