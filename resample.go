package blit8

import (
	"unsafe"

	"github.com/blit8/blit8/kernels"
)

// A resampling is the argument of the kernels that rearrange the bytes of rows.
// They serve both to stretch indices and to magnify colours.
type resampling struct {
	dst       unsafe.Pointer
	dstStride int
	repeat    int // how many destination rows each source row fills
	src       unsafe.Pointer
	rows      []int    // the offset of each source row; at least one
	columns   []column // at least one; later ones may overwrite earlier ones
	controls  unsafe.Pointer
}

// A column fills one vector of each destination row from a window of the
// source row. Its control holds each byte's place in that window.
type column struct {
	src          uint32 // the offset of the window
	dst, control uint16 // the offsets of the vector, and of its control
}

// maxVector is the size of the widest vector.
const maxVector = 64

// shuffleSizes returns how many bytes a tier's columns read and write. They are
// zero if it has no shuffle of bytes.
func shuffleSizes(tier kernels.Tier) (window, vector int) {
	switch tier {
	case kernels.AVX512:
		return 64, 64
	case kernels.AVX2:
		return 16, 32
	case kernels.SSSE3:
		return 16, 16
	}
	return 0, 0
}

// pickGeneric resamples one byte at a time, from the given offsets.
func (r *resampling) pickGeneric(offsets []int) {
	for y, row := range r.rows {
		dst := bytesAt(r.dst, y*r.dstStride, len(offsets))
		if y > 0 && row == r.rows[y-1] {
			copy(dst, bytesAt(r.dst, (y-1)*r.dstStride, len(dst)))
			continue
		}
		src := unsafe.Add(r.src, row)
		for x, offset := range offsets {
			dst[x] = *pixel(src, offset)
		}
	}
}
