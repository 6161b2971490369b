package blit8

import (
	"image"

	"github.com/blit8/blit8/internal/op"
)

// stageSize is the size of the stack buffers that pixels pass through.
const stageSize = 8192

// meet reports whether two ranges of bytes overlap, given the offset of each
// one's last byte and how far a starts after b.
func meet(lead, aLast, bLast int) bool { return uint(lead+aLast) <= uint(aLast+bLast) }

// overlap reports whether two slices, neither of them empty, share memory.
func overlap(a, b []uint8) bool {
	return meet(planeOf(a, 0).after(planeOf(b, 0)), len(a)-1, len(b)-1)
}

// mayOverlap reports whether the ranges of addresses of the source and the
// destination meet. The destination's size is in bytes, and both go downwards.
func (r *rect) mayOverlap(dstRowSize, dstRows int) bool {
	return meet(r.dst.after(r.src), (dstRows-1)*r.dst.stride+dstRowSize-1, (r.height-1)*r.src.stride+r.width-1)
}

// sideBySide reports whether rectangles of one stride have no pixel in common
// although their rows interleave in memory.
func (r *rect) sideBySide() bool {
	return r.height > 1 && inOtherColumns(r.dst.after(r.src), r.dst.stride, r.width, r.width)
}

// inOtherColumns reports whether rows of one width, which start lead bytes after
// rows of another, miss them wherever both repeat at a stride.
func inOtherColumns(lead, stride, width, otherWidth int) bool {
	column := lead % stride
	if column < 0 {
		column += stride
	}
	return column >= otherWidth && stride-column >= width
}

// apart reports whether two images, neither of them empty, surely share no pixel.
func apart(a, b *image.Paletted) bool {
	r := rect{b.Rect.Dx(), b.Rect.Dy(), wholePlane(a), wholePlane(b)}
	return !r.mayOverlap(a.Rect.Dx(), a.Rect.Dy()) || a.Stride == b.Stride && inOtherColumns(r.dst.after(r.src), a.Stride, a.Rect.Dx(), r.width)
}

// runOverlapping draws as if the source had been read whole first.
func (whole *job) runOverlapping(flipY bool) {
	j := *whole
	lead, flipX := j.dst.after(j.src), j.op.Has(op.Flip)
	sameGrid := j.dst.stride == j.src.stride || j.height == 1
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
			j.src, j.dst = j.src.bottomUp(j.height), j.dst.bottomUp(j.height)
		}
		if rowsMeet && j.op == op.Copy && j.width <= maxPiece {
			j.moveRows()
		} else if rowsMeet {
			j.runStaged(lead > 0)
		} else {
			j.run()
		}
		return
	}
	if flipY {
		j.src = j.src.bottomUp(j.height)
	}
	j.run()
}

// moveRows copies each row with memmove, which allows it to overlap itself.
func (r *rect) moveRows() {
	for y := range r.height {
		copy(r.dst.shortRow(y, r.width), r.src.shortRow(y, r.width))
	}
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
			piece := j.piece(x, y, width, height)
			piece.src = piece.copySource(stage[:])
			piece.run()
		}
	}
}

// runFromCopy copies the whole source first, for overlaps that no order resolves.
func (j job) runFromCopy(flipY bool) {
	buffer := make([]uint8, stageSize)
	if size := j.width * j.height; size > len(buffer) {
		buffer = make([]uint8, size)
	}
	j.src = j.copySource(buffer)
	if flipY {
		j.src = j.src.bottomUp(j.height)
	}
	j.run()
}

// copySource copies the source into buffer, and returns it as a plane.
func (j *job) copySource(buffer []uint8) plane {
	saved := planeOf(buffer, j.width)
	copyRect(rect{j.width, j.height, saved, j.src}, j.tier)
	return saved
}
