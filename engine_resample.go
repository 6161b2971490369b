package blit8

// A resampling is the argument of the kernels that rearrange the bytes of rows,
// to magnify colours.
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
