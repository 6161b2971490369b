package blit8

import (
	"unsafe"

	"github.com/blit8/blit8/internal/op"
)

// maxShuffledScale bounds the controls that magnifying needs, one for each step of
// scale. Beyond it nearly all the time goes on copying rows anyway.
const maxShuffledScale = 16

// runMagnified expands to scale times the job's size.
func (j job) runMagnified(scale int) {
	_, vector := shuffleSizes(j.tier)
	size := j.op.PixelSize()
	switch {
	case j.op.Has(op.Keyed):
		// The key must be tested at each destination pixel, so stretch the indices.
		step := scaling{1, uint(scale)}.walk(0)
		j.runStretched(step, step, j.width*scale, j.height*scale)
	case vector == 0 || scale > maxShuffledScale || j.width*scale*size < vector:
		words := &(*Expander)(j.tables).words
		for y := range j.height {
			first := j.magnifiedRow(y, scale)
			magnifyGeneric(first, j.srcRow(y), words, scale, size)
			others := job{
				dst: unsafe.Add(start(first), j.dstStride), dstStride: j.dstStride, src: start(first),
				width: len(first), height: scale - 1, op: op.Copy, tier: j.tier,
			}
			others.run()
		}
	default:
		j.magnifyByShuffles(scale, size, vector)
	}
}

func (j *job) magnifiedRow(y, scale int) []uint8 {
	return bytesAt(j.dst, y*scale*j.dstStride, j.width*scale*j.op.PixelSize())
}

// magnifyByShuffles expands a few rows into a buffer that stays in the nearest
// cache, and spreads their colours from there. Each pixel is looked up once and
// each destination byte written once, whatever the scale.
func (j *job) magnifyByShuffles(scale, size, vector int) {
	var (
		stage    [stageSize + 2*maxVector]uint8
		columns  [256]column
		controls [(maxShuffledScale + 1) * maxVector]uint8
		rows     [32]int
	)
	// control describes the vector at a destination offset, and returns its window.
	control := func(slot, offset int) uint32 {
		first, repeats := offset/size/scale, offset/size%scale
		place := 0
		for i := 0; i < vector; i += size {
			for b := range size {
				controls[slot*maxVector+i+b] = uint8(place + b)
			}
			if repeats++; repeats == scale {
				place, repeats = place+size, 0
			}
		}
		return uint32(first * size)
	}
	// The pattern recurs after scale vectors, one vector further into the source.
	for phase := range scale {
		columns[phase] = column{src: control(phase, phase*vector), dst: uint16(phase * vector), control: uint16(phase * maxVector)}
	}
	aligned := unsafe.Add(start(stage[:]), -uintptr(start(stage[:]))%maxVector)
	widest := min(len(columns)*vector/scale, stageSize) / vector * vector / size

	for left := 0; left < j.width; left += widest {
		// A short last strip steps back to fill a vector. Doing pixels twice is harmless.
		x := min(left, j.width-(vector+scale*size-1)/(scale*size))
		width := min(widest, j.width-x)
		rowSize := width * scale * size
		last := (rowSize - 1) / vector
		for i := scale; i < last; i++ {
			c := columns[i-scale]
			columns[i] = column{src: c.src + uint32(vector), dst: uint16(i * vector), control: c.control}
		}
		columns[last] = column{src: control(scale, rowSize-vector), dst: uint16(rowSize - vector), control: uint16(scale * maxVector)}

		band := min(stageSize/(width*size), len(rows))
		for i := range band {
			rows[i] = i * width * size
		}
		for top := 0; top < j.height; top += band {
			piece := j.piece(x, top, width, band)
			r := resampling{
				dst: unsafe.Add(j.dst, (top*j.dstStride+x*size)*scale), dstStride: j.dstStride, repeat: scale,
				src: aligned, rows: rows[:piece.height], columns: columns[:last+1], controls: start(controls[:]),
			}
			for y := 0; raceEnabled && y < piece.height*scale; y++ {
				raceWrite(bytesAt(r.dst, y*r.dstStride, rowSize))
			}
			piece.dst, piece.dstStride = aligned, width*size
			piece.joinRows(size)
			piece.run()
			r.run(j.tier)
		}
	}
}
