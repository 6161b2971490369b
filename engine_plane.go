package blit8

import (
	"image"
	"unsafe"
)

// A plane is rows of bytes whose bounds have been checked already. With the
// functions in this file, it keeps unsafe out of the rest of the engine.
//
// Its methods return planes and do not change them, because a pointer that is
// stored through a pointer escapes, and would move callers' buffers to the heap.
type plane struct {
	at     unsafe.Pointer // the leftmost byte of the first row
	stride int            // in bytes; negative to go upwards
}

// planeOf returns the plane that starts at a slice's first element.
func planeOf[T any](s []T, stride int) plane {
	return plane{unsafe.Pointer(unsafe.SliceData(s)), stride}
}

// wholePlane returns the plane that starts at an image's corner.
func wholePlane(m *image.Paletted) plane { return planeOf(m.Pix, m.Stride) }

// planeAt returns the plane that starts at one of an image's pixels.
func planeAt(m *image.Paletted, x, y int) plane {
	return plane{unsafe.Add(unsafe.Pointer(unsafe.SliceData(m.Pix)), (y-m.Rect.Min.Y)*m.Stride+x-m.Rect.Min.X), m.Stride}
}

// moved returns the plane that starts x bytes along row y, which must exist.
func (p plane) moved(x, y int) plane { return plane{unsafe.Add(p.at, y*p.stride+x), p.stride} }

// bottomUp returns the plane that goes through p's first rows in reverse.
func (p plane) bottomUp(height int) plane {
	return plane{unsafe.Add(p.at, (height-1)*p.stride), -p.stride}
}

// withStride returns the plane with the same start and another stride.
func (p plane) withStride(stride int) plane { return plane{p.at, stride} }

// aligned skips to the next address that is a multiple of a power of two.
func (p plane) aligned(to int) plane { return p.moved(int(-uintptr(p.at))&(to-1), 0) }

// isAligned reports whether p starts at a multiple of a power of two.
func (p plane) isAligned(to uintptr) bool { return uintptr(p.at)&(to-1) == 0 }

// row returns the first n bytes of row y.
func (p plane) row(y, n int) []uint8 { return unsafe.Slice((*uint8)(unsafe.Add(p.at, y*p.stride)), n) }

// shortRow is row for at most maxPiece bytes. It spares WebAssembly the call that unsafe.Slice makes there.
func (p plane) shortRow(y, n int) []uint8 {
	return (*[maxPiece]uint8)(unsafe.Add(p.at, y*p.stride))[:n:n]
}

// after returns how many bytes p starts after q.
func (p plane) after(q plane) int { return int(uintptr(p.at) - uintptr(q.at)) }

// set changes a plane that is on the stack, and only such a one. It stores the
// address as a number, so that it does not escape.
func (p *plane) set(to plane) {
	*(*uintptr)(unsafe.Pointer(&p.at)), p.stride = uintptr(to.at), to.stride
}

// bytesOf returns the memory of a slice whose elements hold no pointers.
func bytesOf[T any](s []T) []uint8 { return planeOf(s, 0).row(0, len(s)*sizeOf[T]()) }

// valueAt undoes bytesOf for the element that starts at a byte.
func valueAt[T any](first *uint8) T { return *(*T)(unsafe.Pointer(first)) }

func sizeOf[T any]() int {
	var v T
	return int(unsafe.Sizeof(v))
}
