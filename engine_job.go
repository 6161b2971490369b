package blit8

import "github.com/blit8/blit8/internal/op"

// A rect is pixels that have been checked and clipped.
type rect struct {
	width, height int // in pixels, at least 1
	dst, src      plane
}

// A job is a style and where to apply it. It is all that a kernel sees, and
// kernels trust it.
type job struct {
	style
	third plane // if op reads one; it is laid out as src is
	rect
	_ int // kernels go on to the next rect until they find a width of 0
}

func newJob(s style, r rect) job { return job{style: s, rect: r} }

// maxPiece is the most pixels that a kernel is given at once. Assembly cannot
// be preempted, so this bounds how long it can hold up the garbage collector.
const maxPiece = 1 << 17

// run does a job. Kernels read each source pixel before they write any pixel
// after it, along a row and from row to row. So the destination may overlap the
// source of earlier rows or, unflipped, of the same and earlier pixels.
func (j *job) run() {
	switch k := j.tier.kernel(j.op, j.width); {
	case j.width*j.height > maxPiece:
		j.runInPieces()
	case k != pureGo:
		j.launch(k)
	case j.op.Has(op.LateKey):
		j.runLateKey()
	case j.op.Kind() == op.Tint:
		j.runTint()
	case j.op.Kind() == op.Shade && !j.op.Has(op.Keyed):
		j.runShade()
	default:
		j.runGeneric(&j.rect, &j.third)
	}
}

// runSpan does a job of one row, which may be empty or overlap anything that it reads.
func (j *job) runSpan() {
	n := j.width
	if n == 0 {
		return
	}
	j.detach(footprint{j.dst, n, 1})
	if meet(j.dst.after(j.src), n-1, n-1) {
		j.runOverlapping(false)
	} else {
		j.run()
	}
}

// runInPieces relies on the stack check in run, where the goroutine can stop.
func (j *job) runInPieces() {
	var piece job // declared within the loop, it would escape through the recursion
	j.joinRows()
	width, height := j.pieceSize(maxPiece)
	for y := 0; y < j.height; y += height {
		for x := 0; x < j.width; x += width {
			piece = j.piece(x, y, width, height)
			piece.run()
		}
	}
}

// runRemap does a small plain remap. Unlike run it is not recursive, which would
// make its callers' buffers escape.
func (j *job) runRemap() {
	if k := j.tier.kernel(op.Remap, j.width); k != pureGo {
		j.launch(k)
	} else {
		remapGeneric(&j.rect, j.remap)
	}
}

// runShade draws with a blend table that ignores the source, as a remap in place.
func (j job) runShade() {
	j.style, j.src = remapStyle(j.blend.line, j.tier), j.dst
	j.run()
}

// runTint draws with a blend table that ignores the destination, as a remap.
func (j job) runTint() {
	switch {
	case !j.op.Has(op.Remap):
		j.style = j.tinting(nil)
	case j.width*j.height < 128: // too few pixels to pay for joining the two tables
		j.op = j.op.WithKind(op.Blend)
	default:
		var both [256]uint8
		j.style = j.tinting(&both)
	}
	j.run()
}

// runLateKey remaps into a buffer, and draws from there with an ordinary key.
func (j *job) runLateKey() {
	var stage [1024]uint8
	var piece, remap job
	width, height := j.pieceSize(len(stage))
	for y := 0; y < j.height; y += height {
		for x := 0; x < j.width; x += width {
			piece = j.piece(x, y, width, height)
			remap = newJob(remapStyle(j.remap, j.tier), rect{piece.width, piece.height, planeOf(stage[:], piece.width), piece.src})
			remap.runRemap()
			piece.style, piece.src = j.without(op.Remap|op.LateKey), remap.dst
			piece.run()
		}
	}
}

// copyRect copies bytes between planes that do not overlap.
func copyRect(r rect, t tier) {
	j := newJob(plainStyle(op.Copy, t), r)
	j.run()
}

// pieceSize returns the size of the largest band of rows, or part of one row,
// that has at most limit pixels.
func (r *rect) pieceSize(limit int) (width, height int) {
	width = min(r.width, limit)
	return width, limit / width
}

// piece returns the part of j that writes the given part of the destination.
func (j *job) piece(x, y, width, height int) job {
	p := *j
	p.width, p.height = min(width, j.width-x), min(height, j.height-y)
	p.dst = j.dst.moved(x*j.op.PixelSize(), y)
	if j.op.Has(op.Flip) {
		x = j.width - x - p.width
	}
	p.src = j.src.moved(x, y)
	if j.op.ReadsThird() {
		p.third = j.third.moved(x, y)
	}
	return p
}

// showing returns the part of j that shows some pixels, from src, of a source
// of j's size. They start at (x, y) and lie within it.
func (j *job) showing(src plane, x, y, width, height int) job {
	if j.op.Has(op.Flip) {
		x = j.width - x - width
	}
	return newJob(j.style, rect{width, height, j.dst.moved(x*j.op.PixelSize(), y), src})
}

// joinRows makes one long row of rows that follow each other in memory.
func (j *job) joinRows() {
	if j.src.stride == j.width && j.dst.stride == j.width*j.op.PixelSize() && !j.op.Has(op.Flip) && !j.op.ReadsThird() {
		j.width, j.height = j.width*j.height, 1
	}
}
