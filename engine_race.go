//go:build race

package blit8

import (
	"math/bits"
	"runtime"
	"unsafe"

	"github.com/blit8/blit8/internal/op"
)

// The race detector cannot see into assembly. This file is the one place that
// tells it what each kernel touches of the caller's memory.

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

func (b *batch) tellRaceDetector() {
	for i := 0; b.rects[i].width != 0; i++ {
		j := newJob(b.style, b.rects[i])
		j.tellRaceDetector()
	}
}

func (j *stampJob) tellRaceDetector() {
	j.style.tellRaceDetector()
	for _, s := range unsafe.Slice((*Stamp)(j.stamps.at), j.drawn/sizeOf[Stamp]()) {
		to, from := s.At.Sub(j.dst.min), s.Rect.Min.Sub(j.src.min)
		raceWrite(j.dst.pixels.moved(to.X, to.Y), s.Rect.Dx(), s.Rect.Dy())
		raceRead(j.src.pixels.moved(from.X, from.Y), s.Rect.Dx(), s.Rect.Dy())
	}
}

func (c *comparison) tellRaceDetector() {
	raceRead(c.before, c.width, c.height)
	raceRead(c.after, c.width, c.height)
}

func (s *survey) tellRaceDetector() { raceRead(s.rows, s.rowSize, s.height) }

// The survey has told of the places. The kernels also read some tiles beside
// those that show, but do not use them.
func (j *tileJob) tellRaceDetector(size int, k kernel) {
	columns := j.groups * max(k.lanes()/size, 1)
	width := columns * size
	if kernelFacts[k].clipsGroups {
		width -= j.hidden + bits.LeadingZeros64(j.lastLanes)
	}
	raceWrite(j.dst, width, j.rows*j.lines)
	j.style.tellRaceDetector()
	for i := range j.rows * columns {
		var bytes [8]uint8
		copy(bytes[:], j.places.moved(i%columns*j.placeSize, i/columns).row(0, j.placeSize))
		place := little.Uint64(bytes[:])
		if n := place&j.number - j.first; n < j.count {
			raceRead(j.atlas.moved(int(n)*j.tileStep+int(n*j.perRow>>op.ReciprocalBits)*j.rowGap, 0), size, size)
		}
		if n := place & j.remapNumber * j.remapScale >> 32; j.op.Has(op.Remap) && n < uint64(len(j.remaps)) && j.remaps[n] != nil {
			raceRead(planeOf(j.remaps[n][:], 0), 256, 1)
		}
	}
}

func (s *style) tellRaceDetector() {
	if s.op.Has(op.Remap) {
		raceRead(planeOf(s.remap[:], 0), len(s.remap), 1)
	}
	if s.op.Kind() == op.Lookup {
		raceRead(planeOf(s.blend.rows, 0), 256*len(s.blend.rows), 1)
	}
	if s.blend != nil && s.blend.live != nil {
		raceRead(planeOf(s.blend.live.entries, 0), len(s.blend.live.entries), 1)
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

// A source may be far larger than what is sampled, so these tell of single
// pixels. The kernels also read some others, but do not use them.

func (s *span) tellRaceDetector() {
	s.style.tellRaceDetector()
	raceWrite(s.dst, s.count, 1)
	for i := range s.count {
		raceRead(s.src.moved(int(s.u.after(i).at>>spanBits), int(s.v.after(i).at>>spanBits)), 1, 1)
	}
}

func (t *tracing) tellRaceDetector(p *patch, w window) {
	for _, c := range t.columns[:t.count] {
		raceWrite(t.dst.moved(c.dst, 0), w.width, c.windows*w.height)
		for i := range w.width * w.height * c.windows {
			x, y := c.dst%t.dst.stride+i%w.width, c.dst/t.dst.stride+i/w.width
			if p.u.shows(x, y) && p.v.shows(x, y) {
				raceRead(t.src.moved(int(p.u.value(x, y)>>gradientBits), int(p.v.value(x, y)>>gradientBits)), 1, 1)
			}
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
