package blit8

import (
	"unsafe"

	"github.com/blit8/blit8/internal/op"
)

// maxVectorScale is the largest scale that is spread with shuffles. Beyond it
// nearly all the time goes on copying rows anyway.
const maxVectorScale = 16

// runMagnified expands to scale times the job's size.
func (j job) runMagnified(scale int) {
	_, vector := shuffleSizes(j.tier)
	kernel := kernelNumber(j.tier, j.op|op.Magnify, j.width)
	switch size := j.op.PixelSize(); {
	case kernel != 0 && scale <= maxVectorScale:
		j.magnifyInRegisters(kernel, scale)
	case j.op.Has(op.Keyed):
		// The key must be tested at each destination pixel, so stretch the indices.
		step := scaling{1, uint(scale)}.walk(0)
		j.runStretched(step, step, j.width*scale, j.height*scale)
	case vector != 0 && scale <= maxVectorScale && j.width*scale*size >= vector:
		j.magnifyColours(scale, size, vector)
	default:
		j.magnifyByRows(scale, size)
	}
}

// magnifiedPiece is piece, with the rectangle measured in the source.
func (j *job) magnifiedPiece(x, y, width, height, scale int) job {
	p, size := j.piece(x, y, width, height), j.op.PixelSize()
	p.dst = unsafe.Add(j.dst, (y*j.dstStride+x*size)*scale)
	for row := 0; raceEnabled && row < p.height*scale; row++ {
		raceWrite(bytesAt(p.dst, row*p.dstStride, p.width*scale*size))
	}
	return p
}

// fillRamp sets each byte to the offset of its source, when pixels of size
// bytes are each repeated scale times.
func fillRamp(ramp []uint8, scale, size int) {
	for i, pixel, end := 0, 0, scale*size; i < len(ramp); i++ {
		if i == end {
			pixel, end = pixel+size, end+scale*size
		}
		ramp[i] = uint8(pixel + i&(size-1))
	}
}

// magnifyInRegisters runs a kernel of the generator's magnified shape.
func (j job) magnifyInRegisters(kernel, scale int) {
	var ramp [256]uint8
	fillRamp(ramp[:maxVector+scale], scale, 1)
	for phase := range scale {
		ramp[2*maxVector+phase] = uint8(maxVector + phase - int(ramp[maxVector+phase])*scale)
	}
	j.remap, j.scale = &ramp, uint8(scale)
	width, height := j.pieceSize(maxPiece / (scale * scale))
	for y := 0; y < j.height; y += height {
		for x := 0; x < j.width; x += width {
			piece := j.magnifiedPiece(x, y, width, height, scale)
			if raceEnabled {
				piece.annotate()
			}
			runKernel(&piece, kernel)
		}
	}
}

// magnifyColours expands a few rows into a buffer that stays in the nearest
// cache, and spreads their colours from there. Where lookups are dear, this
// makes only one for each source pixel.
func (j *job) magnifyColours(scale, size, vector int) {
	var scratch struct {
		stage   [stageSize + 2*maxVector]uint8
		ramp    [maxVector + 4*maxVectorScale]uint8
		columns [256]column
		rows    [32]int
	}
	span := scale * size
	fillRamp(scratch.ramp[:vector+span], scale, size)
	stage := unsafe.Add(start(scratch.stage[:]), -uintptr(start(scratch.stage[:]))%maxVector)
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
			r := resampling{
				dst: piece.dst, dstStride: j.dstStride, repeat: scale,
				src: stage, rows: scratch.rows[:piece.height], columns: columns, controls: start(scratch.ramp[:]),
			}
			piece.dst, piece.dstStride = stage, width*size
			piece.joinRows(size)
			piece.run()
			r.run(j.tier)
		}
	}
}

// magnifyByRows writes the first row of each band in pure Go, and copies it down.
func (j *job) magnifyByRows(scale, size int) {
	for y := range j.height {
		first := bytesAt(j.dst, y*scale*j.dstStride, j.width*scale*size)
		magnifyGeneric(first, j.srcRow(y), &(*Expander)(j.tables).words, scale, size)
		others := job{
			dst: unsafe.Add(start(first), j.dstStride), dstStride: j.dstStride, src: start(first),
			width: len(first), height: scale - 1, op: op.Copy, tier: j.tier,
		}
		others.run()
	}
}
