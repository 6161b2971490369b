package blit8

import "github.com/blit8/blit8/internal/op"

// maxVectorScale is the largest scale that is spread with shuffles. Beyond it
// nearly all the time goes on copying rows anyway.
const maxVectorScale = 16

// runMagnified expands to scale times the job's size.
func (j *job) runMagnified(scale int) {
	fused, resampler := j.tier.kernel(j.op|op.Magnify, j.width), j.tier.kernel(op.Resample, j.width)
	switch size := j.op.PixelSize(); {
	case fused != pureGo && (scale <= op.MaxSmallScale || scale <= maxVectorScale && fused.lanes() == maxVector):
		j.magnifyFused(fused, scale)
	case j.op.Has(op.Keyed):
		// The key must be tested at each destination pixel, so stretch the indices.
		var x, y sampling
		x.set(scaling{1, uint(scale)}, interval{0, uint(j.width * scale)})
		y.set(x.scaling, interval{0, uint(j.height * scale)})
		j.runStretched(&x, &y)
	case resampler != pureGo && scale <= maxVectorScale && j.width*scale*size >= resampler.lanes():
		j.magnifyColours(scale, size, resampler)
	default:
		j.magnifyByRows(scale, size)
	}
}

// magnifiedPiece is piece, with the rectangle measured in the source.
func (j *job) magnifiedPiece(x, y, width, height, scale int) job {
	p := j.piece(x, y, width, height)
	p.dst = j.dst.moved(x*j.op.PixelSize()*scale, y*scale)
	return p
}

// fillSources sets each byte to the offset of its source, when pixels of size
// bytes are each repeated scale times.
func fillSources(sources []uint8, scale, size int) {
	for i, pixel, end := 0, 0, scale*size; i < len(sources); i++ {
		if i == end {
			pixel, end = pixel+size, end+scale*size
		}
		sources[i] = uint8(pixel + i&(size-1))
	}
}

// A magnification is the argument of the kernels that expand and magnify at
// once. Only those with the widest vectors go beyond op.MaxSmallScale.
type magnification struct {
	style
	rect   // with the source's size
	scale  int
	ramp   *ramp
	buffer *uint8 // aligned room for the colours of one vector of indices
}

// A ramp spreads source pixels across vectors. A vector's phase is how far into
// a magnified pixel it starts.
type ramp struct {
	sources   [maxVector + maxVectorScale]uint8 // from its phase on, the source pixel of each lane
	nextPhase [maxVectorScale]uint8             // by its phase, that of the next vector
}

// ramps holds the ramp of each scale from 2 up.
var ramps = func() (ramps [maxVectorScale + 1]ramp) {
	for scale := 2; scale < len(ramps); scale++ {
		r := &ramps[scale]
		fillSources(r.sources[:maxVector+scale], scale, 1)
		for phase := range scale {
			r.nextPhase[phase] = uint8(maxVector + phase - int(r.sources[maxVector+phase])*scale)
		}
	}
	return ramps
}()

func (j *job) magnifyFused(k kernel, scale int) {
	var room [(4 + 1) * maxVector]uint8
	buffer := &planeOf(room[:], 0).aligned(maxVector).row(0, 1)[0]
	width, height := j.pieceSize(maxPiece / (scale * scale))
	for y := 0; y < j.height; y += height {
		for left := 0; left < j.width; left += width {
			x := min(left, j.width-width) // a last piece steps back, to be wide enough for the kernel
			m := magnification{j.style, j.magnifiedPiece(x, y, width, height, scale).rect, scale, &ramps[scale], buffer}
			m.launch(k)
		}
	}
}

// magnifyColours expands a few rows into a buffer that stays in the nearest
// cache, and spreads their colours from there. Where lookups are dear, this
// makes only one for each source pixel.
func (j *job) magnifyColours(scale, size int, by kernel) {
	var scratch struct {
		stage   [stageSize + 2*maxVector]uint8
		sources [maxVector + 4*maxVectorScale]uint8
		columns [256]column
		rows    [32]int
	}
	span, vector := scale*size, by.lanes()
	fillSources(scratch.sources[:vector+span], scale, size)
	stage := planeOf(scratch.stage[:], 0).aligned(maxVector)
	widest := min(len(scratch.columns)*vector/span, stageSize/size)

	for left := 0; left < j.width; left += widest {
		// A short last strip, like a last column, steps back to fill a vector.
		x := min(left, j.width-(vector+span-1)/span)
		width := min(widest, j.width-x)
		columns := scratch.columns[:(width*span+vector-1)/vector]
		for i := range columns {
			offset := uint32(min(i*vector, width*span-vector))
			columns[i] = column{src: offset / uint32(span) * uint32(size), dst: uint16(offset), control: uint16(offset % uint32(span))}
		}
		band := min(stageSize/(width*size), len(scratch.rows))
		for i := range band {
			scratch.rows[i] = i * width * size
		}
		for top := 0; top < j.height; top += band {
			piece := j.magnifiedPiece(x, top, width, band, scale)
			r := resampling{dst: piece.dst, repeat: scale, src: stage, rows: scratch.rows[:piece.height], columns: columns, controls: &scratch.sources[0]}
			piece.dst = stage.withStride(width * size)
			piece.joinRows()
			piece.run()
			r.launch(by)
		}
	}
}

// magnifyByRows writes the first row of each band in pure Go, and copies it down.
func (j *job) magnifyByRows(scale, size int) {
	rowSize := j.width * scale * size
	for y := range j.height {
		first := j.dst.moved(0, y*scale)
		magnifyGeneric(first.row(0, rowSize), j.src.row(y, j.width), &j.colors.words, scale, size)
		copyRect(rect{rowSize, scale - 1, first.moved(0, 1), first.withStride(0)}, j.tier)
	}
}
