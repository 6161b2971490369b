package blit8

import (
	"unsafe"

	"github.com/blit8/blit8/internal/op"
	"github.com/blit8/blit8/kernels"
)

// A job is one operation on a rectangle that has been checked and clipped. It
// is all that a kernel sees, and kernels trust it.
type job struct {
	dst, src             unsafe.Pointer // the leftmost pixel of the first row
	dstStride, srcStride int            // in bytes; negative to go upwards
	width, height        int            // in pixels, at least 1
	remap                *[256]uint8    // if op has Remap
	tables               unsafe.Pointer // the *Blend, *Expander or *lookup that op needs
	key                  Key            // for Fill, the index to store
	op                   op.Op
	tier                 kernels.Tier // never Auto
	scale                uint8        // if op has Magnify
}

// maxPiece is the most pixels that a kernel is given at once. Assembly cannot
// be preempted, so this bounds how long it can hold up the garbage collector.
const maxPiece = 1 << 17

// run does a job. Kernels read each source pixel before they write any pixel
// after it, along a row and from row to row. So the destination may overlap the
// source of earlier rows or, unflipped, of the same and earlier pixels.
func (j *job) run() {
	switch kernel := kernelNumber(j.tier, j.op, j.width); {
	case j.width*j.height > maxPiece:
		j.runInPieces()
	case kernel != 0:
		if raceEnabled {
			j.annotate()
		}
		runKernel(j, kernel)
	case j.op.Kind() == op.Tint:
		j.runTint()
	case j.op.Kind() == op.Shade && !j.op.Has(op.Keyed):
		j.runShade()
	default:
		j.runGeneric()
	}
}

// runInPieces relies on the stack check in run, where the goroutine can stop.
func (j *job) runInPieces() {
	var piece job // declared within the loop, it would escape through the recursion
	j.joinRows(j.op.PixelSize())
	width, height := j.pieceSize(maxPiece)
	for y := 0; y < j.height; y += height {
		for x := 0; x < j.width; x += width {
			piece = j.piece(x, y, width, height)
			piece.run()
		}
	}
}

// runShade draws with a blend table that ignores the source, as a remap in place.
func (j job) runShade() {
	j.op, j.remap, j.src, j.srcStride = op.Remap, (*Blend)(j.tables).line, j.dst, j.dstStride
	j.run()
}

// runTint draws with a blend table that ignores the destination, as a remap.
func (j job) runTint() {
	tint, modifiers := (*Blend)(j.tables).line, j.op&op.Modifiers
	switch {
	case !j.op.Has(op.Remap):
		j.op, j.remap = modifiers|op.Remap, tint
	case j.width*j.height < 128: // too few pixels to pay for joining the two tables
		j.op = modifiers | op.Blend
	default:
		var both [256]uint8
		join := job{dst: start(both[:]), src: start(j.remap[:]), width: len(both), height: 1, remap: tint, op: op.Remap, tier: j.tier}
		join.run()
		j.op, j.remap = modifiers, &both
	}
	j.run()
}

// pieceSize returns the size of the largest band of rows, or part of one row,
// that has at most limit pixels.
func (j *job) pieceSize(limit int) (width, height int) {
	width = min(j.width, limit)
	return width, limit / width
}

// piece returns the part of j that writes the given part of the destination.
func (j *job) piece(x, y, width, height int) job {
	p := *j
	p.width, p.height = min(width, j.width-x), min(height, j.height-y)
	p.dst = unsafe.Add(j.dst, y*j.dstStride+x*j.op.PixelSize())
	if j.op.Has(op.Flip) {
		x = j.width - x - p.width
	}
	p.src = unsafe.Add(j.src, y*j.srcStride+x)
	return p
}

// showing returns the part of j that shows the given part of a source of j's
// size, which lies within it. Its src is left for the caller to set.
func (j *job) showing(x, y, width, height int) job {
	p := *j
	if j.op.Has(op.Flip) {
		x = j.width - x - width
	}
	p.dst, p.width, p.height = unsafe.Add(j.dst, y*j.dstStride+x*j.op.PixelSize()), width, height
	return p
}

// joinRows makes one long row of rows that follow each other in memory.
func (j *job) joinRows(pixelSize int) {
	if j.dstStride == j.width*pixelSize && j.srcStride == j.width && !j.op.Has(op.Flip) {
		j.width, j.height = j.width*j.height, 1
	}
}

// bottomUp returns the first row and the stride that go through rows in reverse.
// It is no method of job, because a pointer stored through a pointer escapes.
func bottomUp(top unsafe.Pointer, stride, height int) (unsafe.Pointer, int) {
	return unsafe.Add(top, (height-1)*stride), -stride
}

func (j *job) srcRow(y int) []uint8 { return bytesAt(j.src, y*j.srcStride, j.width) }

func (j *job) dstRow(y, pixelSize int) []uint8 {
	return bytesAt(j.dst, y*j.dstStride, j.width*pixelSize)
}

func bytesAt(p unsafe.Pointer, offset, n int) []uint8 {
	return unsafe.Slice((*uint8)(unsafe.Add(p, offset)), n)
}

// start returns the address of a slice's first element.
func start[T any](s []T) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(s)) }

// annotate tells the race detector what an assembly kernel is about to touch.
func (j *job) annotate() {
	for y := range j.height {
		if j.op != op.Fill {
			raceRead(j.srcRow(y))
		}
		raceWrite(j.dstRow(y, j.op.PixelSize()))
	}
	if j.op.Has(op.Remap) {
		raceRead(j.remap[:])
	}
	if j.op.PixelSize() > 1 {
		raceRead(bytesAt(j.tables, 0, int(unsafe.Sizeof(Expander{}))))
	}
}
