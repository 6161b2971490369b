package blit8

import (
	"image"

	"github.com/blit8/blit8/internal/op"
)

// A soft job has the alpha in its third plane. Its kernels know a draw's key and
// flip; with any other option, the pixels are drawn into a buffer first.

// clipSoft returns what is left of a DrawSoft: its corner in each image, and its size.
func clipSoft(dst image.Rectangle, dp image.Point, src, sr image.Rectangle, o *Options) (to, from, size image.Point) {
	to.X, from.X, size.X = clip(dp.X, dst.Min.X, dst.Max.X, sr.Min.X, sr.Max.X, src.Min.X, src.Max.X, o.FlipX)
	to.Y, from.Y, size.Y = clip(dp.Y, dst.Min.Y, dst.Max.Y, sr.Min.Y, sr.Max.Y, src.Min.Y, src.Max.Y, o.FlipY)
	return to, from, size
}

// writesOver reports whether the destination may share pixels with a plane of its size.
func (j *job) writesOver(p plane) bool {
	r := rect{j.width, j.height, j.dst, p}
	return r.mayOverlap(j.width, j.height) && (p.stride != j.dst.stride || !r.sideBySide())
}

// saved returns a copy, on the heap, of a plane of j's size.
func (j job) saved(p plane) plane {
	j.src = p
	return j.copySource(make([]uint8, j.width*j.height))
}

// softStageSize is the size of the buffers of a staged job. Each call clears them.
const softStageSize = 2048

// drawSoftStaged draws each piece, without its key, onto a copy of the
// destination, and mixes that in through a copy of the alpha that has the key's holes.
func (j *job) drawSoftStaged(levels *Levels) {
	var pixels, alpha, remapped [softStageSize]uint8
	var piece, step job
	width, height := j.pieceSize(softStageSize)
	for y := 0; y < j.height; y += height {
		for x := 0; x < j.width; x += width {
			piece = j.softPiece(x, y, width, height)
			over := func(buffer []uint8, src plane) rect {
				return rect{piece.width, piece.height, planeOf(buffer, piece.width), src}
			}
			if piece.op.Has(op.LateKey) {
				step = newJob(remapStyle(j.remap, j.tier), over(remapped[:], piece.src))
				step.runRemap()
				piece.style, piece.src = j.without(op.Remap|op.LateKey), step.dst
			}
			if j.blend != nil {
				copyRect(over(pixels[:], piece.dst), j.tier)
			}
			step = newJob(piece.style, over(pixels[:], piece.src))
			step.run()

			cover := piece.third
			if j.op.Has(op.Keyed) {
				clear(alpha[:piece.width*piece.height])
				step = newJob(plainStyle(j.op&op.Flip|op.Stencil|op.Keyed, j.tier), over(alpha[:], piece.src))
				step.key, step.third = j.key, cover
			} else if j.op.Has(op.Flip) {
				step = newJob(plainStyle(op.Flip, j.tier), over(alpha[:], cover))
			}
			if j.op.Has(op.Keyed | op.Flip) {
				step.run()
				cover = step.dst
			}
			piece.mixIn(planeOf(pixels[:], piece.width), cover, levels)
		}
	}
}

// fillSoftStaged is drawSoftStaged for a fill with a flip or a blend.
func (j *job) fillSoftStaged(index uint8, levels *Levels) {
	var pixels [softStageSize]uint8
	var row [256]uint8
	var piece, step job
	fill := fillStyle(index, j.tier)
	if j.blend != nil {
		fill = remapStyle(j.blend.row(index, &row), j.tier)
		fill.op |= j.op & op.Flip // the mixing flips it back, with the alpha
	}
	width, height := j.pieceSize(softStageSize)
	for y := 0; y < j.height; y += height {
		for x := 0; x < j.width; x += width {
			piece = j.softPiece(x, y, width, height)
			step = newJob(fill, rect{piece.width, piece.height, planeOf(pixels[:], piece.width), piece.dst})
			step.run()
			piece.style, piece.src = plainStyle(j.op&op.Flip|levels.all.kind, j.tier), step.dst
			piece.blend = &levels.all
			piece.run()
		}
	}
}

// softPiece is piece for a job that has a third plane, but not yet an operation that reads it.
func (j job) softPiece(x, y, width, height int) job {
	own := j.op
	j.op = own.WithKind(op.Soft)
	j = j.piece(x, y, width, height)
	j.op = own
	return j
}

// mixIn draws pixels through alpha, with no options, onto j's destination.
func (j job) mixIn(pixels, alpha plane, levels *Levels) {
	j.style, j.src, j.third = plainStyle(levels.all.kind, j.tier), pixels, alpha
	j.blend = &levels.all
	j.run()
}
