//go:build race

package blit8

import (
	"runtime"
	"unsafe"
)

const raceEnabled = true

func raceRead(b []uint8)  { runtime.RaceReadRange(unseen(b), len(b)) }
func raceWrite(b []uint8) { runtime.RaceWriteRange(unseen(b), len(b)) }

// unseen hides an address from escape analysis. The detector uses it only as a
// number, but its declarations would move callers' buffers to the heap.
func unseen(b []uint8) unsafe.Pointer {
	address := uintptr(start(b))
	return *(*unsafe.Pointer)(unsafe.Pointer(&address))
}
