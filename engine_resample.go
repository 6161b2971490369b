package blit8

import "github.com/blit8/blit8/internal/op"

// A resampling is the argument of the kernels that rearrange the bytes of rows.
// They serve both to stretch indices and to magnify colours.
type resampling struct {
	dst, src plane
	repeat   int      // how many destination rows each source row fills
	rows     []int    // the offset of each source row, in place of a stride; at least one
	columns  []column // at least one; later ones may overwrite earlier ones
	controls *uint8
}

// A column fills one vector of each destination row from a window of the
// source row. Its control holds each byte's place in that window.
type column struct {
	src          uint32 // the offset of the window
	dst, control uint16 // the offsets of the vector, and of its control
}

// maxVector is the size of the widest vector.
const maxVector = 64

// narrowWindow is what most machines can shuffle at once.
const narrowWindow = 16

// A resampler is a kernel, and how many bytes its columns read and write. The
// zero resampler is pure Go.
type resampler struct {
	kernel         kernel
	window, vector int
}

// resampler returns the best resampler for source rows of a width.
func (t tier) resampler(srcWidth int) resampler {
	if k := t.kernel(op.ResampleWide, srcWidth); k != pureGo {
		return resampler{k, k.lanes(), k.lanes()}
	}
	if k := t.kernel(op.Resample, srcWidth); k != pureGo {
		return resampler{k, narrowWindow, k.lanes()}
	}
	return resampler{}
}
