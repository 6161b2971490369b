package blit8

import (
	"math"
	"math/bits"
	"sort"
)

// A scaling spreads from source pixels over to destination pixels.
type scaling struct{ from, to uint }

// walk returns a walk that stands at a destination offset.
func (s scaling) walk(offset uint) walk {
	high, low := bits.Mul(offset, s.from)
	low, carry := bits.Add(low, s.from/2, 0)
	at, fraction := bits.Div(high+carry, low, s.to)
	return walk{at: int(at), room: s.to - 1 - fraction, whole: int(s.from / s.to), part: s.from % s.to, of: s.to}
}

// landing returns those destination offsets whose source offsets are in sources.
func (s scaling) landing(offsets, sources interval) interval {
	if offsets.empty() || sources.lo == 0 && sources.hi >= s.from {
		return offsets
	}
	reaching := func(source uint) uint {
		return offsets.lo + uint(sort.Search(offsets.size(), func(i int) bool { return uint(s.walk(offsets.lo+uint(i)).at) >= source }))
	}
	return interval{reaching(sources.lo), reaching(sources.hi)}
}

// A walk steps through the source offsets of consecutive destination pixels,
// exactly and without dividing.
type walk struct {
	at       int
	room     uint // how far the fraction can grow before it carries
	whole    int  // a step is whole + part/of
	part, of uint
}

// next returns the current offset and steps on.
func (w *walk) next() int {
	at := w.at
	room, carry := bits.Sub(w.room, w.part, 0)
	w.at, w.room = at+w.whole+int(carry), room+w.of&-carry
	return at
}

// A strip is as many destination columns as are resampled together.
type strip struct {
	width    int
	count    int // of columns; zero if pure Go resamples
	columns  [16]column
	controls [8 * maxVector]uint8
	offsets  [96]int // for pure Go, the source offset of each pixel
}

// runStretched resamples the source into a buffer, a band of a strip at a time,
// and runs the job on each. The job comes with the size of its source, and the
// walks start at that source's first pixel.
func (j job) runStretched(x, y walk, width, height int) {
	srcWidth := j.width
	j.width, j.height = width, height
	// Clearing this is much of a small sprite's time, so it is small and in one piece.
	var scratch struct {
		strip
		rows   [32]int
		stage  [2048]uint8
		narrow [32][narrowWindow]uint8
	}
	s, rows, stage, narrow := &scratch.strip, &scratch.rows, &scratch.stage, &scratch.narrow
	by := j.tier.resampler(srcWidth)
	window, vector := by.window, by.vector

	for left := 0; left < j.width; left += s.width {
		x = s.plan(x, min(j.width-left, 256), max(srcWidth, window), window, vector)
		stride, down := s.width+vector, y // the last column stores a whole vector
		band := min(len(stage)/stride, len(rows))
		for top := 0; top < j.height; top += band {
			r := resampling{
				dst: planeOf(stage[:], stride), repeat: 1, src: j.src,
				rows: rows[:min(band, j.height-top)], columns: s.columns[:s.count], controls: &s.controls[0],
			}
			for i := range r.rows {
				row := down.next()
				rows[i] = row * j.src.stride
				if srcWidth < window { // a window would read past the row
					copy(narrow[i][:], j.src.row(row, srcWidth))
					r.src, rows[i] = planeOf(narrow[:], 0), i*narrowWindow
				}
			}
			if s.count > 0 {
				r.launch(by.kernel, window)
			} else {
				r.pickGeneric(s.offsets[:s.width])
			}
			piece := j.showing(r.dst, left, top, s.width, len(r.rows))
			piece.run()
		}
	}
}

// plan lays out up to width destination columns, and returns the walk that
// continues after them. Each column takes as many pixels as its window holds.
func (s *strip) plan(x walk, width, srcWidth, window, vector int) walk {
	s.width, s.count = 0, 0
	// When few pixels share a window, picking them one by one is faster.
	if uint(x.whole) >= uint(window/2) || uint64(srcWidth) > math.MaxUint32 {
		for ; s.width < min(width, len(s.offsets)); s.width++ {
			s.offsets[s.width] = x.next()
		}
		return x
	}
	for ; s.width < width && s.count < min(len(s.columns), len(s.controls)/vector); s.count++ {
		first, control := min(x.at, srcWidth-window), s.count*vector
		s.columns[s.count] = column{src: uint32(first), dst: uint16(s.width), control: uint16(control)}
		for end := min(s.width+vector, width); s.width < end && x.at-first < window; s.width++ {
			s.controls[control] = uint8(x.next() - first)
			control++
		}
	}
	return x
}
