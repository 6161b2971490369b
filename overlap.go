package blit8

import (
	"github.com/blit8/blit8/internal/op"
	"github.com/blit8/blit8/kernels"
)

// stageSize is the size of the stack buffers that pixels pass through.
const stageSize = 8192

// lead returns how many bytes the destination starts after the source.
func (j *job) lead() int { return int(uintptr(j.dst) - uintptr(j.src)) }

// meet reports whether two ranges of bytes overlap, given the offset of each
// one's last byte and how far a starts after b.
func meet(lead, aLast, bLast int) bool { return uint(lead+aLast) <= uint(aLast+bLast) }

// overlap reports whether two slices, neither of them empty, share memory.
func overlap(a, b []uint8) bool {
	return meet(int(uintptr(start(a))-uintptr(start(b))), len(a)-1, len(b)-1)
}

// mayOverlap reports whether the two rectangles' ranges of addresses meet.
func (j *job) mayOverlap() bool {
	return meet(j.lead(), (j.height-1)*j.dstStride+j.width-1, (j.height-1)*j.srcStride+j.width-1)
}

// mayOverlapScaled is mayOverlap for a destination of another size in bytes.
func (j *job) mayOverlapScaled(dstRowSize, dstRows int) bool {
	return meet(j.lead(), (dstRows-1)*j.dstStride+dstRowSize-1, (j.height-1)*j.srcStride+j.width-1)
}

// sideBySide reports whether rectangles of one stride have no pixel in common
// although their rows interleave in memory.
func (j *job) sideBySide() bool {
	if j.height == 1 {
		return false
	}
	column := max(j.lead(), -j.lead()) % j.dstStride
	return column >= j.width && j.dstStride-column >= j.width
}

// runOverlapping draws as if the source had been read whole first.
func (whole *job) runOverlapping(flipY bool) {
	j := *whole
	lead, flipX := j.lead(), j.op.Has(op.Flip)
	sameGrid := j.dstStride == j.srcStride || j.height == 1
	rowsMeet := max(lead, -lead) < j.width
	switch {
	case sameGrid && j.sideBySide():
	case !sameGrid || flipY && j.height > 1 || flipX && rowsMeet && j.width > stageSize:
		j.runFromCopy(flipY)
		return
	case lead == 0 && !flipX:
	default:
		// As in memmove, go in the direction that reads each byte before it is written.
		if lead > 0 {
			j.src, j.srcStride = bottomUp(j.src, j.srcStride, j.height)
			j.dst, j.dstStride = bottomUp(j.dst, j.dstStride, j.height)
		}
		if rowsMeet && j.op == op.Copy && j.width <= maxPiece {
			j.tier = kernels.Generic // its copy is memmove
		} else if rowsMeet {
			j.runStaged(lead > 0)
			return
		}
		j.run()
		return
	}
	if flipY {
		j.src, j.srcStride = bottomUp(j.src, j.srcStride, j.height)
	}
	j.run()
}

// runStaged passes the source through a buffer, piece by piece.
func (j *job) runStaged(rightToLeft bool) {
	var stage [stageSize]uint8
	width, height := j.pieceSize(len(stage))
	last := (j.width - 1) / width
	for y := 0; y < j.height; y += height {
		for column := 0; column <= last; column++ {
			x := column * width
			if rightToLeft {
				x = (last - column) * width
			}
			piece := j.piece(x, y, width, height).detached(stage[:])
			piece.run()
		}
	}
}

// runFromCopy copies the whole source first, for overlaps that no order resolves.
func (j *job) runFromCopy(flipY bool) {
	buffer := make([]uint8, stageSize)
	if size := j.width * j.height; size > len(buffer) {
		buffer = make([]uint8, size)
	}
	whole := j.detached(buffer)
	if flipY {
		whole.src, whole.srcStride = bottomUp(whole.src, whole.srcStride, whole.height)
	}
	whole.run()
}

// detached copies the source into buffer, and returns a job that reads from there.
func (j job) detached(buffer []uint8) job {
	save := j
	save.op, save.dst, save.dstStride = op.Copy, start(buffer), j.width
	save.run()
	j.src, j.srcStride = start(buffer), j.width
	return j
}
