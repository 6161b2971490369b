//go:build race

package blit8

import (
	"runtime"
	"unsafe"

	"github.com/blit8/blit8/internal/op"
)

// The race detector cannot see into assembly. This file is the one place that
// tells it what each kernel is about to touch of the caller's memory.

func (j *job) tellRaceDetector() {
	j.style.tellRaceDetector()
	raceWrite(j.dst, j.width*j.op.PixelSize(), j.height)
	if j.op.ReadsSource() {
		raceRead(j.src, j.width, j.height)
	}
	if j.op.ReadsThird() {
		raceRead(j.third, j.width, j.height)
	}
}

func (s *style) tellRaceDetector() {
	if s.op.Has(op.Remap) {
		raceRead(planeOf(s.remap[:], 0), len(s.remap), 1)
	}
	if s.op.Kind() == op.Lookup {
		raceRead(planeOf(s.blend.rows, 0), 256*len(s.blend.rows), 1)
	}
	if s.colors != nil {
		raceRead(plane{at: unsafe.Pointer(s.colors)}, sizeOf[Expander](), 1)
	}
}

func (m *magnification) tellRaceDetector() {
	m.style.tellRaceDetector()
	raceWrite(m.dst, m.width*m.scale*m.op.PixelSize(), m.height*m.scale)
	raceRead(m.src, m.width, m.height)
}

// A resampling reads no memory of the caller's.
func (r *resampling) tellRaceDetector(vector int) {
	for _, c := range r.columns {
		raceWrite(r.dst.moved(int(c.dst), 0), vector, len(r.rows)*r.repeat)
	}
}

func (s *stretching) tellRaceDetector(by stretcher) {
	for _, c := range s.columns[:s.columnCount] {
		raceWrite(s.dst.moved(int(c.dst), 0), by.column, s.height)
		for y := range s.height {
			raceRead(s.src.moved(int(c.low), s.down.offset(y)), by.kernel.lanes()/2, 1)
			raceRead(s.src.moved(int(c.high), s.down.offset(y)), by.kernel.lanes()/2, 1)
		}
	}
}

func (j *cellJob) tellRaceDetector() {
	j.style.tellRaceDetector()
	rows := 0
	for _, c := range j.cells {
		rows += int(c.place / endsRow)
	}
	raceWrite(j.dst, j.width, rows)
}

func raceRead(p plane, rowSize, rows int) {
	for y := range rows {
		runtime.RaceReadRange(unseen(p.moved(0, y)), rowSize)
	}
}

func raceWrite(p plane, rowSize, rows int) {
	for y := range rows {
		runtime.RaceWriteRange(unseen(p.moved(0, y)), rowSize)
	}
}

// unseen hides an address from escape analysis. The detector uses it only as a
// number, but its declarations would move callers' buffers to the heap.
func unseen(p plane) unsafe.Pointer {
	address := uintptr(p.at)
	return *(*unsafe.Pointer)(unsafe.Pointer(&address))
}
