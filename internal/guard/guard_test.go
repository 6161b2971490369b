//go:build unix

package guard

import (
	"runtime/debug"
	"testing"
	"unsafe"
)

func TestOneByteOutsideFaults(t *testing.T) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	region := New(t, 100)
	for atEnd, offset := range map[bool]int{false: -1, true: 10} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("offset %d did not fault", offset)
				}
			}()
			*(*byte)(unsafe.Add(unsafe.Pointer(&region.Place(10, atEnd)[0]), offset)) = 1
		}()
	}
}
